//! The openings that serve when none are given. The `openings` command made them.

use amoba::Point;
use amoba_records::Size;

use super::Opening;
use crate::referee::Rule;

/// The side of the board that the nearest set was balanced on, and that set.
fn nearest_set(rule: Rule, size: u8) -> (u8, &'static str) {
    match rule {
        Rule::Freestyle if size >= 18 => (20, include_str!("../../openings/freestyle20.txt")),
        Rule::Freestyle => (15, include_str!("../../openings/freestyle15.txt")),
        Rule::Standard => (15, include_str!("../../openings/standard15.txt")),
        Rule::Renju => (15, include_str!("../../openings/renju15.txt")),
        // The two differ only in rows of six, which hardly bear on the first few stones.
        Rule::Caro | Rule::CaroExact => (15, include_str!("../../openings/caro15.txt")),
    }
}

pub fn native_size(rule: Rule, size: u8) -> u8 {
    nearest_set(rule, size).0
}

pub fn openings(rule: Rule, size: u8) -> Vec<Opening> {
    let (native_size, text) = nearest_set(rule, size);
    amoba_records::openings::parse(text, Size::square(native_size))
        .expect("a test reads every set")
        .iter()
        .filter_map(|opening| transplant(opening, native_size, size))
        .collect()
}

/// Moves an opening to another board, if it fits. The nearest edges decide its balance, so it keeps
/// its distance from them, or else goes to the middle.
fn transplant(opening: &[Point], from: u8, to: u8) -> Option<Opening> {
    let along = |coordinate: fn(&Point) -> u8| {
        let old = || opening.iter().map(coordinate);
        let (low, high) = (old().min()?, old().max()?);
        let room = to.checked_sub(high - low + 1)?;
        let (before, after) = (low, from - 1 - high);
        let start = if before <= after {
            before.min(room / 2)
        } else {
            room - after.min(room / 2)
        };
        Some(old().map(|old| old - low + start).collect::<Vec<_>>())
    };
    let coordinates = along(|point| point.x)?
        .into_iter()
        .zip(along(|point| point.y)?);
    Some(coordinates.map(|(x, y)| Point { x, y }).collect())
}

#[cfg(test)]
mod tests {
    use amoba_records::pos;

    use super::*;
    use crate::referee::Board;

    #[test]
    fn every_rule_and_size_has_playable_openings() {
        for rule in Rule::ALL {
            for size in 5..=amoba_records::MAX_SIDE {
                let openings = openings(rule, size);
                let least = if size < 7 { 10 } else { 100 };
                assert!(openings.len() >= least, "{rule} {size}: {}", openings.len());
                for opening in openings {
                    Board::after(rule, size, &opening).unwrap();
                }
            }
        }
    }

    #[test]
    fn an_opening_keeps_its_distance_from_the_nearest_edges() {
        let on =
            |size| transplant(&pos::parse("b13g12").unwrap(), 15, size).map(|o| pos::write(&o));
        assert_eq!(on(15).unwrap(), "b13g12");
        assert_eq!(on(20).unwrap(), "b18g17");
        assert_eq!(on(6).unwrap(), "a4f3");
        assert_eq!(on(5), None);
    }
}
