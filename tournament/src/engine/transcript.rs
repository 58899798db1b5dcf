//! The protocol log of one game.

use std::{fmt::Write, time::Instant};

/// Beyond this many bytes the older half goes, since a fault is explained by the last lines.
const LIMIT: usize = 16 << 20;

pub struct Transcript {
    started: Instant,
    text: String,
}

impl Transcript {
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            text: String::new(),
        }
    }

    /// `mark` is `<` for a line to the engine, `>` for one from it, `!` for its standard error and
    /// `=` for the verdict.
    pub fn add(&mut self, engine: &str, mark: char, line: &str) {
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
        let _ = writeln!(
            self.text,
            "{:>7} {engine} {mark} {line}",
            self.started.elapsed().as_millis()
        );
    }

    pub fn add_lines(&mut self, engine: &str, mark: char, lines: &str) {
        lines.lines().for_each(|line| self.add(engine, mark, line));
    }

    pub fn into_text(self) -> String {
        self.text
    }
}
