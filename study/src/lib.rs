//! What Amoba's front ends share: a game with its variations, a table to play it at, the review and the puzzles.
//!
//! It serves Amoba's own programs, and any release may change any of it.
//!
//! It has no screen, disk, thread or timer of its own, so it runs in a browser too. Files come and
//! go as bytes, and long work comes in steps that the caller may run wherever it likes.
//!
//! ```
//! use amoba::{Engine, Rule};
//! use amoba_study::review::Review;
//! use amoba_study::{Effort, Game};
//!
//! let record = amoba_records::parse_text("e8 d8 f8 a1 g8 a2 h8 a3 o15 a4 o14 a5")?.remove(0);
//! let mut review = Review::new(&Game::open(record, None, Rule::Freestyle)?, Some(9))?;
//! for judgement in review.analysis(Engine::new(), Effort::Nodes(1_000)) {
//!     review.add(judgement?);
//! }
//! assert!(review.remarks().iter().any(|remark| remark.is_missed_win()));
//! # anyhow::Ok(())
//! ```

#![doc(hidden)]

mod analysis_board;
pub mod course;
pub mod defence;
mod effort;
pub mod friend;
mod game;
pub mod hint;
pub mod json;
pub mod notation;
mod play_out;
pub mod puzzles;
pub mod rating;
pub mod review;
pub mod shapes;
pub mod solve;
pub mod stretch;
pub mod sweep;
pub mod symmetry;
pub mod table;

pub use analysis_board::AnalysisBoard;
pub use effort::{Effort, Line, check_search};
pub use game::{Details, Game, Overrun, Step, Turn, record};
pub use play_out::Walk;
