//! Readers and writers for five-in-a-row game records.
//!
//! It serves Amoba's own programs, and any release may change any of it.
//!
//! This crate knows syntax only. It refuses a move that is off the board or on a stone, but it
//! cannot tell a five or a foul, so a referee built on it shares no rules with the engine.
//!
//! ```
//! use amoba_records::{Game, pos, sgf};
//!
//! let game = Game::from_points(pos::parse("h8i9")?);
//! assert_eq!(sgf::write(&game), "(;FF[4]GM[4]CA[UTF-8]SZ[15]\n;B[hh];W[ii])\n");
//! # anyhow::Ok(())
//! ```

#![doc(hidden)]

mod atomic;
mod file;
mod format;
mod game;
pub mod json;
pub mod openings;
pub mod pos;
pub mod psq;
pub mod sgf;
mod text;
mod yixin;

pub use atomic::write_atomically;
pub use file::{parse, read, save};
pub use format::Format;
pub use game::{Game, Move, Outcome, Point, Size};
pub use text::decode;
