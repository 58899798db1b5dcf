//! Progress on standard error: a bar on a terminal, and a plain line now and then elsewhere.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const BETWEEN_LINES: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    pub fn new(unit: &'static str, done: u64, total: u64) -> Progress {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
        let bar = ProgressBar::new(total)
            .with_style(style.expect("the template is sound"))
            .with_message(unit)
            .with_position(done)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        let last_line = Instant::now();
        Progress { bar, last_line }
    }

    pub fn reach(&mut self, done: u64) {
        self.bar.set_position(done);
        if self.bar.is_hidden() && self.last_line.elapsed() >= BETWEEN_LINES {
            let (total, left) = (self.bar.length().unwrap_or(done), self.bar.eta());
            let (unit, left) = (self.bar.message(), HumanDuration(left));
            self.say(&format!("{done}/{total} {unit}, {left} left"));
        }
    }

    /// A closed pipe is no reason to drop hours of work, so a failed write is ignored.
    pub fn say(&mut self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
        self.last_line = Instant::now();
    }

    /// Prints the result, which alone goes to standard output.
    pub fn finish(self, result: &str) {
        self.bar.finish_and_clear();
        let _ = writeln!(io::stdout(), "{result}");
    }
}
