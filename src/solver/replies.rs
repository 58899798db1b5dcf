//! The moves that could answer a threat to win by fours.
//!
//! The set errs on the large side: after any move outside it, the same fours still win.

use super::Spent;
use super::vcf::{Vcf, count_fours};
use crate::game::{Board, Cell, CellSet, Color, Line, Threat};

/// The replies to a threat of at most this many fours, or `None` if the opponent has no such threat.
/// Fouls may be among them. The side to move must not be facing a four.
pub fn to_threat(vcf: &mut Vcf, board: &mut Board, fours: u8) -> Result<Option<CellSet>, Spent> {
    if let Some(cells) = board.defences() {
        return Ok(Some(cells));
    }
    let mut cells = CellSet::default();
    board.pass();
    let is_threat = mark_win(vcf, board, fours, &mut cells);
    board.pass();
    Ok(is_threat?.then_some(cells))
}

/// Follows the mover's win by fours, if it has one, and marks where an enemy stone could upset it.
fn mark_win(
    vcf: &mut Vcf,
    board: &mut Board,
    fours: u8,
    cells: &mut CellSet,
) -> Result<bool, Spent> {
    let Some(mut line) = vcf.within(board, fours)? else {
        return Ok(false);
    };
    // A shorter win leaves fewer replies.
    while count_fours(&line) > 1
        && let Some(shorter) = vcf.within(board, count_fours(&line) - 1)?
    {
        line = shorter;
    }
    let (us, four) = (board.to_move(), line[0]);
    cells.insert(four);
    // With a stone on one of these, the parries so far would have made a four.
    let counters = board.urgent_cells(!us).iter();
    cells.extend(counters.filter(|&cell| board.threat(cell, !us) >= Threat::Foul));
    if board.rule().is_caro() {
        // Any stone in line may spoil the four or give it another parry.
        for direction in (0..4).filter(|&direction| board.line(four, direction, us) >= Line::Four) {
            cells.extend(board.gaps(four, direction).map(|(gap, _)| gap));
        }
    }
    if board.threat(four, us) == Threat::RiskyFour {
        mark_foul_changers(board, four, Color::White, cells);
    }
    board.make(four);
    let marked = mark_parries(vcf, board, count_fours(&line) - 1, cells);
    board.undo();
    marked.map(|()| true)
}

fn mark_parries(
    vcf: &mut Vcf,
    board: &mut Board,
    fours: u8,
    cells: &mut CellSet,
) -> Result<(), Spent> {
    let fives: CellSet = board.cells_with(!board.to_move(), Threat::Five).collect();
    *cells |= &fives;
    for parry in board.parries() {
        cells.insert(parry);
        board.make(parry);
        let wins = mark_win(vcf, board, fours, cells);
        board.undo();
        assert!(wins?, "a parry holds against a proven win");
    }
    if let (Some(five), 1) = (fives.iter().next(), fives.len())
        && board.is_foul(five)
    {
        mark_foul_changers(board, five, Color::Black, cells);
    }
    Ok(())
}

/// Marks where a defender's stone would change whether `cell` is a foul for black, who is to move.
/// A foul can hang on a distant stone, so every empty cell is tried.
fn mark_foul_changers(board: &mut Board, cell: Cell, defender: Color, cells: &mut CellSet) {
    let was_foul = board.is_foul(cell);
    for other in board.empty_cells().without(cells).iter() {
        board.give_turn_to(defender);
        board.make(other);
        board.give_turn_to(Color::Black);
        cells.set(other, board.is_foul(cell) != was_foul);
        board.undo();
    }
    board.give_turn_to(Color::Black);
}
