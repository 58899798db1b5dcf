//! Before the search: the moves worth searching at the root, and the wins that are already known,
//! from the forced-four (VCF) check or from the move before.

use std::sync::atomic::Ordering::Relaxed;

use super::table::{Bound, Entry};
use super::value::{WIN, is_win, win_in};
use super::worker::Search;
use super::{Limits, Report, Score, Variation};
use crate::eval::Eval;
use crate::game::{Board, Cell, CellSet, Threat};
use crate::solver::vcf;

/// The forced-four check gets one part in this many of a move's time or nodes.
const VCF_PARTS: u32 = 8;
/// It always gets this many positions, and never more than the second number.
const VCF_POSITIONS: (u64, u64) = (64, 100_000);

/// The moves to choose among. It is empty only on a full board.
pub fn root_cells(board: &Board, limits: &Limits) -> CellSet {
    let empty = board.empty_cells();
    let legal: CellSet = empty.iter().filter(|&cell| !board.is_foul(cell)).collect();
    let on_board = limits
        .barred
        .iter()
        .filter(|&&point| board.size().contains(point));
    let allowed = legal.without(&on_board.copied().map(Cell::at).collect());
    let urgent: CellSet = match board.quick_win() {
        _ if limits.lines > 1 => CellSet::default(),
        Some(win) if allowed.contains(win.cell) => CellSet::from_iter([win.cell]),
        Some(_) => CellSet::default(),
        None if board.faces_four() => match board.parries().collect::<CellSet>() {
            // Nothing holds, but a block at least makes the opponent find the other five.
            none if none.is_empty() => board.cells_with(!board.to_move(), Threat::Five).collect(),
            parries => parries,
        },
        None => board.defences().unwrap_or_default(),
    };
    let opening = (board.ply() == 0 && limits.lines <= 1).then(|| Cell::at(board.size().center()));
    let preferred = [urgent, opening.into_iter().collect(), board.candidates()].map(|mut cells| {
        cells &= &allowed;
        cells
    });
    let mut choices = preferred.into_iter().chain([allowed, legal]);
    choices.find(|cells| !cells.is_empty()).unwrap_or(empty)
}

/// A win that is proven before the search starts.
pub struct KnownWin {
    /// The five comes within this many plies.
    pub plies: u32,
    /// Never empty. A win by fours has both sides' moves up to its last four.
    pub line: Vec<Cell>,
}

impl KnownWin {
    fn by(cell: Cell, plies: u32) -> KnownWin {
        KnownWin {
            plies,
            line: vec![cell],
        }
    }

    /// Whether it can be played with no search for a shorter win. Below five plies all wins are by
    /// fours, and a run of fours that keeps a promise had that search when it began.
    pub fn needs_no_search(&self, promised: Option<u32>) -> bool {
        let is_by_fours = self.line.len() as u32 + 2 == self.plies;
        self.plies <= 5 || (is_by_fours && promised.is_some_and(|plies| self.plies <= plies))
    }

    pub fn report(&self, search: &Search) -> Report {
        Report {
            depth: 1,
            max_ply: self.plies,
            nodes: search.total_nodes(),
            elapsed: search.shared.control.elapsed(),
            lines: vec![Variation::new(
                Score::Win(self.plies),
                self.line.iter().map(|cell| cell.point()).collect(),
            )],
            internal_error: None,
        }
    }
}

/// The shortest win that the patterns, the forced-four check or an earlier search proves.
/// `promised` is what is left of a win that the engine has announced.
pub fn known_win(search: &mut Search, promised: Option<u32>) -> Option<KnownWin> {
    let (board, shared) = (&search.board, search.shared);
    let is_allowed = |win: &KnownWin| !shared.limits.barred.contains(&win.line[0].point());
    let by_pattern = (board.quick_win()).map(|win| KnownWin::by(win.cell, win.plies.into()));
    if by_pattern.as_ref().is_some_and(|win| win.plies <= 3) {
        return by_pattern.filter(is_allowed);
    }
    let by_table = (shared.table.probe(board.hash(), 0))
        .filter(|entry| entry.is_proof() && is_win(entry.value) && board.is_empty(entry.best))
        .map(|entry| KnownWin::by(entry.best, (WIN - entry.value) as u32));
    // If there is only one move, the promised win goes through it.
    let only_parry = (board.parries().next()).filter(|_| board.parries().count() == 1);
    let by_promise = (only_parry.zip(promised)).map(|(cell, plies)| KnownWin::by(cell, plies));
    [
        win_by_fours(search, promised),
        by_pattern,
        by_table,
        by_promise,
    ]
    .into_iter()
    .flatten()
    .filter(is_allowed)
    .min_by_key(|win| win.plies)
}

fn win_by_fours(search: &mut Search, promised: Option<u32>) -> Option<KnownWin> {
    let (shared, board, mut positions) = (search.shared, &mut search.board, 0);
    let promised_fours = promised.and_then(|plies| u8::try_from(plies / 2).ok());
    let line = vcf::find(board, promised_fours, &mut || {
        positions += 1;
        shared.nodes.fetch_add(1, Relaxed);
        positions <= VCF_POSITIONS.0
            || (positions <= VCF_POSITIONS.1 && !shared.has_spent(VCF_PARTS))
    })?;
    // The table keeps the line, for a later move that has no time to find it again.
    for (made, &cell) in line.iter().enumerate() {
        if made % 2 == 0 {
            let entry = Entry {
                best: cell,
                value: win_in(line.len() - made + 2),
                eval: Eval::default(),
                depth: 0,
                bound: Bound::Lower,
                was_pv: false,
            };
            shared.table.store(board.hash(), 0, entry);
        }
        board.make(cell);
    }
    line.iter().for_each(|_| board.undo());
    let plies = line.len() as u32 + 2;
    Some(KnownWin { plies, line })
}

/// A win that the engine has announced, and owes to whoever read that.
pub struct Promise {
    /// The position after the move that came with it.
    board: Board,
    plies: u32,
}

impl Promise {
    /// What this report on `board` promises, if anything.
    pub fn of(report: &Report, mut board: Board) -> Option<Promise> {
        let Score::Win(plies @ 3..) = report.score() else {
            return None;
        };
        board.make(Cell::at(report.best_move()));
        Some(Promise { board, plies })
    }

    /// The plies that are left, if `board` follows by one reply. A manager may send the stones in
    /// any order, so the reply need not be the newest.
    pub fn plies_left(&self, board: &Board) -> Option<u32> {
        let reply = board.stones().without(self.board.stones()).iter().next()?;
        (self.board.hash_after(reply) == board.hash()).then_some(self.plies - 2)
    }
}
