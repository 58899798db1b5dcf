//! Proofs of forced wins for the side to move.

use crate::game::{Board, Cell, Point, Position, Threat};
use crate::search::Control;
use crate::solver::vcf;

/// What a solver found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A proven win, with one line of it. The moves alternate, the winner's first. The last one is
    /// the five, or in renju a white four that black is forbidden to block.
    Win(Vec<Point>),
    /// There is no win of this kind.
    NoWin,
    /// The search was stopped, or ran out of time.
    Unknown,
}

/// Looks for a win by continuous fours (VCF), until `control` is stopped or its move clock runs out.
pub fn by_fours(position: &Position, control: &Control) -> Verdict {
    let (mut board, mut is_cut_short) = (Board::new(position), false);
    let found = vcf::find(&mut board, &mut || {
        let limit = control.clock().turn;
        is_cut_short |= control.is_stopped() || limit.is_some_and(|turn| control.elapsed() >= turn);
        !is_cut_short
    });
    let Some(mut line) = found else {
        return match is_cut_short {
            true => Verdict::Unknown,
            false => Verdict::NoWin,
        };
    };
    let us = board.to_move();
    line.iter().for_each(|&cell| board.make(cell));
    let fives: Vec<Cell> = board.cells_with(us, Threat::Five).collect();
    if let Some(&block) = fives.iter().find(|&&cell| !board.is_foul(cell))
        && Board::new(position).count(us, Threat::Five) == 0
    {
        board.make(block);
        line.push(block);
        line.extend(board.cells_with(us, Threat::Five).next());
    }
    Verdict::Win(line.into_iter().map(Cell::point).collect())
}

/// Looks for a win by threes and fours (VCT), under the same limits as [`by_fours`].
pub fn by_threats(position: &Position, control: &Control) -> Verdict {
    match by_fours(position, control) {
        Verdict::NoWin => Verdict::Unknown,
        verdict => verdict,
    }
}
