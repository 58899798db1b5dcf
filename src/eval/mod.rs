//! Judging positions and moves without a search.

pub mod file;
pub mod linear;
mod model;
pub mod nearness;
pub mod net;
mod role;
mod simd;
pub mod tempo;
#[cfg(test)]
mod tests;

pub use model::Model;
pub use role::Role;
pub use simd::{Simd, WIDTH};

use self::file::Shape;
use crate::game::{Board, Cell, CellSet};

/// Score points that multiply the odds of winning by e.
pub const POINTS_PER_LOGIT: i32 = 1 << net::architecture::OUTPUT_BITS;
/// No estimate goes beyond this, so that none is taken for a proof.
pub(crate) const MOST_POINTS: i32 = 6_000;
/// The greatest logit of no moves.
const LEAST_LOGIT: i32 = i32::MIN / 2;

/// What a model makes of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Eval {
    /// Its worth for the side to move.
    pub points: i32,
    /// How far off that is likely to be, in thirds of a doubling from [`Eval::USUAL_ERROR`].
    pub doubt: i32,
}

impl Eval {
    /// In points.
    pub const USUAL_ERROR: i32 = 128;
    pub const DOUBT_PER_DOUBLING: i32 = 3;
    pub const LEAST_DOUBT: i32 = -8;
    pub const MOST_DOUBT: i32 = 7;
}

/// A move and the policy's liking for it, in 256ths of a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rated {
    pub cell: Cell,
    pub logit: i32,
}

/// How much of a net its policy uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// A move's own cell.
    Quick,
    /// Its neighbours and its windows too.
    Full,
}

/// Lists the cells with their logits, and gives the greatest.
#[inline(always)]
fn rate(cells: &CellSet, moves: &mut Vec<Rated>, mut logit_of: impl FnMut(Cell) -> i32) -> i32 {
    let mut top = LEAST_LOGIT;
    moves.resize(
        cells.len(),
        Rated {
            cell: Cell::NONE,
            logit: 0,
        },
    );
    for (rated, cell) in moves.iter_mut().zip(cells.iter()) {
        *rated = Rated {
            cell,
            logit: logit_of(cell),
        };
        top = top.max(rated.logit);
    }
    top
}

/// Follows one board through a search.
pub struct Evaluator(Kind);

enum Kind {
    Linear(linear::Evaluator),
    Network(Box<net::Evaluator>),
}

impl Evaluator {
    /// It must be started before it is asked anything.
    pub fn new(model: &Model) -> Evaluator {
        Evaluator(match model.shape {
            Shape::Linear => Kind::Linear(linear::Evaluator::new(model.weights().1)),
            Shape::Network(architecture) => {
                let weights = net::Weights {
                    architecture,
                    blocks: model.blocks,
                };
                Kind::Network(Box::new(net::Evaluator::new(weights, model.simd)))
            }
        })
    }

    /// Starts over at this position. The board must not be taken back beyond it.
    pub fn start(&mut self, board: &Board) {
        match &mut self.0 {
            Kind::Linear(linear) => linear.start(board),
            Kind::Network(net) => net.start(board),
        }
    }

    /// Must be called whenever a stone is taken back, with the number of stones left.
    #[inline]
    pub fn retreat(&mut self, ply: usize) {
        match &mut self.0 {
            Kind::Linear(linear) => linear.retreat(ply),
            Kind::Network(net) => net.retreat(ply),
        }
    }

    #[inline]
    pub fn value(&mut self, board: &Board) -> Eval {
        let Eval { points, doubt } = match &mut self.0 {
            Kind::Linear(linear) => Eval {
                points: linear.value(board),
                doubt: 0,
            },
            Kind::Network(net) => net.value(board),
        };
        Eval {
            points: points.clamp(-MOST_POINTS, MOST_POINTS),
            doubt: doubt.clamp(Eval::LEAST_DOUBT, Eval::MOST_DOUBT),
        }
    }

    /// Whether the [`Detail`] makes a difference.
    #[inline]
    pub fn has_quick_policy(&self) -> bool {
        matches!(&self.0, Kind::Network(net) if net.has_quick_policy())
    }

    /// Replaces `moves` by these cells with their logits, and gives the greatest logit.
    #[inline]
    pub fn policy(
        &mut self,
        board: &Board,
        cells: &CellSet,
        detail: Detail,
        moves: &mut Vec<Rated>,
    ) -> i32 {
        match &mut self.0 {
            Kind::Linear(linear) => linear.policy(board, cells, moves),
            Kind::Network(net) => net.policy(board, cells, detail, moves),
        }
    }
}
