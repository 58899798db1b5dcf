//! Correction history: what the search has found the static eval to get wrong.
//!
//! A net that misjudges a stone does so all over the tree. So each error is recorded against the
//! latest stones, and their entries correct the next position that they lead to.
//!
//! Eight more keys, such as the stones around the last moves, predicted the errors better. At 10,000
//! to 16,000 nodes they gained no more than the 6% of time that they cost.

use super::value::{PLY, apply_gravity};
use crate::game::{Board, Cell};

/// How many of the latest stones share an error.
const STONES: usize = 4;
/// Entries are kept in this fraction of a point.
const GRAIN: i32 = 32;
/// A proof is infinitely far from any estimate, so errors count only up to this.
const MAX_ERROR: i32 = 256;
const MAX_CORRECTION: i32 = 128 * GRAIN;

/// By colour and cell, in points for the stone's owner. Tuning found no gain in fading it between moves.
pub struct CorrectionHistory([[i16; Cell::COUNT]; 2]);

impl Default for CorrectionHistory {
    fn default() -> CorrectionHistory {
        CorrectionHistory([[0; Cell::COUNT]; 2])
    }
}

/// The latest stones: colour, cell, and 1 for those of the side to move or else -1.
#[inline]
fn latest_stones(board: &Board) -> [(usize, usize, i32); STONES] {
    std::array::from_fn(|age| {
        let (owner, sign) = [(!board.to_move(), -1), (board.to_move(), 1)][age % 2];
        (owner as usize, board.last_move(age).index(), sign)
    })
}

impl CorrectionHistory {
    /// What to add to the evaluation for the side to move.
    #[inline]
    pub fn points(&self, board: &Board) -> i32 {
        let entries =
            latest_stones(board).map(|(owner, cell, sign)| i32::from(self.0[owner][cell]) * sign);
        entries.iter().sum::<i32>() / GRAIN
    }

    /// Notes that a search to `depth` found `error` more than the corrected evaluation.
    #[inline]
    pub fn update(&mut self, board: &Board, error: i32, depth: i32, rate: i32) {
        let step = error.clamp(-MAX_ERROR, MAX_ERROR) * depth.min(8 * PLY) * rate / (64 * PLY);
        for (owner, cell, sign) in latest_stones(board) {
            apply_gravity(&mut self.0[owner][cell], step * sign, MAX_CORRECTION);
        }
    }
}
