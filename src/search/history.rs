//! The history heuristic, counter moves and follow-up moves: what earlier cutoffs say of a move.

use super::Params;
use super::value::{PLY, apply_gravity};
use crate::game::{Board, Cell, Color, Threat};

const MAX_HISTORY: i32 = 1 << 13;
const CONTEXTS: usize = 1 << 13;

pub struct History {
    /// The main history, by colour, by whether the move is a three or better, and by cell.
    butterfly: [[[i16; Cell::COUNT]; 2]; 2],
    /// By colour, and by a hash of the cell with its patterns, or with the last move.
    contexts: [[[i16; CONTEXTS]; 2]; 2],
    /// By colour, the move that last was best after each move of the other colour (the counter
    /// move), and after each of its own (the follow-up move).
    continuations: [[[Cell; Cell::COUNT]; 2]; 2],
}

impl Default for History {
    fn default() -> History {
        History {
            butterfly: [[[0; Cell::COUNT]; 2]; 2],
            contexts: [[[0; CONTEXTS]; 2]; 2],
            continuations: [[[Cell::NONE; Cell::COUNT]; 2]; 2],
        }
    }
}

#[inline]
fn kind(board: &Board, cell: Cell) -> usize {
    usize::from(board.threat(cell, board.to_move()) >= Threat::Three)
}

/// A move's places in pattern history and in continuation history.
#[inline]
fn contexts(board: &Board, cell: Cell) -> [usize; 2] {
    let [black, white] = Color::BOTH.map(|color| board.threat(cell, color) as usize);
    [black * 16 + white, board.last_move(0).index()].map(|context| {
        let key = (context * Cell::COUNT + cell.index()) as u32;
        (key.wrapping_mul(0x9e37_79b9) >> (32 - CONTEXTS.ilog2())) as usize
    })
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
        let butterfly = &self.butterfly[us];
        let [counter, follow_up] =
            [0, 1].map(|age| self.continuations[us][age][board.last_move(age).index()]);
        move |cell| {
            let [pattern, continuation] = contexts(board, cell);
            (i32::from(butterfly[kind(board, cell)][cell.index()]) * params.history_weight
                + i32::from(self.contexts[us][0][pattern]) * params.pattern_history_weight
                + i32::from(self.contexts[us][1][continuation])
                    * params.continuation_history_weight)
                / MAX_HISTORY
                + i32::from(cell == counter) * params.counter_move_bonus
                + i32::from(cell == follow_up) * params.follow_up_bonus
                + i32::from(cell == killer) * params.killer_bonus
        }
    }

    /// Gives the best move of a node a bonus, and those searched before it a malus.
    pub fn update(
        &mut self,
        board: &Board,
        params: &Params,
        best: Cell,
        failed: &[Cell],
        depth: i32,
    ) {
        let us = board.to_move() as usize;
        let bonus = (100 + 200 * depth / PLY).min(MAX_HISTORY / 4);
        let mut credit = |cell: Cell, by: i32| {
            let entry = &mut self.butterfly[us][kind(board, cell)][cell.index()];
            apply_gravity(entry, by, MAX_HISTORY);
            for (table, place) in self.contexts[us].iter_mut().zip(contexts(board, cell)) {
                apply_gravity(
                    &mut table[place],
                    by * params.context_history_rate / 16,
                    MAX_HISTORY,
                );
            }
        };
        credit(best, bonus);
        failed
            .iter()
            .for_each(|&cell| credit(cell, -bonus * params.history_malus / 16));
        for (age, continuations) in self.continuations[us].iter_mut().enumerate() {
            continuations[board.last_move(age).index()] = best;
        }
    }

    /// Between moves the position changes, so old records count for less.
    pub fn decay(&mut self) {
        let butterfly = self.butterfly.as_flattened_mut().as_flattened_mut();
        let contexts = self.contexts.as_flattened_mut().as_flattened_mut();
        for table in [butterfly, contexts] {
            table.iter_mut().for_each(|entry| *entry /= 2);
        }
    }
}
