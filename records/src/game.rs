//! What every format is read into and written from.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

/// A pos string has one letter for the column.
pub(crate) const MAX_SIDE: u8 = 26;

/// A cell, counted from 0. It displays as in a pos string: `h8` is (7, 7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: u8,
    pub y: u8,
}

impl Point {
    /// The cell at coordinates that a file gave, if any board has it.
    pub(crate) fn checked(x: i64, y: i64) -> Option<Self> {
        let coordinate = |n| u8::try_from(n).ok().filter(|&n| n < MAX_SIDE);
        Some(Self {
            x: coordinate(x)?,
            y: coordinate(y)?,
        })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.x), u32::from(self.y) + 1)
    }
}

/// The letter for a coordinate, or `?` past `z`.
pub(crate) fn letter(coordinate: u8) -> char {
    ('a'..='z').nth(coordinate.into()).unwrap_or('?')
}

/// The extent of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u8,
    pub height: u8,
}

impl Size {
    pub const fn square(side: u8) -> Self {
        Self {
            width: side,
            height: side,
        }
    }

    pub(crate) fn parse(width: &str, height: &str) -> Result<Self> {
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|n| (1..=MAX_SIDE).contains(n))
        };
        let (Some(width), Some(height)) = (side(width), side(height)) else {
            bail!("the board's sides must be numbers from 1 to {MAX_SIDE}");
        };
        Ok(Self { width, height })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    BlackWins,
    WhiteWins,
    Draw,
}

/// A move, with what the record says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    pub point: Point,
    /// Thinking time. Files keep whole milliseconds.
    pub time: Option<Duration>,
    pub comment: String,
}

impl Move {
    pub fn new(point: Point) -> Self {
        Self {
            point,
            time: None,
            comment: String::new(),
        }
    }
}

/// One game. Moves alternate, Black first. What the file does not say is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    pub size: Option<Size>,
    /// The rule's Gomocup number: 0 freestyle, 1 exactly five, 4 renju, 8 and 9 caro.
    pub rule: Option<u32>,
    pub black: String,
    pub white: String,
    pub outcome: Option<Outcome>,
    /// Why the game ended, in free words.
    pub reason: String,
    pub comment: String,
    pub moves: Vec<Move>,
}

impl Game {
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Self {
        Self {
            moves: points.into_iter().map(Move::new).collect(),
            ..Self::default()
        }
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.iter().map(|step| step.point).collect()
    }

    /// The stated size, or else 15x15, 20x20 or larger: the first that holds every move.
    pub fn size_or_guess(&self) -> Size {
        self.size.unwrap_or_else(|| match self.reach() {
            0..=15 => Size::square(15),
            reach => Size::square(reach.max(20)),
        })
    }

    /// The side of the smallest square board that holds every move.
    pub(crate) fn reach(&self) -> u8 {
        let far = self.moves.iter().map(|step| step.point.x.max(step.point.y));
        far.max().map_or(0, |far| far.saturating_add(1))
    }

    /// Adds a move that is on the board and on an empty cell.
    pub(crate) fn push(&mut self, step: Move) -> Result<()> {
        let (number, point) = (self.moves.len() + 1, step.point);
        if let Some(size) = self.size {
            let inside = point.x < size.width && point.y < size.height;
            ensure!(inside, "move {number} ({point}) is off the {size} board");
        }
        if let Some(earlier) = self.moves.iter().position(|other| other.point == point) {
            bail!(
                "move {number} ({point}) is on the stone of move {}",
                earlier + 1
            );
        }
        self.moves.push(step);
        Ok(())
    }

    /// Adds a move at coordinates that a file gave, counted from 0.
    pub(crate) fn push_at(&mut self, x: i64, y: i64, time: Option<Duration>) -> Result<()> {
        let Some(point) = Point::checked(x, y) else {
            bail!("move {} is off the board", self.moves.len() + 1);
        };
        self.push(Move {
            time,
            ..Move::new(point)
        })
    }
}

/// The Gomocup number of a rule that a file gives by number, by name or by league.
pub(crate) fn rule_number(name: &str) -> Option<u32> {
    const NAMES: [(&str, u32); 12] = [
        ("freestyle", 0),
        ("fastgame", 0),
        ("standard", 1),
        ("renju", 4),
        // Renju's opening rules.
        ("rif", 4),
        ("soosyrv", 4),
        ("taraguchi", 4),
        ("yamaguchi", 4),
        ("sakata", 4),
        ("tarannikov", 4),
        ("caro-exact", 9),
        ("caro", 8),
    ];
    let name = name.trim().to_lowercase();
    let named = || {
        NAMES
            .iter()
            .find(|(start, _)| name.starts_with(start))
            .map(|&(_, rule)| rule)
    };
    name.parse().ok().or_else(named)
}
