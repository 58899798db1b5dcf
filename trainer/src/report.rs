//! What the trainer prints: progress to standard error, and results to standard output.

use std::time::Duration;

use amoba_progress::Progress;

const BETWEEN_LINES: Duration = Duration::from_secs(30);

pub fn progress(unit: &'static str, done: u64, total: u64) -> Progress {
    Progress::new(unit, done, total).lines_every(BETWEEN_LINES)
}

/// A failed write is no reason to drop hours of work.
pub fn result(text: &str) {
    let _ = amoba_progress::print(format_args!("{text}\n"));
}
