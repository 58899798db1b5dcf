//! Amoba: a five-in-a-row engine for gomoku, renju and caro.
//!
//! A [`Position`] holds a game, an [`Engine`] searches it, a [`Player`] chooses the move to play,
//! [`solve`] proves forced wins, and [`opening`] has the opening rules.
//!
//! ```
//! use amoba::{Control, Engine, Limits, Player, Position, Rule, Size};
//!
//! let mut position = Position::parse(Rule::Freestyle, Size::square(9)?, "e5f6")?;
//! let (player, mut engine, mut limits) = (Player::default(), Engine::new(), Limits::default());
//! limits.nodes = Some(1_000);
//! while position.outcome().is_none() {
//!     let report = player.choose(&mut engine, &position, &limits, &Control::default(), |_| {})?;
//!     position.play(report.best_move())?;
//! }
//! println!("{:?}", position.outcome());
//! # anyhow::Ok(())
//! ```

mod bench;
mod database;
mod eval;
mod file;
mod game;
mod memory;
mod proof;
mod protocol;
mod rng;
mod search;
pub mod solve;
mod solver;
mod strategy;

pub use eval::Model;
pub use game::{Color, Outcome, Point, Position, Rule, Size, parse_moves};
pub use search::{Clock, Control, Engine, Limits, Report, Score, Variation, suggested_threads};
pub use strategy::{Level, Player, Variety};

/// Opening rules such as swap2 and Soosõrv-8: an [`Opening`](opening::Opening) referees one, and
/// [`decide`](opening::decide) takes either seat.
pub mod opening {
    pub use crate::game::opening::{
        Action, Alternative, Opening, OpeningRule, Refusal, Seat, Step,
    };
    pub use crate::strategy::decide;
}

/// The manual's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// What Amoba's own tools need. Nothing in here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::bench::{DEPTH as BENCH_DEPTH, positions as bench_positions, run as bench};
    pub use crate::database::{
        Database, LEVEL, LZ4_MAGIC, Note, RULES as STORED_RULES, Verdict, label,
    };
    pub use crate::eval::{
        Detail, Eval, Evaluator, POINTS_PER_LOGIT, Role, Simd, WIDTH, file as net_file, linear,
        nearness, net, tempo,
    };
    pub use crate::game::{
        ALL_STONES, Board, Cell, CellSet, DIRECTIONS, FIRST_STONES, LineKey, Pattern, Spot,
        Symmetry, Threat, after, column_letter, free_points, images_of_offer, is_in_turn,
        is_same_game, moves_of, stones_by_color,
    };
    pub use crate::memory::{MAX_THREADS, has_room};
    pub use crate::protocol::{COMMAND_HELP, Settings, abbreviate, internal_error_line, serve};
    pub use crate::rng::{Rng, shuffle_by};
    pub use crate::search::{MAX_SUGGESTED_THREADS, Params, Sampler, core_count};
    pub use crate::solver::Advisor;
    pub use crate::strategy::{
        RANKED_FIFTHS, decide_from_book, is_behind_block, kept_offer, level_score, random_stone,
    };

    pub mod file {
        pub use crate::file::{
            MAX_RECORD_MIB, entries_of, has_extension, is_same_file, read_capped, read_within,
            replace, replace_by,
        };
    }

    pub mod proof {
        pub use crate::proof::*;
    }

    pub mod renlib {
        pub use crate::database::renlib::{AFTER_TITLE, Flaw, MAGIC, Reader, SIDE, write_tree};
    }
}
