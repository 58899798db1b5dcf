//! Before the search: the moves worth searching at the root, and the forced-four (VCF) check.

use std::sync::atomic::Ordering::Relaxed;

use super::worker::Search;
use super::{Limits, Report, Score, Variation};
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

/// The answer for a win by fours, or for one that the patterns prove.
pub fn forced_win(search: &mut Search) -> Option<Report> {
    let limits = search.shared.limits;
    let (plies, line) = match search.board.quick_win() {
        _ if limits.lines > 1 => return None,
        Some(win) if win.plies <= 3 => (win.plies.into(), vec![win.cell]),
        slower => match win_by_fours(search) {
            Some(line) => (line.len() as u32 + 2, line),
            None => slower.map(|win| (win.plies.into(), vec![win.cell]))?,
        },
    };
    let moves: Vec<_> = line.into_iter().map(Cell::point).collect();
    (!limits.barred.contains(&moves[0])).then(|| Report {
        depth: 1,
        max_ply: plies,
        nodes: search.total_nodes(),
        elapsed: search.shared.control.elapsed(),
        lines: vec![Variation {
            score: Score::Win(plies),
            moves,
        }],
        root_nodes: Vec::new(),
    })
}

fn win_by_fours(search: &mut Search) -> Option<Vec<Cell>> {
    let (shared, mut positions) = (search.shared, 0);
    vcf::find(&mut search.board, &mut || {
        positions += 1;
        shared.nodes.fetch_add(1, Relaxed);
        positions <= VCF_POSITIONS.0
            || (positions <= VCF_POSITIONS.1 && !shared.has_spent(VCF_PARTS))
    })
}
