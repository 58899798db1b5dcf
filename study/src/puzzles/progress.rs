//! Which puzzles have been solved.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::json;

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    solved: BTreeSet<String>,
}

impl Progress {
    pub fn parse(bytes: &[u8]) -> Result<Progress> {
        json::parse(bytes, VERSION)
    }

    pub fn write(&self) -> Result<String> {
        json::write(self, VERSION)
    }

    pub fn has(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id())
    }

    pub fn add(&mut self, puzzle: &Puzzle) {
        self.solved.insert(puzzle.id());
    }

    /// Takes in what was solved elsewhere.
    pub fn merge(&mut self, other: Progress) {
        self.solved.extend(other.solved);
    }
}
