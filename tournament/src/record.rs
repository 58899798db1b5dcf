//! One game as it stands in `games.jsonl`.

use std::fmt;

use amoba::{Color, Score};
use amoba_records::Outcome;
use serde::{Deserialize, Serialize};

use crate::referee::{Rule, mover_of};

/// The version of `games.jsonl` and `settings.json`.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// The place in the schedule, from 1. Games 1 and 2 share an opening, and so on.
    pub game: u64,
    pub black: String,
    pub white: String,
    pub result: Outcome,
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    pub rule: Rule,
    pub size: u8,
    /// A pos string, the opening included.
    pub moves: String,
    pub opening_stones: usize,
    /// One entry a stone, like `scores`.
    pub times_ms: Vec<u64>,
    /// A forced result has 0 plies if the engine does not say how many.
    pub scores: Vec<Option<Score>>,
    /// One entry a stone, like `nodes`, or none at all if neither engine told any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depths: Vec<Option<u32>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swap2: Option<Swap2>,
    /// The faults that the engines owned up to, and played on from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub internal_errors: Vec<InternalError>,
    /// Unix time in seconds.
    pub finished_at: u64,
}

impl Record {
    pub fn name(&self, color: Color) -> &str {
        match color {
            Color::Black => &self.black,
            Color::White => &self.white,
        }
    }

    /// The indices of the stones that `color` chose after the opening.
    pub fn moves_by(&self, color: Color) -> impl Iterator<Item = usize> {
        (self.opening_stones..self.times_ms.len()).filter(move |&index| mover_of(index) == color)
    }

    /// Whether `color` announced a forced win, and play then refuted it.
    pub fn has_false_claim(&self, color: Color) -> bool {
        self.result.winner() != Some(color)
            && matches!(self.reason, Reason::Five | Reason::Foul | Reason::FullBoard)
            && self
                .moves_by(color)
                .any(|index| matches!(self.scores.get(index), Some(Some(Score::Win(_)))))
    }

    /// The reason, with its detail if there is one.
    pub fn explanation(&self) -> String {
        match &self.detail {
            Some(detail) => format!("{}: {detail}", self.reason),
            None => self.reason.to_string(),
        }
    }
}

/// An engine's first `MESSAGE internal error:` of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InternalError {
    pub engine: String,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swap2 {
    /// The engine that placed the first three stones.
    pub opener: String,
    pub choices: Vec<Swap2Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Swap2Choice {
    Black,
    White,
    AddTwo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Five,
    Foul,
    FullBoard,
    MoveLimit,
    ProvedWin,
    Resignation,
    AgreedDraw,
    Crash,
    Time,
    IllegalMove,
    Junk,
    Flood,
    Memory,
}

impl Reason {
    /// A renju foul is no forfeit: forcing one is a way to win.
    pub fn is_forfeit(self) -> bool {
        matches!(
            self,
            Self::Crash | Self::Time | Self::IllegalMove | Self::Junk | Self::Flood | Self::Memory
        )
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
