//! Turns and flips of the board. Their numbers are part of the file format.

use amoba::{Point, Size};

/// Bit 0 flips left and right, bit 1 flips top and bottom, and then bit 2 swaps the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(pub u8);

impl Symmetry {
    pub const NONE: Symmetry = Symmetry(0);

    /// Those that keep the board's shape, [`Symmetry::NONE`] first.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        (0..if size.width() == size.height() { 8 } else { 4 }).map(Symmetry)
    }

    pub fn apply(self, Point { x, y }: Point, size: Size) -> Point {
        let x = if self.0 & 1 == 0 {
            x
        } else {
            size.width() - 1 - x
        };
        let y = if self.0 & 2 == 0 {
            y
        } else {
            size.height() - 1 - y
        };
        if self.0 & 4 == 0 {
            Point::new(x, y)
        } else {
            Point::new(y, x)
        }
    }

    pub fn inverse(self) -> Symmetry {
        // Only the quarter turns do not undo themselves.
        match self.0 {
            5 => Symmetry(6),
            6 => Symmetry(5),
            _ => self,
        }
    }

    pub fn then(self, next: Symmetry) -> Symmetry {
        // This point has eight different images.
        let (point, size) = (Point::new(0, 1), Size::default());
        let image = next.apply(self.apply(point, size), size);
        let both = Symmetry::all(size).find(|both| both.apply(point, size) == image);
        both.expect("two symmetries make a third")
    }
}
