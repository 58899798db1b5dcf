//! A position as the query of a link: `length=4&rule=renju&size=15&moves=h8i9`.
//!
//! One that moves alone do not reach has `black`, `white` and `turn` too. `length` counts the
//! characters of the stones and moves, since a link that is cut short would still be a position.

use amoba::{Color, Point, Position, Rule, Size, parse_moves};
use anyhow::{Context, Result, bail, ensure};

use super::{Game, Step};
use crate::notation::{parse_size, pos_string};

fn field<'a>(query: &'a str, name: &str) -> Option<&'a str> {
    (query.split('&')).find_map(|it| it.strip_prefix(name)?.strip_prefix('='))
}

fn stones(query: &str) -> [Option<&str>; 3] {
    ["moves", "black", "white"].map(|name| field(query, name))
}

fn length(query: &str) -> usize {
    stones(query).into_iter().flatten().map(str::len).sum()
}

impl Game {
    pub fn link(&self) -> String {
        let steps = &self.line[..=self.ply - usize::from(self.step().is_end_mark)];
        let is_move = |pair: &[Step]| {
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
        link += &format!("&moves={}", pos_string(&super::points(&steps[first + 1..])));
        format!("length={}&{link}", length(&link))
    }

    /// The query must have had its percent signs decoded. Other fields are passed over, as chat
    /// programs add their own.
    pub fn from_link(query: &str) -> Result<Game> {
        let field = |name| field(query, name);
        if let Some(stated) = field("length") {
            let is_whole = stated.parse().is_ok_and(|it: usize| it <= length(query));
            ensure!(
                is_whole && field("moves").is_some(),
                "the link is cut short"
            );
        }
        ensure!(stones(query) != [None; 3], "it has no moves");
        let points = |name| parse_moves(field(name).unwrap_or_default());
        let rule = field("rule").map_or(Ok(Rule::default()), str::parse)?;
        let mut start = Position::new(rule, field("size").map_or(Ok(Size::default()), parse_size)?);
        for (name, color) in [("black", Color::Black), ("white", Color::White)] {
            let mut stones = points(name).context("a set-up stone")?.into_iter();
            stones.try_for_each(|point| start.place(point, color))?;
        }
        start.set_to_move(match field("turn") {
            None | Some("black") => Color::Black,
            Some("white") => Color::White,
            Some(_) => bail!("the turn must be black or white"),
        });
        let mut game = Game::set_up(&start)?;
        for (number, point) in (1..).zip(points("moves")?) {
            game.play(point).with_context(|| format!("move {number}"))?;
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::open;

    #[test]
    fn a_link_that_is_cut_short_anywhere_is_refused() {
        for text in [
            "h8 i9 j10",
            "(;SZ[20]AB[aa]AW[bb]PL[W])",
            "(;SZ[15]AB[aa];W[bb])",
        ] {
            let link = open(text).link();
            assert_eq!(Game::from_link(&link).unwrap().link(), link);
            for end in 0..link.len() {
                assert!(Game::from_link(&link[..end]).is_err(), "{}", &link[..end]);
            }
        }
    }
}
