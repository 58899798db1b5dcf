//! The puzzle file.

use std::path::Path;

use amoba::Size;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::proof;
use super::puzzle::{Puzzle, parse_rule};
use crate::game::Game;
use crate::notation::{parse_moves, pos_string};
use crate::store::{self, Versioned};

#[derive(Serialize, Deserialize)]
struct File {
    puzzles: Vec<Entry>,
}

impl Versioned for File {
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
struct Entry {
    rule: String,
    position: String,
    solution: String,
}

impl Entry {
    fn puzzle(&self) -> Result<Puzzle> {
        let moves = parse_moves(&self.position)?;
        Ok(Puzzle {
            start: Game::from_moves(parse_rule(&self.rule)?, Size::default(), &moves)?,
            solution: parse_moves(&self.solution)?,
        })
    }
}

/// The tests prove these, so starting up need not.
pub fn built_in() -> Result<Vec<Puzzle>> {
    let file: File = store::from_json(include_bytes!("../../puzzles.json"))?;
    file.puzzles.iter().map(Entry::puzzle).collect()
}

/// Reads a file of puzzles, and checks every solution.
pub fn read(path: &Path) -> Result<Vec<Puzzle>> {
    let file: File = store::read(path, Ok)?;
    let proved = |(number, entry): (usize, &Entry)| {
        let puzzle = entry
            .puzzle()
            .and_then(|puzzle| proof::check(&puzzle).map(|()| puzzle));
        puzzle.with_context(|| format!("{}: puzzle {number}", path.display()))
    };
    (1..).zip(&file.puzzles).map(proved).collect()
}

pub fn write(path: &Path, puzzles: &[Puzzle]) -> Result<()> {
    let entry = |puzzle: &Puzzle| Entry {
        rule: puzzle.rule().to_string(),
        position: pos_string(&puzzle.start.moves()),
        solution: pos_string(&puzzle.solution),
    };
    let puzzles = puzzles.iter().map(entry).collect();
    store::write(path, &File { puzzles })
}
