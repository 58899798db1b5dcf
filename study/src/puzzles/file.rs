//! The puzzle file's format.

use amoba::internal::is_in_turn;
use amoba::{Position, Rule, Size, parse_moves};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::puzzle::parse_rule;
use super::{Kind, Puzzle, RULES, proof};
use crate::json;
use crate::notation::pos_string;
use crate::record::sides_with_five;

/// Version 2 adds renju, `kind` and `trap`.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct File {
    puzzles: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(default, skip_serializing_if = "is_fours")]
    kind: Kind,
    rule: String,
    position: String,
    solution: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    trap: String,
}

fn is_fours(kind: &Kind) -> bool {
    *kind == Kind::Fours
}

/// An entry names no board, and gives its position as moves.
pub(super) fn can_hold(position: &Position) -> bool {
    position.size() == Size::default() && RULES.contains(&position.rule()) && is_in_turn(position)
}

impl Entry {
    fn of(puzzle: &Puzzle) -> Entry {
        Entry {
            kind: puzzle.kind,
            rule: puzzle.rule().to_string(),
            position: puzzle.pos_string(),
            solution: pos_string(&puzzle.solution),
            trap: pos_string(&puzzle.trap),
        }
    }

    fn puzzle(&self) -> Result<Puzzle> {
        let start = Position::parse(parse_rule(&self.rule)?, Size::default(), &self.position)?;
        ensure!(sides_with_five(&start) == 0, "the game is over");
        Ok(Puzzle {
            kind: self.kind,
            start,
            solution: parse_moves(&self.solution)?,
            trap: parse_moves(&self.trap)?,
        })
    }
}

pub fn built_in() -> Result<Vec<Puzzle>> {
    parse_shipped(include_bytes!("../../puzzles.json"))
}

/// The wins in one move and in two.
pub fn starters() -> Result<Vec<Puzzle>> {
    parse_shipped(include_bytes!("../../starters.json"))
}

/// For the terminal. The starters come last, so that the others keep their numbers there.
pub fn shipped() -> Result<Vec<Puzzle>> {
    Ok([built_in()?, starters()?].concat())
}

/// For the site, which brings the two files itself and knows a puzzle by its id. Newcomers start there.
pub fn starters_first(starters: &[u8], built_in: &[u8]) -> Result<Vec<Puzzle>> {
    Ok([parse_shipped(starters)?, parse_shipped(built_in)?].concat())
}

/// Reads one of our own two files. The tests prove these, so starting up need not.
fn parse_shipped(bytes: &[u8]) -> Result<Vec<Puzzle>> {
    let file: File = json::parse(bytes, VERSION)?;
    file.puzzles.iter().map(Entry::puzzle).collect()
}

/// Reads a file of puzzles, and proves every one.
pub fn parse(bytes: &[u8]) -> Result<Vec<Puzzle>> {
    let file: File = json::parse(bytes, VERSION)?;
    let proved = |(number, entry): (usize, &Entry)| {
        let puzzle = (entry.puzzle()).and_then(|puzzle| proof::check(&puzzle).map(|()| puzzle));
        puzzle.with_context(|| format!("puzzle {number}"))
    };
    (1..).zip(&file.puzzles).map(proved).collect()
}

/// Writes the oldest version that can hold these puzzles.
pub fn write(puzzles: &[Puzzle]) -> Result<String> {
    let is_new = |puzzle: &Puzzle| puzzle.kind != Kind::Fours || puzzle.rule() == Rule::Renju;
    let is_old = !puzzles.iter().any(is_new);
    let puzzles = puzzles.iter().map(Entry::of).collect();
    json::write(&File { puzzles }, if is_old { 1 } else { VERSION })
}

/// For puzzles within another format of ours. They were proved when they were made.
pub(crate) mod within {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Entry, Puzzle};

    pub fn serialize<S: Serializer>(puzzles: &[Puzzle], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(puzzles.iter().map(Entry::of))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Puzzle>, D::Error> {
        let puzzle = |entry: &Entry| match entry.puzzle().map_err(D::Error::custom)? {
            puzzle if puzzle.solution.is_empty() => {
                Err(D::Error::custom("a puzzle has no solution"))
            }
            puzzle => Ok(puzzle),
        };
        Vec::<Entry>::deserialize(from)?
            .iter()
            .map(puzzle)
            .collect()
    }
}
