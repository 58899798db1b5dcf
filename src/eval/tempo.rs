//! Which kinds of threat each side holds. Having the move is worth more than any sum of cells.

use crate::game::{Board, Threat};

const KINDS: [Threat; 4] = [
    Threat::DoubleThree,
    Threat::FourPlus,
    Threat::FourThree,
    Threat::Unstoppable,
];

/// The number of features.
pub const COUNT: usize = 1 << (2 * KINDS.len());

/// A bit for each kind, the mover's in the high half.
#[inline]
pub fn feature(board: &Board) -> usize {
    let holdings = |color| {
        KINDS.into_iter().fold(0, |bits, threat| {
            bits * 2 + usize::from(board.has(color, threat))
        })
    };
    holdings(board.to_move()) << KINDS.len() | holdings(!board.to_move())
}
