//! Mirror images of moves and positions, and one key for all that a position can be turned into.

use amoba::internal::{Rng, Symmetry};
use amoba::{Point, Position, Size};
use amoba_study::symmetry::precedence;

/// Picks one move to stand for all that a position's own symmetry makes alike.
pub struct Twins(Vec<Symmetry>, Size);

impl Twins {
    pub fn of(position: &Position) -> Twins {
        Twins(Symmetry::of(position), position.size())
    }

    pub fn usual(&self, point: Point) -> Point {
        let images = Symmetry::images(&self.0, point, self.1).into_iter();
        images.max_by_key(precedence).unwrap_or(point)
    }
}

/// The same for any order of the moves and any mirror image. At 128 bits, no two positions of one
/// board can be expected ever to share one. A proof gets by with 64, as its checker follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u128);

impl Key {
    pub fn of(position: &Position) -> Key {
        let size = position.size();
        let hash = |symmetry: Symmetry| {
            let stones = position.stones().iter();
            stones.fold(0, |hash, &(point, color)| {
                let mut rng = Rng::new(symmetry.seed(point, color, size));
                hash ^ (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64()))
            })
        };
        Key(Symmetry::all(size).map(hash).min().unwrap_or_default())
    }
}
