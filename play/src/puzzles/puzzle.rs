//! Puzzles, their grades and their file.

use std::path::Path;

use amoba::{Point, Rule, Size};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::proof;
use crate::game::Game;
use crate::notation::{parse_moves, pos_string};
use crate::store::{self, Versioned};

/// Under these a four has one answer at most.
pub const RULES: [Rule; 2] = [Rule::Freestyle, Rule::Standard];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Grade {
    /// Three moves
    Easy,
    /// Four or five moves
    Medium,
    /// Six or seven moves
    Hard,
    /// Eight moves or more
    Expert,
}

impl Grade {
    pub const ALL: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Grade::Easy => "Easy",
            Grade::Medium => "Medium",
            Grade::Hard => "Hard",
            Grade::Expert => "Expert",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub start: Game,
    /// A shortest win: both sides' moves, up to the five.
    pub solution: Vec<Point>,
}

impl Puzzle {
    pub fn rule(&self) -> Rule {
        self.start.position().rule()
    }

    /// The winner's moves, the five included.
    pub fn length(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    pub fn grade(&self) -> Grade {
        match self.length() {
            ..=3 => Grade::Easy,
            4..=5 => Grade::Medium,
            6..=7 => Grade::Hard,
            _ => Grade::Expert,
        }
    }

    /// Names the puzzle wherever it stands in whichever file.
    pub fn id(&self) -> String {
        format!("{} {}", self.rule(), pos_string(&self.start.moves()))
    }
}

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

pub fn parse_rule(text: &str) -> Result<Rule> {
    let rule = text.parse()?;
    ensure!(
        RULES.contains(&rule),
        "puzzles are for the rules freestyle and standard"
    );
    Ok(rule)
}

/// The tests prove these, so starting up need not.
pub fn built_in() -> Result<Vec<Puzzle>> {
    let file: File = store::from_json(include_str!("../../puzzles.json"))?;
    file.puzzles.iter().map(Entry::puzzle).collect()
}

/// Reads a file of puzzles, and checks every solution.
pub fn read(path: &Path) -> Result<Vec<Puzzle>> {
    let file: File = store::read(path)?;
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
