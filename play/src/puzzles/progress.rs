//! Which puzzles have been solved.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::store::{Store, Versioned};

const FILE: &str = "progress.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    solved: BTreeSet<String>,
}

impl Versioned for Progress {
    const VERSION: u32 = 1;
}

impl Progress {
    pub fn load(store: &Store) -> Result<Progress> {
        Ok(store.load(FILE, Ok)?.unwrap_or_default())
    }

    pub fn has(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id())
    }

    /// Saves it along with whatever has been solved in another window meanwhile.
    pub fn add(&mut self, puzzle: &Puzzle, store: &Store) -> Result<()> {
        self.solved.insert(puzzle.id());
        self.solved.extend(Progress::load(store)?.solved);
        store.save(FILE, self)
    }
}
