//! SGF, as five-in-a-row programs write it.
//!
//! A point is x then y, with `a` as 0. A move's time leads its comment, as `120ms`, which is
//! where c-gomoku-cli keeps it.

mod read;
mod tokens;
mod write;

pub(crate) use read::declared_charset;
pub use read::parse;
pub use write::write;
