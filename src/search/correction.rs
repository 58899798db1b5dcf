//! Correction history: what the search has found the static eval to get wrong.
//!
//! A net that misjudges something does so all over the tree. So each error is recorded against the
//! latest stones and against the position's *contexts*, such as the stones around the last move.
//! Their entries correct the next position that shares them.
//!
//! Tagged entries that learn fast at first predict the search better, but gained no Elo.

use super::Params;
use super::value::{PLY, apply_gravity};
use crate::game::{Board, Cell};

/// How many of the latest stones share an error.
const STONES: usize = 4;
const CONTEXTS: usize = 8;
/// Entries are kept in this fraction of a point.
const GRAIN: i32 = 32;
/// A proof is infinitely far from any estimate, so errors count only up to this.
const MAX_ERROR: i32 = 128;
const MAX_CORRECTION: i32 = 128 * GRAIN;

/// A hash of each of a position's contexts. Its lowest bit is the side to move.
#[derive(Clone, Copy)]
pub struct Contexts([u16; CONTEXTS]);

impl Contexts {
    #[inline]
    pub fn of(board: &Board) -> Contexts {
        let us = board.to_move();
        let cell = |age| board.last_move(age).index() as u64;
        let surroundings = |age| cell(age) << 50 | board.stones_around(board.last_move(age));
        // What the stone made and what it blocked.
        let patterns = |age: usize| {
            let ply = board.ply().checked_sub(age + 1);
            let before = ply.and_then(|ply| board.changes(ply).next());
            before.map_or(0, |([black, white], _)| {
                cell(age) << 32 | (black.code() as u64) << 16 | white.code() as u64
            })
        };
        let keys = [
            patterns(0),
            patterns(1),
            surroundings(0),
            surroundings(1),
            cell(0) << 20 | cell(1) << 10 | cell(2),
            board.urgent_cells(!us).digest(),
            board.hash_of(us),
            board.hash_of(!us),
        ];
        Contexts(std::array::from_fn(|i| {
            // Fibonacci hashing. The context's number keeps equal keys apart.
            let hash = (keys[i] ^ (i as u64) << 60).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (hash >> 48) as u16 & !1 | us as u16
        }))
    }
}

/// Tuning found no gain in fading it between moves.
pub struct CorrectionHistory {
    /// By colour and cell, in points for the stone's owner.
    stones: [[i16; Cell::COUNT]; 2],
    /// In points for the side to move.
    contexts: [i16; 1 << u16::BITS],
}

impl Default for CorrectionHistory {
    fn default() -> CorrectionHistory {
        CorrectionHistory {
            stones: [[0; Cell::COUNT]; 2],
            contexts: [0; 1 << u16::BITS],
        }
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
    pub fn points(&self, board: &Board, contexts: Contexts, params: &Params) -> i32 {
        let stones = latest_stones(board)
            .map(|(owner, cell, sign)| i32::from(self.stones[owner][cell]) * sign);
        let contexts = contexts
            .0
            .map(|it| i32::from(self.contexts[usize::from(it)]));
        (stones.iter().sum::<i32>() * params.correction_weight
            + contexts.iter().sum::<i32>() * params.context_correction_weight)
            / (16 * GRAIN)
    }

    /// Notes that a search to `depth` found `error` more than the corrected evaluation.
    #[inline]
    pub fn update(
        &mut self,
        board: &Board,
        contexts: Contexts,
        params: &Params,
        error: i32,
        depth: i32,
    ) {
        let weighed = error.clamp(-MAX_ERROR, MAX_ERROR) * depth.min(8 * PLY);
        let step = weighed * params.correction_rate / (64 * PLY);
        for (owner, cell, sign) in latest_stones(board) {
            apply_gravity(&mut self.stones[owner][cell], step * sign, MAX_CORRECTION);
        }
        let step = weighed * params.context_correction_rate / (64 * PLY);
        for context in contexts.0 {
            apply_gravity(
                &mut self.contexts[usize::from(context)],
                step,
                MAX_CORRECTION,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::reference::position;

    #[test]
    fn an_error_corrects_a_position_by_as_much_as_it_shares() {
        let board = |moves| Board::new(&position(Rule::Freestyle, moves));
        let (mut history, params) = (CorrectionHistory::default(), Params::default());
        let judged = board("a1o1h8i9j8g7");
        (0..5).for_each(|_| history.update(&judged, Contexts::of(&judged), &params, 100, 8 * PLY));
        let [same, alike, other] = ["a1o1h8i9j8g7", "a15o15h8i9j8g7", "c3d4e3f5"].map(|moves| {
            let board = board(moves);
            history.points(&board, Contexts::of(&board), &params)
        });
        assert!(same > alike && alike > same / 2, "{same} {alike}");
        assert!(other < same / 4, "{other}");
    }
}
