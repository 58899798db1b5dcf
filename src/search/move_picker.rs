//! Move ordering: a staged move picker, by the table, the policy and the history.

use std::cmp::Reverse;

use super::value::log2;
use super::worker::{Search, policy_work};
use crate::eval::{Detail, Rated};
use crate::game::{Board, Cell, CellSet};

/// The surprise of a move far from every stone, and the most that any move is given.
const MAX_SURPRISE: i32 = 20 * 256;

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: Cell,
    /// `-log2` of the policy's chance that this move is best, less its history bonuses, in 256ths.
    pub surprise: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    Generate,
    Likely,
    Unlikely,
    Far,
}

/// Hands out a node's moves: the table's, the likely ones, the others near the stones, and last
/// the rest of the board. A node gets past the likely ones only if they all lose, and going on
/// to the end is what makes its loss a proof.
pub struct MovePicker {
    stage: Stage,
    tt_move: Cell,
    /// How far behind the policy's favourite a move may be and still count as likely.
    policy_window: i32,
    detail: Detail,
    /// Where this node's moves start in the thread's list.
    start: usize,
    /// The last answer to one of these moves that has been brought forward.
    refutation: Cell,
}

impl MovePicker {
    pub fn new(search: &Search, tt_move: Cell, policy_window: i32, detail: Detail) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            policy_window,
            detail,
            start: search.moves.len(),
            refutation: Cell::NONE,
        }
    }

    /// The next move, which may be a foul. With `defences`, only those are offered.
    #[inline]
    pub fn next(
        &mut self,
        search: &mut Search,
        defences: Option<&CellSet>,
        all_lose: bool,
    ) -> Option<Move> {
        loop {
            self.promote_refutation(search);
            if let Some(packed) = take_least(&mut search.moves, self.start) {
                let cell = Cell::from_index(packed as usize % Cell::COUNT);
                return Some(Move {
                    cell,
                    surprise: packed >> Cell::COUNT.ilog2(),
                });
            }
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::Generate;
                    let cell = self.tt_move;
                    if search.board.is_empty(cell)
                        && defences.is_none_or(|cells| cells.contains(cell))
                    {
                        return Some(Move { cell, surprise: 0 });
                    }
                }
                Stage::Generate => self.generate(search, defences, Stage::Likely),
                Stage::Likely if all_lose => self.generate(search, defences, Stage::Unlikely),
                Stage::Unlikely if all_lose && defences.is_none() => {
                    self.stage = Stage::Far;
                    let mut cells = search
                        .board
                        .empty_cells()
                        .without(&self.near(&search.board));
                    cells.remove(self.tt_move);
                    search
                        .moves
                        .extend(cells.iter().map(|cell| pack(cell, MAX_SURPRISE)));
                }
                Stage::Likely | Stage::Unlikely | Stage::Far => return None,
            }
        }
    }

    /// The cells that the policy rates.
    #[inline]
    fn near(&self, board: &Board) -> CellSet {
        match self.detail {
            Detail::Quick => board.close_candidates(),
            Detail::Full => board.candidates(),
        }
    }

    /// The cell where the opponent refuted our last try is worth taking ourselves.
    #[inline]
    fn promote_refutation(&mut self, search: &mut Search) {
        let refutation = search.stack[search.ply() + 1].killer;
        if refutation != self.refutation && search.moves.len() > self.start {
            self.refutation = refutation;
            let bonus = search.params.refutation_bonus * Cell::COUNT as i32;
            for packed in &mut search.moves[self.start..] {
                *packed -= bonus * i32::from(*packed as usize % Cell::COUNT == refutation.index());
            }
        }
    }

    /// Rates the moves near the stones by policy and history, and lists those of this stage.
    fn generate(&mut self, search: &mut Search, defences: Option<&CellSet>, stage: Stage) {
        self.stage = stage;
        search.net_work += policy_work(search.evaluator, self.detail);
        let killer = search.stack[search.ply()].killer;
        let (board, rated) = (&search.board, &mut search.rated);
        let cells = defences.copied().unwrap_or_else(|| self.near(board));
        let top = search.evaluator.policy(board, &cells, self.detail, rated);
        let listed = keep(rated, |logit| {
            (top - logit <= self.policy_window) == (stage == Stage::Likely)
        });
        // The likely moves hold nearly all of the chance, and the others need only an order.
        let total = if stage == Stage::Likely {
            log_sum_exp(listed, top)
        } else {
            top
        };
        let bonus = search.history.bonuses(board, &search.params, killer);
        let others = listed.iter().filter(|rated| rated.cell != self.tt_move);
        (search.moves)
            .extend(others.map(|rated| pack(rated.cell, total - rated.logit - bonus(rated.cell))));
    }

    /// Drops the moves that were not handed out.
    pub fn finish(self, search: &mut Search) {
        search.moves.truncate(self.start);
    }
}

/// One integer that orders by surprise, with the cell in its low bits.
#[inline]
fn pack(cell: Cell, surprise: i32) -> i32 {
    surprise.min(MAX_SURPRISE) * Cell::COUNT as i32 + cell.index() as i32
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
fn log_sum_exp(moves: &[Rated], top: i32) -> i32 {
    const ONE: u32 = 16;
    let power = |below: i32| ((512 - (below as u32 & 255)) << (ONE - 9)) >> (below >> 8).min(31);
    top + log2(moves.iter().map(|rated| power(top - rated.logit)).sum()) - 256 * ONE as i32
}

impl Search<'_> {
    /// The winning move, if one is known, then these cells in the order that a node would try them.
    pub fn root_moves(&mut self, mut cells: CellSet, winning_move: Option<Cell>) -> Vec<Move> {
        let tt_entry = self.shared.table.probe(self.board.hash(), 0);
        let first = (winning_move.or(tt_entry.map(|entry| entry.best))).unwrap_or(Cell::NONE);
        cells.extend(winning_move);
        let mut picker = MovePicker::new(self, first, MAX_SURPRISE, Detail::Full);
        let mut moves: Vec<_> =
            std::iter::from_fn(|| picker.next(self, Some(&cells), true)).collect();
        // The policy has never seen a position that the patterns decide. There is a choice in one
        // only for several lines, or if the patterns' own move is barred.
        let board = &self.board;
        if board.quick_win().is_some() {
            let others = &mut moves[usize::from(winning_move.is_some())..];
            others.sort_by_key(|item| Reverse(board.threat(item.cell, board.to_move())));
            others.iter_mut().for_each(|item| item.surprise = 0);
        }
        moves
    }
}
