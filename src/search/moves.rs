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
    Start,
    Likely,
    Unlikely,
    Far,
}

/// Hands out a node's moves: the table's, the likely ones, the others near the stones, and last
/// the rest of the board. A node gets past the likely ones only if they all lose, and going on
/// to the end is what makes its loss a proof.
pub struct Picker {
    stage: Stage,
    table_move: Cell,
    /// How far behind the policy's favourite a move may be and still count as likely.
    latitude: i32,
    /// Where this node's moves start in the thread's list.
    start: usize,
    /// The last answer to one of these moves that has been brought forward.
    refuter: Cell,
}

impl Picker {
    pub fn new(search: &Search, table_move: Cell, latitude: i32) -> Picker {
        Picker {
            stage: Stage::TableMove,
            table_move,
            latitude,
            start: search.moves.len(),
            refuter: Cell::NONE,
        }
    }

    /// The next move, which may be a foul. With `defences`, only those are offered.
    #[inline]
    pub fn next(
        &mut self,
        search: &mut Search,
        defences: Option<&CellSet>,
        is_lost: bool,
    ) -> Option<Move> {
        loop {
            self.promote_refuter(search);
            if let Some(packed) = take_least(&mut search.moves, self.start) {
                let cell = Cell::from_index(packed as usize % Cell::COUNT);
                return Some(Move {
                    cell,
                    surprise: packed >> Cell::COUNT.ilog2(),
                });
            }
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::Start;
                    let cell = self.table_move;
                    if search.board.is_empty(cell)
                        && defences.is_none_or(|cells| cells.contains(cell))
                    {
                        return Some(Move { cell, surprise: 0 });
                    }
                }
                Stage::Start => self.list(search, defences, Stage::Likely),
                Stage::Likely if is_lost => self.list(search, defences, Stage::Unlikely),
                Stage::Unlikely if is_lost && defences.is_none() => {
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
                Stage::Likely | Stage::Unlikely | Stage::Far => return None,
            }
        }
    }

    /// The cell where the opponent refuted our last try is worth taking ourselves.
    #[inline]
    fn promote_refuter(&mut self, search: &mut Search) {
        let refuter = search.frames[search.ply() + 1].killer;
        if refuter != self.refuter && search.moves.len() > self.start {
            self.refuter = refuter;
            let bonus = search.params.refuter_bonus * Cell::COUNT as i32;
            for packed in &mut search.moves[self.start..] {
                *packed -= bonus * i32::from(*packed as usize % Cell::COUNT == refuter.index());
            }
        }
    }

    /// Rates the moves near the stones by policy and history, and lists those of this stage.
    fn list(&mut self, search: &mut Search, defences: Option<&CellSet>, stage: Stage) {
        self.stage = stage;
        let killer = search.frames[search.ply()].killer;
        let (board, rated) = (&search.board, &mut search.rated);
        let cells = defences.copied().unwrap_or_else(|| board.candidates());
        let top = search.evaluator.policy(board, &cells, rated);
        let listed = keep(rated, |logit| {
            (top - logit <= self.latitude) == (stage == Stage::Likely)
        });
        // The likely moves hold nearly all of the chance, and the others need only an order.
        let total = if stage == Stage::Likely {
            log_total(listed, top)
        } else {
            top
        };
        let bonus = search.history.bonuses(board, &search.params, killer);
        let others = listed.iter().filter(|rated| rated.cell != self.table_move);
        (search.moves)
            .extend(others.map(|rated| pack(rated.cell, total - rated.logit - bonus(rated.cell))));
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

/// Moves the wanted ones to the front, without a branch, and gives them.
#[inline]
fn keep(moves: &mut [Rated], is_wanted: impl Fn(i32) -> bool) -> &[Rated] {
    let mut kept = 0;
    for i in 0..moves.len() {
        let rated = moves[i];
        moves[kept] = rated;
        kept += usize::from(is_wanted(rated.logit));
    }
    &moves[..kept]
}

/// The logarithm of the sum of `2^logit`, which turns logits into chances.
fn log_total(moves: &[Rated], top: i32) -> i32 {
    const ONE: u32 = 16;
    let power = |below: i32| ((512 - (below as u32 & 255)) << (ONE - 9)) >> (below >> 8).min(31);
    top + log2(moves.iter().map(|rated| power(top - rated.logit)).sum()) - 256 * ONE as i32
}

impl Search<'_> {
    /// These cells in the order that a node would try them.
    pub fn ordered(&mut self, cells: &CellSet, table_move: Cell) -> Vec<Move> {
        let mut picker = Picker::new(self, table_move, MOST_SURPRISE);
        std::iter::from_fn(|| picker.next(self, Some(cells), true)).collect()
    }
}
