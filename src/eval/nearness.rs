//! Where a move lies relative to the last two stones. Both models' policies weigh that.

use crate::game::{Board, Cell};

const FARTHEST: usize = 5;
const OFFSETS: usize = (FARTHEST + 1) * (FARTHEST + 1);

/// The number of features.
pub const COUNT: usize = 2 * OFFSETS;

/// For each move, its two features: one for the opponent's last stone and one for ours.
#[inline]
pub fn features(board: &Board) -> impl Fn(Cell) -> [usize; 2] + use<> {
    let stones = [board.last_move(0), board.last_move(1)];
    move |cell| {
        std::array::from_fn(|age| {
            let (far, near) = cell.gaps(stones[age]);
            age * OFFSETS + far.min(FARTHEST) * (FARTHEST + 1) + near.min(FARTHEST)
        })
    }
}
