//! Proofs of forced wins for the side to move.
//!
//! ```
//! use amoba::solve::{Verdict, by_fours, by_threats};
//! use amoba::{Control, Position, Rule, Size};
//!
//! let moves = ["h8", "a1", "i8", "a3", "j9", "a15", "j10", "o1"].map(|name| name.parse().unwrap());
//! let position = Position::from_moves(Rule::Freestyle, Size::default(), moves)?;
//! assert_eq!(by_fours(&position, &Control::default()), Verdict::NoWin);
//! assert!(matches!(by_threats(&position, &Control::default()), Verdict::Win { .. }));
//! # anyhow::Ok(())
//! ```

use crate::game::{Board, Cell, Point, Position};
use crate::search::Control;
use crate::solver::vcf::{self, Vcf};
use crate::solver::{Budget, Spent, vct};

/// How many positions pass between looks at the clock.
const POLL_INTERVAL: u64 = 256;

/// What a solver found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A proven win.
    #[non_exhaustive]
    Win {
        /// One line of it. The moves alternate, the winner's first. The last one is the five, or in
        /// renju a white four that black is forbidden to block.
        line: Vec<Point>,
        /// Whether [`by_fours`] has ruled out every win with fewer fours.
        is_shortest: bool,
    },
    /// There is no win of this kind.
    NoWin,
    /// The search was stopped, or ran out of time or nodes.
    Unknown,
}

/// Finds the win by continuous fours (VCF) that takes the fewest of them.
///
/// The search ends when `control` is stopped or its move clock runs out. If it has found a win by
/// then, it gives the shortest so far.
pub fn by_fours(position: &Position, control: &Control) -> Verdict {
    by_fours_within(position, u64::MAX, control)
}

/// Like [`by_fours`], but it also ends after entering this many positions.
pub fn by_fours_within(position: &Position, nodes: u64, control: &Control) -> Verdict {
    judge(position, nodes, control, true, |board, budget| {
        Vcf::new(budget).shortest(board)
    })
}

/// Finds a win by continuous threats (VCT), not always the shortest.
///
/// [`Verdict::NoWin`] rules out every win by threes and fours. The search ends when `control` is
/// stopped or its move clock runs out.
pub fn by_threats(position: &Position, control: &Control) -> Verdict {
    by_threats_within(position, u64::MAX, control)
}

/// Like [`by_threats`], but it also ends after entering this many positions.
pub fn by_threats_within(position: &Position, nodes: u64, control: &Control) -> Verdict {
    judge(position, nodes, control, false, vct::find)
}

fn judge(
    position: &Position,
    nodes: u64,
    control: &Control,
    seeks_shortest: bool,
    solver: impl FnOnce(&mut Board, Budget) -> Result<Option<Vec<Cell>>, Spent>,
) -> Verdict {
    let is_over = || {
        let turn = control.clock().turn;
        control.is_stopped() || turn.is_some_and(|turn| control.elapsed() >= turn)
    };
    let (mut board, mut positions, mut ran_out) = (Board::new(position), 0u64, false);
    let mut budget = || {
        positions += 1;
        ran_out |= positions > nodes || (positions.is_multiple_of(POLL_INTERVAL) && is_over());
        !ran_out
    };
    match solver(&mut board, &mut budget) {
        Ok(Some(mut line)) => {
            vcf::finish(&mut board, &mut line);
            Verdict::Win {
                line: line.into_iter().map(Cell::point).collect(),
                is_shortest: seeks_shortest && !ran_out,
            }
        }
        Ok(None) => Verdict::NoWin,
        Err(Spent) => Verdict::Unknown,
    }
}
