//! The names of renju's 26 openings.

use std::fmt;

use amoba::internal::{ALL_STONES, Symmetry};
use amoba::{Color, Point, Position, Rule, Size};
use anyhow::Result;

/// In the order of their numbers, each with its third stone's steps right and up from the centre.
type Family = [(&'static str, &'static str, [i8; 2]); 13];

/// The second stone is above the first.
const DIRECT: Family = [
    ("Kansei", "寒星", [0, 2]),
    ("Keigetsu", "渓月", [1, 2]),
    ("Sosei", "疎星", [2, 2]),
    ("Kagetsu", "花月", [1, 1]),
    ("Zangetsu", "残月", [2, 1]),
    ("Ugetsu", "雨月", [1, 0]),
    ("Kinsei", "金星", [2, 0]),
    ("Shogetsu", "松月", [0, -1]),
    ("Kyugetsu", "丘月", [1, -1]),
    ("Shingetsu", "新月", [2, -1]),
    ("Zuisei", "瑞星", [0, -2]),
    ("Sangetsu", "山月", [1, -2]),
    ("Yusei", "遊星", [2, -2]),
];

/// The second stone is above and to the right of the first.
const INDIRECT: Family = [
    ("Chosei", "長星", [2, 2]),
    ("Kyogetsu", "峡月", [2, 1]),
    ("Kosei", "恒星", [2, 0]),
    ("Suigetsu", "水月", [2, -1]),
    ("Ryusei", "流星", [2, -2]),
    ("Ungetsu", "雲月", [1, 0]),
    ("Hogetsu", "浦月", [1, -1]),
    ("Rangetsu", "嵐月", [1, -2]),
    ("Gingetsu", "銀月", [0, -1]),
    ("Myojo", "明星", [0, -2]),
    ("Shagetsu", "斜月", [-1, -1]),
    ("Meigetsu", "名月", [-1, -2]),
    ("Suisei", "彗星", [-2, -2]),
];

/// It displays as `D4 Kagetsu`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub is_indirect: bool,
    /// From 1 to 13.
    pub number: usize,
    pub romaji: &'static str,
    pub kanji: &'static str,
    third: [i8; 2],
}

impl Name {
    /// The direct openings first.
    pub fn all() -> impl Iterator<Item = Name> {
        let families = [(false, DIRECT), (true, INDIRECT)].into_iter();
        families.flat_map(|(is_indirect, family)| {
            (1..)
                .zip(family)
                .map(move |(number, (romaji, kanji, third))| Name {
                    is_indirect,
                    number,
                    romaji,
                    kanji,
                    third,
                })
        })
    }

    /// The opening of a game of renju: the first whose three stones stand on the board, whatever
    /// their order.
    pub fn of(position: &Position) -> Option<Name> {
        let (size, stones) = (position.size(), position.stones());
        if position.rule() != Rule::Renju || !size.has_center() {
            return None;
        }
        let laid = &stones[..stones.len().min(ALL_STONES)];
        let completed_at = |name: Name, symmetry: Symmetry| {
            let colors = [Color::Black, Color::White, Color::Black];
            let mut own = name.stones(size.center()).into_iter().zip(colors);
            own.try_fold(0, |latest, (point, color)| {
                let stone = (symmetry.apply(point, size), color);
                Some(latest.max(laid.iter().position(|&it| it == stone)?))
            })
        };
        let found = Name::all().flat_map(|name| {
            Symmetry::all(size).filter_map(move |it| Some((completed_at(name, it)?, name)))
        });
        found.min().map(|(_, name)| name)
    }

    /// By its name in either script, in any case, or as it displays. `D4` alone would pass for a point.
    pub fn parse(text: &str) -> Option<Name> {
        let text = text.trim();
        let is_it = |word: &&str| word.eq_ignore_ascii_case(text);
        Name::all().find(|name| {
            [name.romaji, name.kanji, &name.to_string()]
                .iter()
                .any(is_it)
        })
    }

    pub fn position(self, rule: Rule, size: Size) -> Result<Position> {
        Position::from_moves(rule, size, self.stones(size.center()))
    }

    /// Its moves, as they are usually drawn.
    pub fn stones(self, center: Point) -> [Point; 3] {
        [[0, 0], [i8::from(self.is_indirect), 1], self.third].map(|[right, up]| {
            Point::new(
                center.x.wrapping_add_signed(right),
                center.y.wrapping_add_signed(up),
            )
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = if self.is_indirect { 'I' } else { 'D' };
        f.pad(&format!("{family}{} {}", self.number, self.romaji))
    }
}

/// `Renju, 15x15, D4 Kagetsu`: the rule, the board, and the opening if it has a name.
pub fn caption(position: &Position) -> String {
    let rule = amoba_study::notation::rule_name(position.rule());
    let name = Name::of(position).map_or(String::new(), |name| format!(", {name}"));
    format!("{rule}, {}{name}", position.size())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use amoba::Size;

    use super::*;
    use crate::symmetry::Key;
    use crate::{after, free_points};

    fn name(moves: &str) -> Option<String> {
        let position = Position::parse(Rule::Renju, Size::default(), moves).unwrap();
        Name::of(&position).map(|name| name.to_string())
    }

    #[test]
    fn every_legal_opening_has_one_name_in_all_its_images() {
        let first = Position::parse(Rule::Renju, Size::default(), "h8").unwrap();
        let within = |position: &Position, reach| -> Vec<Position> {
            let near = free_points(position).filter(|&it| it.distance(Point::new(7, 7)) <= reach);
            near.map(|point| after(position, point)).collect()
        };
        let all = within(&first, 1).into_iter().flat_map(|it| within(&it, 2));
        let named: BTreeSet<_> = (all.map(|it| (Name::of(&it).unwrap(), Key::of(&it)))).collect();
        assert!(named.iter().map(|it| it.0).eq(Name::all()));
    }

    #[test]
    fn names_hold_in_any_orientation_and_order() {
        for (moves, expected) in [
            ("h8h9i9", "D4 Kagetsu"),
            ("h8g8g7", "D4 Kagetsu"),
            ("i9h9h8", "D4 Kagetsu"),
            ("h8h9h6", "D11 Zuisei"),
            ("h8i9i7", "I7 Hogetsu"),
            ("h8g7j10", "I13 Suisei"),
            ("h8i9j10h9i8", "I1 Chosei"),
            ("h8k11i7i9", "I7 Hogetsu"),
        ] {
            assert_eq!(name(moves).unwrap(), expected, "{moves}");
        }
        for moves in ["h8h9", "h8h10i9", "g8g9h9", "h8a1a3a5a7h9i9"] {
            assert_eq!(name(moves), None, "{moves}");
        }
        assert_eq!(Name::parse(" KAGETSU"), Name::parse("花月"));
        assert!(Name::all().all(|name| Name::parse(&name.to_string()) == Some(name)));
    }
}
