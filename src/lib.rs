//! Amoba: a five-in-a-row engine for gomoku, renju and caro.

mod game;
mod rng;

pub use game::{Color, Point, Position, Rule, Size};

/// What Amoba's own tools need. Nothing in here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::{
        Board, Cell, CellSet, DIRECTIONS, HALVES, Line, LineKey, Pattern, QuickWin, STAR, Spot,
        Threat,
    };
    pub use crate::rng::Rng;
}
