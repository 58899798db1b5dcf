//! A position as the query of a link: `length=4&rule=renju&size=15&moves=h8i9`.
//!
//! One that moves alone do not reach has `black`, `white` and `turn` too. `length` counts the
//! characters of the stones and moves, since a link that is cut short would still be a position.

use amoba::internal::stones_by_color;
use amoba::{Color, Position, Rule};
use anyhow::Result;

use super::{Game, Step};
use crate::notation::pos_string;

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
        let moves = pos_string(&super::points(&steps[first + 1..]));
        let mut length = moves.len();
        if *start != Position::new(start.rule(), start.size()) {
            for (color, stones) in Color::BOTH.into_iter().zip(stones_by_color(start)) {
                let own = pos_string(&stones);
                length += own.len();
                link += &format!("&{color}={own}");
            }
            link += &format!("&turn={}", start.to_move());
        }
        format!("length={length}&{link}&moves={moves}")
    }

    /// From an address, or from the part of it that starts with `#`.
    pub fn from_link(link: &str) -> Result<Game> {
        let record = amoba_records::parse_own_link(link)?;
        let rule = record.stated_rule()?.unwrap_or_default();
        Game::open(record, Some(rule), Rule::default())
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
            let link = format!("#analyse?{}", open(text).link());
            assert_eq!(Game::from_link(&link).unwrap().link(), open(text).link());
            for end in 0..link.len() {
                assert!(Game::from_link(&link[..end]).is_err(), "{}", &link[..end]);
                assert!(amoba_records::parse_text(&link[..end]).is_err());
            }
        }
    }
}
