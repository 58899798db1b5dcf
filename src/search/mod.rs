//! The search: alpha-beta with a policy and a value from the net, on Lazy SMP threads.
//!
//! A search passes through these files in order:
//!
//! 1. `engine` sets it up.
//! 2. `forced` narrows the root's moves, and makes the forced-four (VCF) check.
//! 3. `root` runs iterative deepening, aspiration windows and MultiPV, and when ahead its `probes`.
//! 4. `pvs` takes one node through its steps: all pruning, extensions and reductions.
//! 5. `quiescence` ends a line.
//!
//! They draw on `move_picker`, `late_moves`, `history`, `correction`, `table`, `time`, `threads`,
//! `twins` and `params`. `worker` holds one thread's state.

mod cores;
mod correction;
mod engine;
mod forced;
mod history;
mod late_moves;
mod memory;
mod move_picker;
mod params;
mod probes;
mod pvs;
mod quiescence;
mod report;
mod root;
mod sampler;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod time;
mod twins;
mod value;
mod worker;

pub use cores::count as core_count;
pub use engine::Engine;
pub use params::Params;
pub use report::{Limits, Report, Score, Variation};
pub use sampler::Sampler;
pub use threads::{MAX_SUGGESTED_THREADS, suggested_threads};
pub use time::{Clock, Control};
pub(crate) use value::MAX_DEPTH;
