//! Amoba: a five-in-a-row engine for gomoku, renju and caro.
//!
//! A [`Position`] holds a game, an [`Engine`] chooses its moves, and [`solve`] proves forced wins.
//!
//! ```
//! use amoba::{Control, Engine, Limits, Position, Rule, Size};
//!
//! let mut position = Position::new(Rule::Freestyle, Size::square(9)?);
//! let (mut engine, mut limits) = (Engine::new(), Limits::default());
//! limits.nodes = Some(1_000);
//! while !position.is_full() {
//!     let report = engine.search(&position, &limits, &Control::default(), |_| {})?;
//!     position.play(report.best_move())?;
//!     if position.winning_line(report.best_move()).is_some() {
//!         println!("{} wins", !position.to_move());
//!         break;
//!     }
//! }
//! # anyhow::Ok(())
//! ```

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
        Eval, Evaluator, POINTS_PER_LOGIT, Role, Simd, WIDTH, file as net_file, linear, nearness,
        net, tempo,
    };
    pub use crate::game::{Board, Cell, LineKey, Pattern, Spot};
    pub use crate::protocol::{COMMAND_HELP, Settings, default_threads, serve};
    pub use crate::rng::Rng;
    pub use crate::search::{MAX_THREADS, Params};
    pub use crate::strategy::Variety;
}
