//! The user's two ratings, and the level and the puzzles that suit them. The scale is Amoba's own.
//!
//! No rating is stored. Each is worked out from a [`Log`] of events that never change, so the logs
//! of two tabs or two devices add up to the same ratings in any order.

mod games;
mod history;
mod log;
mod puzzles;
#[cfg(test)]
mod tests;

pub use games::Standing;
pub use history::{History, Rating, Step};
pub use log::{Event, Log, Outcome};
