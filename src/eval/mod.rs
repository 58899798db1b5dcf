//! Judging positions and moves without a search.

mod formula;
pub mod linear;
pub mod nearness;
mod role;

pub use role::Role;

use crate::game::{Board, Cell};

/// Score points that multiply the odds of winning by e.
pub const POINTS_PER_LOGIT: i32 = 256;
/// No estimate goes beyond this, so that none is taken for a proof.
const MOST_POINTS: i32 = 6_000;

/// A move and the policy's liking for it, in 256ths of a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rated {
    pub cell: Cell,
    pub logit: i32,
}

/// The weights that an engine judges positions and moves with.
#[derive(Clone, Copy)]
pub struct Model(pub(crate) &'static [i16]);

impl Default for Model {
    fn default() -> Model {
        static WEIGHTS: std::sync::LazyLock<Vec<i16>> = std::sync::LazyLock::new(formula::weights);
        Model(&WEIGHTS)
    }
}

/// Follows one board through a search.
#[derive(Default)]
pub struct Evaluator(linear::Evaluator);

impl Evaluator {
    /// Starts over at this position. The board must not be taken back beyond it.
    pub fn start(&mut self, model: Model, board: &Board) {
        self.0.start(model.0, board);
    }

    /// Must be called whenever a stone is taken back, with the number of stones left.
    #[inline]
    pub fn retreat(&mut self, ply: usize) {
        self.0.retreat(ply);
    }

    /// The position's worth for the side to move.
    pub fn value(&mut self, board: &Board) -> i32 {
        self.0.value(board).clamp(-MOST_POINTS, MOST_POINTS)
    }

    /// Fills in each move's logit.
    pub fn policy(&mut self, board: &Board, moves: &mut [Rated]) {
        self.0.policy(board, moves);
    }
}
