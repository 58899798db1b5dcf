//! Which puzzles have been solved.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::json;

/// Version 2 adds `helped`.
const VERSION: u32 = 2;
/// How long a hint or a solution keeps its puzzle from counting.
pub const FORGETTING_MINUTES: u64 = 60;

pub(crate) fn is_forgotten(age: Duration) -> bool {
    age.as_secs() >= FORGETTING_MINUTES * 60
}

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    solved: BTreeSet<String>,
    /// When help was last given with an unsolved puzzle, in seconds since 1970.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    helped: BTreeMap<String, u64>,
}

impl Progress {
    pub fn parse(bytes: &[u8]) -> Result<Progress> {
        json::parse(bytes, VERSION)
    }

    /// Writes the oldest version that can hold it.
    pub fn write(&self) -> Result<String> {
        json::write(self, if self.helped.is_empty() { 1 } else { VERSION })
    }

    pub fn has(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id())
    }

    /// Whether it was solved, or help was given with it.
    pub(crate) fn knows(&self, puzzle: &Puzzle) -> bool {
        self.has(puzzle) || self.helped.contains_key(&puzzle.id())
    }

    pub fn count<'a>(&self, puzzles: impl Iterator<Item = &'a Puzzle>) -> usize {
        puzzles.filter(|it| self.has(it)).count()
    }

    pub fn add(&mut self, puzzle: &Puzzle) {
        self.helped.remove(&puzzle.id());
        self.solved.insert(puzzle.id());
    }

    pub(super) fn note_help(&mut self, puzzle: &Puzzle, now: u64) {
        if !self.has(puzzle) {
            self.helped.insert(puzzle.id(), now);
        }
    }

    pub(super) fn is_help_fresh(&self, puzzle: &Puzzle, now: u64) -> bool {
        (self.helped.get(&puzzle.id()))
            .is_some_and(|then| !is_forgotten(Duration::from_secs(then.abs_diff(now))))
    }

    /// Takes in what was solved elsewhere.
    pub fn merge(&mut self, other: Progress) {
        self.solved.extend(other.solved);
        for (id, time) in other.helped {
            let latest = self.helped.entry(id).or_default();
            *latest = time.max(*latest);
        }
        self.helped.retain(|id, _| !self.solved.contains(id));
    }
}
