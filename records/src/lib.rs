//! Readers and writers for five-in-a-row game records.
//!
//! It serves Amoba's own programs, and any release may change any of it.
//!
//! This crate knows syntax only. It refuses a move that is off the board or on a stone, but it
//! cannot tell a five or a foul, so a referee built on it shares no rules with the engine.
//!
//! ```
//! use amoba_records::{Record, pos, sgf};
//!
//! let mut record = Record::from_points(pos::parse("h8i9")?);
//! record.set_comment(record.end(), "indirect");
//! assert!(sgf::write(&record).ends_with(";B[hh];W[ig]C[indirect])\n"));
//! # anyhow::Ok(())
//! ```

#![doc(hidden)]

mod board;
mod collection;
mod destination;
mod diagram;
mod encoding;
mod error;
mod file;
mod format;
pub mod json;
mod limits;
mod list;
mod loss;
pub mod openings;
pub mod pos;
pub mod psq;
mod record;
mod renlib;
mod rif;
mod sequence;
pub mod sgf;
mod syntax;
mod text;
mod wdl;
mod yixin;

use amoba::{Color, Point};
pub use board::{MAX_SIDE, Size, turn_by_count};
pub use collection::{Collection, Notice};
pub use destination::{Destination, set_aside, write_atomically};
pub use encoding::{Encoding, decode};
pub use error::{Cause, Error, Expected, Foreign, Place};
pub use file::{open, open_argument, open_file, parse, parse_text, read, read_capped};
pub use format::Format;
pub use list::link::{is_own as is_own_link, parse_own as parse_own_link, trim as trim_link};
pub use loss::Loss;
pub use record::{Info, Line, Mark, Move, NodeId, Origin, Outcome, Record, is_named};
pub use syntax::is_game_file;
pub use wdl::Wdl;
