//! What the search has found the evaluation to get wrong.
//!
//! A model that misjudges a stone does so all over the tree. So each error is blamed on the
//! latest stones, and their blame corrects the next position that they lead to.

use super::value::{PLY, nudge};
use crate::game::{Board, Cell};

/// How many of the latest stones share the blame.
const STONES: usize = 4;
/// Blame is kept in this fraction of a point.
const GRAIN: i32 = 32;
/// A proof is infinitely far from any estimate, so errors count only up to this.
const MOST_ERROR: i32 = 256;
const MOST_BLAME: i32 = 128 * GRAIN;

/// By colour and cell, in points for the stone's owner.
pub struct Correction([[i16; Cell::COUNT]; 2]);

impl Default for Correction {
    fn default() -> Correction {
        Correction([[0; Cell::COUNT]; 2])
    }
}

/// The latest stones: colour, cell, and 1 for those of the side to move or else -1.
#[inline]
fn suspects(board: &Board) -> [(usize, usize, i32); STONES] {
    std::array::from_fn(|age| {
        let (owner, sign) = [(!board.to_move(), -1), (board.to_move(), 1)][age % 2];
        (owner as usize, board.last_move(age).index(), sign)
    })
}

impl Correction {
    /// What to add to the evaluation for the side to move.
    #[inline]
    pub fn points(&self, board: &Board) -> i32 {
        let blame =
            suspects(board).map(|(owner, cell, sign)| i32::from(self.0[owner][cell]) * sign);
        blame.iter().sum::<i32>() / GRAIN
    }

    /// Between moves the position changes, so only some 16ths of the blame are kept.
    pub fn fade(&mut self, kept: i32) {
        for blame in self.0.as_flattened_mut() {
            *blame = (i32::from(*blame) * kept.min(16) / 16) as i16;
        }
    }

    /// Notes that a search to `depth` found `error` more than the corrected evaluation.
    #[inline]
    pub fn learn(&mut self, board: &Board, error: i32, depth: i32, pace: i32) {
        let step = error.clamp(-MOST_ERROR, MOST_ERROR) * depth.min(8 * PLY) * pace / (64 * PLY);
        for (owner, cell, sign) in suspects(board) {
            nudge(&mut self.0[owner][cell], step * sign, MOST_BLAME);
        }
    }
}
