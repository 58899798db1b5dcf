//! Puzzles and their grades.

use amoba::{Point, Rule};
use anyhow::{Result, ensure};

use crate::game::Game;
use crate::notation::pos_string;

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

pub fn parse_rule(text: &str) -> Result<Rule> {
    let rule = text.parse()?;
    ensure!(
        RULES.contains(&rule),
        "puzzles are for the rules freestyle and standard"
    );
    Ok(rule)
}
