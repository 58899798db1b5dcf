//! Amoba: a five-in-a-row engine for gomoku, renju and caro.

mod bench;
mod eval;
mod game;
mod protocol;
mod rng;
mod search;
pub mod solve;
mod solver;
mod strategy;

pub use eval::Model;
pub use game::{Color, Point, Position, Rule, Size};
pub use search::{Clock, Control, Engine, Limits, Report, Score, Variation};
pub use strategy::Level;

/// What Amoba's own tools need. Nothing in here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::bench::{DEPTH as BENCH_DEPTH, positions as bench_positions, run as bench};
    pub use crate::eval::{
        Eval, Evaluator, POINTS_PER_LOGIT, Rated, Role, Simd, WIDTH, file as net_file, linear,
        nearness, net, tempo,
    };
    pub use crate::game::{
        Board, Cell, CellSet, DIRECTIONS, HALVES, Line, LineKey, Pattern, QuickWin, Spot, Threat,
    };
    pub use crate::protocol::{COMMAND_HELP, Settings, serve};
    pub use crate::rng::Rng;
    pub use crate::search::Params;
    pub use crate::strategy::Variety;
}
