//! What a stone would make along one line, derived from the rule alone.

use std::sync::OnceLock;

use super::{Color, HALVES, LineKey, Rule, Spot};

/// What a stone on a cell would make along one line, weakest first.
/// Each class is named after the best that one more stone can make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Line {
    Dead,
    One,
    OpenOne,
    Two,
    /// One or two cells make an open three.
    NarrowTwo,
    /// Three cells make an open three.
    OpenTwo,
    /// More cells make an open three.
    WideTwo,
    Three,
    /// One cell makes an open four.
    OpenThree,
    /// More cells make an open four.
    WideThree,
    /// Black in renju: an overline, or two fours in this one line.
    Foul,
    Four,
    /// A four that no single stone parries.
    OpenFour,
    Five,
}

impl Line {
    pub const ALL: [Line; 14] = {
        use Line::*;
        [
            Dead, One, OpenOne, Two, NarrowTwo, OpenTwo, WideTwo, Three, OpenThree, WideThree,
            Foul, Four, OpenFour, Five,
        ]
    };

    /// The class in the low four bits.
    #[inline]
    pub(super) fn from_nibble(bits: u32) -> Line {
        Line::ALL[(bits as usize & 15).min(Line::Five as usize)]
    }

    #[inline]
    pub fn is_open_two(self) -> bool {
        (Line::NarrowTwo..=Line::WideTwo).contains(&self)
    }

    #[inline]
    pub fn is_open_three(self) -> bool {
        matches!(self, Line::OpenThree | Line::WideThree)
    }

    /// Whether Black's four lines make an overline or two fours. In renju only a five excuses that.
    #[inline]
    pub(super) fn are_foul(lines: [Line; 4]) -> bool {
        lines.contains(&Line::Foul) || lines.iter().filter(|&&it| it >= Line::Four).count() >= 2
    }
}

/// Both colours' classes for every line key: black's in the low nibble, white's in the high.
pub(super) type LineTable = [u8; LineKey::COUNT];

/// The rule's table, built on first use.
pub(super) fn line_table(rule: Rule) -> &'static LineTable {
    static TABLES: [OnceLock<Box<LineTable>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[rule as usize].get_or_init(|| build_table(rule))
}

fn build_table(rule: Rule) -> Box<LineTable> {
    let mut table: Box<LineTable> = vec![0; LineKey::COUNT]
        .try_into()
        .expect("the length is the table's");
    let fifth_cells: &[Spot] = match rule.reach() {
        4 => &[Spot::Wall],
        _ => &[
            Spot::Empty,
            Spot::Stone(Color::Black),
            Spot::Stone(Color::White),
        ],
    };
    let far = |spot, steps| {
        if let Spot::Stone(color) = spot {
            LineKey::stone(steps, color)
        } else {
            0
        }
    };
    for color in Color::BOTH {
        let mut classifier = Classifier {
            rule,
            color,
            memo: vec![None; Side::COUNT * Side::COUNT],
        };
        let sides: Vec<_> = (0..HALVES)
            .flat_map(|half| fifth_cells.iter().map(move |&fifth| (half, fifth)))
            .map(|(half, fifth)| {
                (
                    half,
                    fifth,
                    Side::new(rule, color, LineKey::half_spots(half), fifth),
                )
            })
            .collect();
        for &(behind, last, left) in &sides {
            for &(ahead, first, right) in &sides {
                let key = LineKey::from_halves(behind, ahead).plus(far(last, -5) + far(first, 5));
                table[key.index()] |=
                    (classifier.classify([left, right]) as u8) << (4 * color as u8);
            }
        }
    }
    table
}

/// One side of a line as one colour sees it, up to the first cell that blocks it.
#[derive(Clone, Copy)]
struct Side {
    /// Own stones, the nearest in the lowest bit.
    stones: u8,
    length: u8,
    ends_in_enemy: bool,
}

impl Side {
    const COUNT: usize = 128;

