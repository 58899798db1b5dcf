//! Cells, sizes and sides.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::error::{Cause, Result, ensure};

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

    /// The side of the smallest square board that has this cell.
    pub(crate) fn reach(self) -> u8 {
        self.x.max(self.y).saturating_add(1)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.x), u32::from(self.y) + 1)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The letter for a coordinate, or `?` past `z`.
pub(crate) fn letter(coordinate: u8) -> char {
    if coordinate < MAX_SIDE {
        char::from(b'a' + coordinate)
    } else {
        '?'
    }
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

    /// 15x15, 20x20 or larger: the first whose side is at least `reach`.
    pub(crate) fn guess(reach: u8) -> Self {
        Self::square(if reach <= 15 { 15 } else { reach.max(20) })
    }

    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    pub(crate) fn check_move(self, number: usize, point: Point) -> Result<()> {
        let size = self;
        ensure!(
            size.contains(point),
            Cause::OffBoard {
                number,
                point,
                size
            }
        );
        Ok(())
    }

    pub(crate) fn parse(width: &str, height: &str) -> Result<Self> {
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|n| (1..=MAX_SIDE).contains(n))
        };
        let (Some(width), Some(height)) = (side(width), side(height)) else {
            return Err(Cause::BadSize.into());
        };
        Ok(Self { width, height })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A colour. As an index, Black is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Black,
    White,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// Who moves next among Black's and White's stones, if nothing says.
    pub(crate) fn by_count([black, white]: &[Vec<Point>; 2]) -> Self {
        Self::BOTH[usize::from(black.len() > white.len())]
    }

    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Black", "White"][*self as usize])
    }
}
