//! What a stone would make along all four lines at once.

use std::sync::OnceLock;

use super::Line;

/// How dangerous a stone on a cell would be, weakest first.
/// The board keeps count of the cells from [`Threat::DoubleThree`] up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// An open two or a closed three: the makings of a threat.
    Seed,
    /// Two or more seeds.
    Seeds,
    Three,
    /// An open three and a seed.
    ThreePlus,
    /// For black in renju this is a foul, unless a three turns out false.
    DoubleThree = 8,
    /// Black in renju: an overline or two fours.
    Foul,
    /// Black in renju: a four with two open threes, so perhaps a foul.
    RiskyFour,
    Four,
    /// A four and a seed.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    Unstoppable,
    Five,
}

impl Threat {
    fn of(lines: [Line; 4], has_fouls: bool) -> Threat {
        let count = |test: fn(Line) -> bool| lines.into_iter().filter(|&line| test(line)).count();
        let fours = count(|line| line >= Line::Four);
        let threes = count(Line::is_open_three);
        let seeds = count(|line| line == Line::Three || line.is_open_two());
        match (fours, threes, seeds) {
            _ if lines.contains(&Line::Five) => Threat::Five,
            _ if has_fouls && Line::are_foul(lines) => Threat::Foul,
            (1, 2.., _) if has_fouls => Threat::RiskyFour,
            _ if fours >= 2 || lines.contains(&Line::OpenFour) => Threat::Unstoppable,
            (1.., 1.., _) => Threat::FourThree,
            (1.., 0, 1..) => Threat::FourPlus,
            (1.., 0, 0) => Threat::Four,
            (0, 2.., _) => Threat::DoubleThree,
            (0, 1, 1..) => Threat::ThreePlus,
            (0, 1, 0) => Threat::Three,
            (0, 0, 2..) => Threat::Seeds,
            (0, 0, 1) => Threat::Seed,
            (0, 0, 0) => Threat::None,
        }
    }

    /// Whether the stone would make a four or better. It may still be a foul.
    #[inline]
    pub fn is_four(self) -> bool {
        self >= Threat::RiskyFour
    }
}

/// A cell's four line classes for one colour, order ignored, with the threat that they add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(pub(super) u16);

impl Pattern {
    /// The number of codes: the ways to pick four of 14 classes, and 0 for a cell that is taken.
    pub const CODES: usize = 2381;
    const THREAT_SHIFT: u16 = 12;

    /// The line classes of codes 1 and up, in order. Each is sorted, strongest first.
    pub fn line_mixes() -> impl Iterator<Item = [Line; 4]> {
        let up_to = |last: Line| Line::ALL.into_iter().take(last as usize + 1);
        up_to(Line::Five).flat_map(move |a| {
            up_to(a)
                .flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }

    #[inline]
    pub fn code(self) -> usize {
        usize::from(self.0) % (1 << Pattern::THREAT_SHIFT)
    }

    #[inline]
    pub fn threat(self) -> Threat {
        use Threat::*;
        #[rustfmt::skip]
        const BY_NUMBER: [Threat; 16] = [
            None, Seed, Seeds, Three, ThreePlus, None, None, None,
            DoubleThree, Foul, RiskyFour, Four, FourPlus, FourThree, Unstoppable, Five,
        ];
        BY_NUMBER[self.threat_number()]
    }

    #[inline]
    pub(super) fn threat_number(self) -> usize {
        usize::from(self.0 >> Pattern::THREAT_SHIFT)
    }

    /// Whether the board keeps count of this pattern's threat.
    #[inline]
    pub(super) fn is_urgent(self) -> bool {
        self.0 >> Pattern::THREAT_SHIFT >= Threat::DoubleThree as u16
    }
}

/// The pattern for four line classes packed into nibbles.
pub(super) type PatternTable = [Pattern; 1 << 16];

/// The table for a side that can foul, or for one that cannot, built on first use.
pub(super) fn pattern_table(has_fouls: bool) -> &'static PatternTable {
    static TABLES: [OnceLock<Box<PatternTable>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(has_fouls)].get_or_init(|| {
        let orders: Vec<[usize; 4]> = (0..256)
            .map(|n| [n & 3, n >> 2 & 3, n >> 4 & 3, n >> 6])
            .filter(|order| (0..4).all(|place| order.contains(&place)))
            .collect();
        let mut table = vec![Pattern::default(); 1 << 16];
        for (code, lines) in (1..).zip(Pattern::line_mixes()) {
            let pattern =
                Pattern(code | (Threat::of(lines, has_fouls) as u16) << Pattern::THREAT_SHIFT);
            for order in &orders {
                table[order
                    .iter()
                    .fold(0, |packed, &i| packed << 4 | lines[i] as usize)] = pattern;
            }
        }
        table.try_into().expect("the length is the table's")
    })
}
