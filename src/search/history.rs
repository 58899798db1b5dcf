//! What this thread has learned about moves from earlier cutoffs.

use super::Params;
use super::value::{PLY, nudge};
use crate::game::{Board, Cell, Threat};

const PERFECT: i32 = 1 << 13;

pub struct History {
    /// By colour, by whether the move is a three or better, and by cell.
    merit: [[[i16; Cell::COUNT]; 2]; 2],
    /// By colour, the move that last was best after each move of the other colour, and of its own.
    sequels: [[[Cell; Cell::COUNT]; 2]; 2],
}

impl Default for History {
    fn default() -> History {
        History {
            merit: [[[0; Cell::COUNT]; 2]; 2],
            sequels: [[[Cell::NONE; Cell::COUNT]; 2]; 2],
        }
    }
}

#[inline]
fn kind(board: &Board, cell: Cell) -> usize {
    usize::from(board.threat(cell, board.to_move()) >= Threat::Three)
}

impl History {
    /// For each move, the surprise that its record takes off.
    #[inline]
    pub fn bonuses<'a>(
        &'a self,
        board: &'a Board,
        params: &'a Params,
        killer: Cell,
    ) -> impl Fn(Cell) -> i32 + 'a {
        let us = board.to_move() as usize;
        let merit = &self.merit[us];
        let [counter, follow_up] =
            [0, 1].map(|age| self.sequels[us][age][board.last_move(age).index()]);
        move |cell| {
            i32::from(merit[kind(board, cell)][cell.index()]) * params.history_weight / PERFECT
                + i32::from(cell == counter) * params.counter_move_bonus
                + i32::from(cell == follow_up) * params.follow_up_bonus
                + i32::from(cell == killer) * params.killer_bonus
        }
    }

    /// Rewards the best move of a node and blames those tried before it.
    pub fn learn(&mut self, board: &Board, best: Cell, failed: &[Cell], depth: i32) {
        let us = board.to_move() as usize;
        let reward = (100 + 200 * depth / PLY).min(PERFECT / 4);
        let mut credit = |cell: Cell, by: i32| {
            let merit = &mut self.merit[us][kind(board, cell)][cell.index()];
            nudge(merit, by, PERFECT);
        };
        credit(best, reward);
        failed.iter().for_each(|&cell| credit(cell, -reward / 2));
        for (age, sequels) in self.sequels[us].iter_mut().enumerate() {
            sequels[board.last_move(age).index()] = best;
        }
    }

    /// Between moves the position changes, so old records count for less.
    pub fn fade(&mut self) {
        self.merit
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|merit| *merit /= 2);
    }
}
