//! The order in which a node tries its moves.

use super::value::log2;
use super::worker::Search;
use crate::eval::Rated;
use crate::game::{Cell, CellSet};

/// The surprise of a move far from every stone, and the most that any move is given.
const MOST_SURPRISE: i32 = 20 * 256;

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: Cell,
    /// Minus the logarithm of the chance that this move is best, in 256ths of a bit.
    pub surprise: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Generate,
    Near,
    Far,
}

/// Hands out a node's moves: the table's, those near the stones, and last the rest of the board.
/// A node gets that far only if everything else loses, which is what makes its loss a proof.
pub struct Picker {
    stage: Stage,
    table_move: Cell,
    /// Where this node's moves start in the thread's list.
    start: usize,
}

impl Picker {
    pub fn new(search: &Search, table_move: Cell) -> Picker {
        Picker {
            stage: Stage::TableMove,
            table_move,
            start: search.moves.len(),
        }
    }

    /// The next move, which may be a foul. With `defences`, only those are offered.
    #[inline]
    pub fn next(&mut self, search: &mut Search, defences: Option<&CellSet>) -> Option<Move> {
        loop {
            if let Some(packed) = take_least(&mut search.moves, self.start) {
                let cell = Cell::from_index(packed as usize % Cell::COUNT);
                return Some(Move {
                    cell,
                    surprise: packed >> Cell::COUNT.ilog2(),
                });
            }
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::Generate;
                    let cell = self.table_move;
                    if search.board.is_empty(cell)
                        && defences.is_none_or(|cells| cells.contains(cell))
                    {
                        return Some(Move { cell, surprise: 0 });
                    }
                }
                Stage::Generate => {
                    self.stage = Stage::Near;
                    let cells = defences
                        .copied()
                        .unwrap_or_else(|| search.board.candidates());
                    search.list_moves(&cells, self.table_move);
                }
                Stage::Near if defences.is_none() => {
                    self.stage = Stage::Far;
                    let mut cells = search
                        .board
                        .empty_cells()
                        .without(&search.board.candidates());
                    cells.remove(self.table_move);
                    search
                        .moves
                        .extend(cells.iter().map(|cell| pack(cell, MOST_SURPRISE)));
                }
                Stage::Near | Stage::Far => return None,
            }
        }
    }

    /// Drops the moves that were not handed out.
    pub fn finish(self, search: &mut Search) {
        search.moves.truncate(self.start);
    }
}

#[inline]
fn pack(cell: Cell, surprise: i32) -> i32 {
    surprise.min(MOST_SURPRISE) * Cell::COUNT as i32 + cell.index() as i32
}

/// Most nodes want only a few moves, so picking beats sorting.
#[inline]
fn take_least(moves: &mut Vec<i32>, start: usize) -> Option<i32> {
    let least = moves[start..].iter().copied().min()?;
    let place = moves[start..].iter().position(|&packed| packed == least)?;
    Some(moves.swap_remove(start + place))
}

/// The logarithm of the sum of `2^logit`, which turns logits into chances.
fn log_total(moves: &[Rated]) -> i32 {
    const ONE: u32 = 16;
    let top = moves.iter().map(|rated| rated.logit).max().unwrap_or(0);
    let power = |below: i32| ((512 - (below as u32 & 255)) << (ONE - 9)) >> (below >> 8).min(31);
    top + log2(moves.iter().map(|rated| power(top - rated.logit)).sum()) - 256 * ONE as i32
}

impl Search<'_> {
    /// Rates these cells by policy and history, and lists all but `except`.
    fn list_moves(&mut self, cells: &CellSet, except: Cell) {
        self.rated.clear();
        self.rated
            .extend(cells.iter().map(|cell| Rated { cell, logit: 0 }));
        self.evaluator.policy(&self.board, &mut self.rated);
        let (total, bonus) = (
            log_total(&self.rated),
            self.history.bonuses(&self.board, &self.params),
        );
        let others = self.rated.iter().filter(|rated| rated.cell != except);
        self.moves
            .extend(others.map(|rated| pack(rated.cell, total - rated.logit - bonus(rated.cell))));
    }

    /// These cells in the order that a node would try them.
    pub fn ordered(&mut self, cells: &CellSet, table_move: Cell) -> Vec<Move> {
        let mut picker = Picker::new(self, table_move);
        std::iter::from_fn(|| picker.next(self, Some(cells))).collect()
    }
}
