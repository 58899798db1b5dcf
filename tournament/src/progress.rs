//! Progress on standard error: a bar on a terminal, plain lines elsewhere.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const BAR_INTERVAL: Duration = Duration::from_millis(100);
const LINE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    total: u64,
    done_before: u64,
    started: Instant,
    next_update: Instant,
}

impl Progress {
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
            next_update: Instant::now(),
        }
    }

    /// `status` is called only when something will be shown.
    pub fn advance(&mut self, done: u64, status: impl FnOnce() -> String) {
        if Instant::now() < self.next_update && done < self.total {
            return;
        }
        let pace = self
            .started
            .elapsed()
            .div_f64((done - self.done_before).max(1) as f64);
        let left = HumanDuration(pace.mul_f64(self.total.saturating_sub(done) as f64));
        let line = format!(
            "{done}/{} {}, {left:#} left: {}",
            self.total,
            self.unit,
            status()
        );
        if self.bar.is_hidden() {
            self.next_update = Instant::now() + LINE_INTERVAL;
            say(&line);
        } else {
            self.next_update = Instant::now() + BAR_INTERVAL;
            self.bar.set_position(done);
            self.bar.set_message(line);
        }
    }

    /// Shows a line that stays.
    pub fn note(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Unlike `eprintln!`, does not end a tournament because its log's pipe or disk has failed.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes results to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: impl std::fmt::Display) -> io::Result<()> {
    match io::stdout().write_all(text.to_string().as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
