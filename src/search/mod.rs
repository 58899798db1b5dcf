//! Choosing a move: forced replies, the forced-four check, then Lazy SMP within the limits.

mod agenda;
mod branch;
mod claims;
mod clock;
mod cores;
mod correction;
mod deepening;
mod engine;
mod history;
mod horizon;
mod memory;
mod moves;
mod node;
mod outlook;
mod params;
mod report;
mod root;
mod selection;
mod shortcut;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod worker;

pub use clock::{Clock, Control};
pub use engine::{Engine, MAX_THREADS, suggested_threads};
pub use params::Params;
pub use report::{Limits, Report, Score, Variation};
