//! Hashes of positions. Unfinished proofs are filed under them, so they are part of the file format.

use amoba::internal::{Rng, Symmetry};
use amoba::{Color, Point, Size};

/// A position's hash under each symmetry. It leaves out whose turn it is.
#[derive(Clone, Copy)]
pub struct Keys {
    hashes: [u64; 8],
    size: Size,
}

impl Keys {
    pub fn of(stones: &[(Point, Color)], size: Size) -> Keys {
        let empty = Keys {
            hashes: [0; 8],
            size,
        };
        stones
            .iter()
            .fold(empty, |keys, &(point, color)| keys.with(point, color))
    }

    pub fn with(mut self, point: Point, color: Color) -> Keys {
        for symmetry in Symmetry::all(self.size) {
            let mut rng = Rng::unscrambled(symmetry.seed(point, color, self.size));
            self.hashes[usize::from(symmetry.0)] ^= rng.next_u64();
        }
        self
    }

    pub fn under(&self, symmetry: Symmetry) -> u64 {
        self.hashes[usize::from(symmetry.0)]
    }

    /// The symmetry that gives the least hash.
    pub fn upright(&self) -> Symmetry {
        let least = Symmetry::all(self.size).min_by_key(|&symmetry| self.under(symmetry));
        least.unwrap_or(Symmetry::NONE)
    }

    /// The same for all the position's images.
    pub fn key(&self) -> u64 {
        self.under(self.upright())
    }
}
