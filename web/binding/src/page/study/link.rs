//! A position as the query of a link: `rule=renju&size=15&moves=h8i9`.
//!
//! One that moves alone do not reach has `black`, `white` and `turn` too.

use amoba::{Color, Point, Position, Rule, Size, parse_moves};
use amoba_study::Game;
use amoba_study::notation::{parse_size, pos_string};
use anyhow::{Context, Result, bail};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;

#[wasm_bindgen]
impl Study {
    pub fn link(&self) -> String {
        let steps = &self.game.steps()[..=self.game.ply()];
        let is_move = |pair: &[amoba_study::Step]| {
            let (mut next, point) = (pair[0].position.clone(), pair[1].played.and_then(|it| it.1));
            point.is_some_and(|point| next.play(point).is_ok()) && next == pair[1].position
        };
        let first = (steps.windows(2).rposition(|pair| !is_move(pair))).map_or(0, |ply| ply + 1);
        let start = &steps[first].position;
        let mut link = format!("rule={}&size={}", start.rule(), start.size());
        if *start != Position::new(start.rule(), start.size()) {
            for color in Color::BOTH {
                let own = start.stones().iter().filter(|stone| stone.1 == color);
                let own: Vec<Point> = own.map(|stone| stone.0).collect();
                link += &format!("&{color}={}", pos_string(&own));
            }
            link += &format!("&turn={}", start.to_move());
        }
        let moves = steps[first + 1..].iter().filter_map(|step| step.played?.1);
        link + "&moves=" + &pos_string(&moves.collect::<Vec<_>>())
    }

    /// The query must have had its percent signs decoded.
    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(query: &str) -> Fallible<Study> {
        Ok(Study::of(parse(query)?))
    }
}

/// Other fields are passed over, as chat programs add their own.
fn parse(query: &str) -> Result<Game> {
    let field = |name| (query.split('&')).find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
    let points = |name| parse_moves(field(name).unwrap_or_default()).context(name);
    if ["moves", "black", "white"].map(field) == [None; 3] {
        bail!("it has no moves");
    }
    let rule = field("rule").map_or(Ok(Rule::default()), str::parse)?;
    let mut start = Position::new(rule, field("size").map_or(Ok(Size::default()), parse_size)?);
    for (name, color) in [("black", Color::Black), ("white", Color::White)] {
        for point in points(name)? {
            start.place(point, color)?;
        }
    }
    start.set_to_move(match field("turn") {
        None | Some("black") => Color::Black,
        Some("white") => Color::White,
        Some(_) => bail!("the turn must be black or white"),
    });
    let mut game = Game::from_position(&start);
    for (number, point) in (1..).zip(points("moves")?) {
        game.play(point).with_context(|| format!("move {number}"))?;
    }
    Ok(game)
}
