//! Cells and sizes. A record's board may be larger than any of the engine's.

use std::fmt;

use amoba::{Color, Point};
use serde::{Serialize, Serializer};

use crate::error::{Cause, Result, ensure};

/// A pos string has one letter for the column.
pub const MAX_SIDE: u8 = 26;

/// The cell at coordinates that a file gave, if any board has it.
pub(crate) fn checked_point(x: i64, y: i64) -> Option<Point> {
    let coordinate = |n| u8::try_from(n).ok().filter(|&n| n < MAX_SIDE);
    Some(Point::new(coordinate(x)?, coordinate(y)?))
}

/// The side of the smallest square board that has this cell.
pub(crate) fn reach(point: Point) -> u8 {
    point.x.max(point.y).saturating_add(1)
}

/// The extent of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u8,
    pub height: u8,
}

impl Size {
    /// Renju's board, and gomoku's unless another is named.
    pub(crate) const USUAL: Self = Self::square(15);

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

    /// The width and the height in `15` or `15x20`, still as text.
    pub fn sides(text: &str) -> (&str, &str) {
        text.split_once(['x', 'X']).unwrap_or((text, text))
    }

    pub(crate) fn parse(width: &str, height: &str) -> Result<Self> {
        let fits = |side: &u8| (1..=MAX_SIDE).contains(side);
        let side = |text: &str| text.trim().parse().ok().filter(fits);
        let (Some(width), Some(height)) = (side(width), side(height)) else {
            return Err(Cause::BadSize { most: MAX_SIDE }.into());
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

/// Who moves next among Black's and White's stones, if nothing says.
pub fn turn_by_count([black, white]: &[Vec<Point>; 2]) -> Color {
    Color::BOTH[usize::from(black.len() > white.len())]
}
