//! Progress on standard error: a bar on a terminal, and a plain line now and then elsewhere.
//!
//! It serves Amoba's own programs, and any release may change any of it.

#![doc(hidden)]

use std::{
    fmt::Display,
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const BAR_INTERVAL: Duration = Duration::from_millis(100);
const LINE_INTERVAL: Duration = Duration::from_secs(5);

/// The bar goes when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    total: u64,
    done_before: u64,
    started: Instant,
    shown: Option<Instant>,
    line_interval: Option<Duration>,
    may_end_early: bool,
}

impl Progress {
    /// `done` is what an earlier run left. Off a terminal, the first step and the last each get a
    /// line, and so does one every five seconds.
    pub fn new(unit: &'static str, done: u64, total: u64) -> Self {
        let style =
            ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is sound");
        let bar = ProgressBar::new(total)
            .with_style(style)
            .with_position(done);
        bar.set_message(format!("{done}/{total} {unit}"));
        Self {
            bar,
            unit,
            total,
            done_before: done,
            started: Instant::now(),
            shown: None,
            line_interval: None,
            may_end_early: false,
        }
    }

    /// Off a terminal, gives a line only after `interval` without one. `Duration::MAX` gives none.
    pub fn lines_every(mut self, interval: Duration) -> Self {
        self.line_interval = Some(interval);
        self
    }

    /// For work whose total is only a cap, so that the time left cannot be told from it.
    pub fn may_end_early(mut self, may: bool) -> Self {
        self.may_end_early = may;
        self
    }

    pub fn reach(&mut self, done: u64) {
        self.advance(done, String::new);
    }

    /// As [`Self::reach`], with some words after the count. `status` is called only if they will be shown.
    pub fn advance(&mut self, done: u64, status: impl FnOnce() -> String) {
        if !self.is_due(done) {
            return;
        }
        let line = self.line(done, self.started.elapsed(), &status());
        if self.bar.is_hidden() {
            say(&line);
        } else {
            self.bar.set_position(done);
            self.bar.set_message(line);
        }
        self.shown = Some(Instant::now());
    }

    /// Shows a line that stays.
    pub fn note(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }

    fn is_due(&self, done: u64) -> bool {
        let interval = match (self.bar.is_hidden(), self.line_interval) {
            (true, Some(chosen)) => return self.shown.unwrap_or(self.started).elapsed() >= chosen,
            (true, None) => LINE_INTERVAL,
            (false, _) => BAR_INTERVAL,
        };
        done >= self.total || self.shown.is_none_or(|shown| shown.elapsed() >= interval)
    }

    fn line(&self, done: u64, elapsed: Duration, status: &str) -> String {
        let mut line = format!("{done}/{} {}", self.total, self.unit);
        if !self.may_end_early && done > self.done_before {
            let pace = elapsed.as_secs_f64() / (done - self.done_before) as f64;
            let seconds = pace * self.total.saturating_sub(done) as f64;
            let left = Duration::from_secs_f64(seconds.min(u32::MAX.into()));
            line += &format!(", {:#} left", HumanDuration(left));
        }
        if !status.is_empty() {
            line += &format!(": {status}");
        }
        line
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Unlike `eprintln!`, does not end hours of work because a log's pipe or disk has failed.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes results to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: impl Display) -> io::Result<()> {
    match io::stdout().write_all(text.to_string().as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn the_time_left_comes_from_this_runs_pace() {
        let resumed = Progress::new("games", 50, 100);
        assert_eq!(resumed.line(60, MINUTE, ""), "60/100 games, 4m left");
        assert_eq!(resumed.line(50, MINUTE, "a leads"), "50/100 games: a leads");
    }

    #[test]
    fn a_cap_gives_no_time_left() {
        let test = Progress::new("games", 0, 20_000).may_end_early(true);
        assert_eq!(test.line(9, MINUTE, "LLR 1"), "9/20000 games: LLR 1");
    }

    #[test]
    fn a_chosen_interval_holds_for_the_last_step_too() {
        let mut progress = Progress::new("moves", 0, 2);
        progress.bar = ProgressBar::hidden();
        assert!(progress.is_due(2));
        assert!(!progress.lines_every(Duration::MAX).is_due(2));
    }
}
