//! The protocol log of one game.

use std::time::Instant;

use crate::record::InternalError;

/// Beyond this many bytes the older half goes, since a fault is explained by the last lines.
const LIMIT: usize = 16 << 20;
const CAUSE_CHARS: usize = 300;

pub struct Transcript {
    started: Instant,
    /// The latest millisecond and its label, which quick engines share between many lines.
    time: (u128, String),
    text: String,
    /// The first of each engine.
    pub internal_errors: Vec<InternalError>,
}

impl Transcript {
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            time: (0, label(0)),
            text: String::new(),
            internal_errors: Vec::new(),
        }
    }

    /// `mark` is `<` for a line to the engine, `>` for one from it, `!` for its standard error and
    /// `=` for the verdict.
    pub fn add(&mut self, engine: &str, mark: char, line: &str) {
        self.stamp();
        self.push(engine, mark, line);
    }

    pub fn add_lines(&mut self, engine: &str, mark: char, lines: &str) {
        self.stamp();
        lines.lines().for_each(|line| self.push(engine, mark, line));
    }

    pub fn add_internal_error(&mut self, engine: &str, cause: &str) {
        if self
            .internal_errors
            .iter()
            .all(|error| error.engine != engine)
        {
            self.internal_errors.push(InternalError {
                engine: engine.into(),
                cause: cause.chars().take(CAUSE_CHARS).collect(),
            });
        }
    }

    fn stamp(&mut self) {
        let ms = self.started.elapsed().as_millis();
        if self.time.0 != ms {
            self.time = (ms, label(ms));
        }
    }

    fn push(&mut self, engine: &str, mark: char, line: &str) {
        if self.text.len() > LIMIT {
            let middle = LIMIT / 2;
            let line_end = self.text.as_bytes()[middle..]
                .iter()
                .position(|&byte| byte == b'\n');
            self.text.replace_range(
                ..middle + line_end.unwrap_or(0),
                "(earlier lines were dropped)",
            );
        }
        self.text.extend([&self.time.1, engine, " "]);
        self.text.push(mark);
        self.text.extend([" ", line, "\n"]);
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

fn label(ms: u128) -> String {
    format!("{ms:>7} ")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_line_has_its_time_engine_and_mark() {
        let mut log = Transcript::new();
        log.started -= Duration::from_secs(1);
        log.add_lines("a", '<', "BOARD\nDONE\n");
        log.add("b", '>', "7,7");
        let text = log.into_text();
        let (times, rests): (Vec<_>, Vec<_>) = text.lines().map(|line| line.split_at(7)).unzip();
        assert_eq!(rests, [" a < BOARD", " a < DONE", " b > 7,7"]);
        assert!(
            times
                .iter()
                .all(|ms| ms.trim().parse::<u64>().unwrap() >= 1000)
        );
    }
}