    fn new(rule: Rule, color: Color, [a, b, c, d]: [Spot; 4], fifth: Spot) -> Side {
        let mut side = Side {
            stones: 0,
            length: 5,
            ends_in_enemy: false,
        };
        for (i, spot) in (0..).zip([a, b, c, d, fifth]) {
            match spot {
                Spot::Empty => {}
                Spot::Stone(owner) if owner == color => side.stones |= 1 << i,
                _ => return side.blocked_at(i, rule.is_caro() && spot != Spot::Wall),
            }
        }
        side
    }

    fn blocked_at(self, length: u8, ends_in_enemy: bool) -> Side {
        Side {
            stones: self.stones & ((1 << length) - 1),
            length,
            ends_in_enemy,
        }
    }

    fn run(self) -> u32 {
        self.stones.trailing_ones()
    }

    fn run_is_capped(self) -> bool {
        self.ends_in_enemy && self.run() == self.length.into()
    }

    fn index(self) -> usize {
        usize::from(self.stones | 1 << self.length | u8::from(self.ends_in_enemy) << 6)
    }
}

/// Two sides, with an own stone between them.
type Window = [Side; 2];

/// The empty cells of a window, as a side and a place on it.
fn gaps(window: Window) -> impl Iterator<Item = (usize, u8)> {
    (0..2).flat_map(move |side| {
        (0..window[side].length)
            .filter(move |i| window[side].stones >> i & 1 == 0)
            .map(move |i| (side, i))
    })
}

fn with_stone(mut window: Window, (side, i): (usize, u8)) -> Window {
    window[side].stones |= 1 << i;
    window
}

fn run_length([left, right]: Window) -> u32 {
    left.run() + 1 + right.run()
}

struct Classifier {
    rule: Rule,
    color: Color,
    memo: Vec<Option<Line>>,
}

impl Classifier {
    #[inline]
    fn classify(&mut self, window: Window) -> Line {
        let index = window[0].index() * Side::COUNT + window[1].index();
        self.memo[index].unwrap_or_else(|| {
            let line = self
                .classify_forcing(window)
                .unwrap_or_else(|| self.classify_quiet(window));
            self.memo[index] = Some(line);
            line
        })
    }

    fn is_win(&self, window: Window) -> bool {
        self.rule.wins(
            self.color,
            run_length(window),
            window.iter().all(|side| side.run_is_capped()),
        )
    }

    fn winning_cells(&self, window: Window) -> impl Iterator<Item = (usize, u8)> {
        gaps(window).filter(move |&gap| self.is_win(with_stone(window, gap)))
    }

    /// Fives, fours and fouls.
    fn classify_forcing(&self, window: Window) -> Option<Line> {
        let has_fouls = self.rule.has_fouls(self.color);
        if self.is_win(window) {
            return Some(Line::Five);
        }
        if has_fouls && run_length(window) > 5 {
            return Some(Line::Foul);
        }
        self.winning_cells(window).next()?;
        let can_be_parried = gaps(window).any(|(side, i)| {
            let mut parried = window;
            parried[side] = window[side].blocked_at(i, true);
            self.winning_cells(parried).next().is_none()
        });
        Some(match can_be_parried {
            true => Line::Four,
            // Two winning cells belong to one four only if they flank four stones in a row.
            false if has_fouls && run_length(window) != 4 => Line::Foul,
            false => Line::OpenFour,
        })
    }

    fn classify_quiet(&mut self, window: Window) -> Line {
        let mut children = [0; Line::ALL.len()];
        for gap in gaps(window) {
            children[self.classify(with_stone(window, gap)) as usize] += 1;
        }
        let count =
            |from: Line, to: Line| children[from as usize..=to as usize].iter().sum::<u32>();
        let has = |line: Line| children[line as usize] > 0;
        match (
            children[Line::OpenFour as usize],
            count(Line::OpenThree, Line::WideThree),
        ) {
            (2.., _) => Line::WideThree,
            (1, _) => Line::OpenThree,
            _ if has(Line::Four) => Line::Three,
            (_, 4..) => Line::WideTwo,
            (_, 3) => Line::OpenTwo,
            (_, 1..) => Line::NarrowTwo,
            _ if has(Line::Three) => Line::Two,
            _ if count(Line::NarrowTwo, Line::WideTwo) > 0 => Line::OpenOne,
            _ if has(Line::Two) => Line::One,
            _ => Line::Dead,
        }
    }
}
