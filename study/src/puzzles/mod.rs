//! Puzzles: wins by fours, wins by threats, and only defences.

mod attempt;
pub(crate) mod counting;
pub mod file;
mod judge;
mod mine;
mod progress;
mod proof;
mod puzzle;
mod sitting;
#[cfg(test)]
mod tests;
mod words;

pub use attempt::{Attempt, Refutation, Stage};
pub use counting::{after, ends_in_trap, is_trapped};
pub use judge::{Answer, Question};
pub use mine::Miner;
pub(crate) use mine::find;
pub(crate) use progress::is_forgotten;
pub use progress::{FORGETTING_MINUTES, Progress};
pub use puzzle::{Grade, Kind, Puzzle, RULES, parse_rule};
pub use sitting::{Sitting, Tally};
