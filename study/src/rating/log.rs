//! What has happened in rated games and puzzles, and how it is stored.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::json;
use crate::table::{Human, Level};

const VERSION: u32 = 1;
/// Glicko-2 has no answer for a result that it takes to be impossible.
const HIGHEST_OPPONENT: u16 = 4000;

/// For the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Event {
    /// In milliseconds since 1970, as is every `now` in this module.
    pub(super) time: u64,
    /// The game's or the puzzle's.
    pub(super) id: String,
    /// The level's or the puzzle's rating at the time, so that a new release rewrites no history.
    pub(super) opponent: u16,
    #[serde(flatten)]
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Kind {
    /// With no outcome, the user's first move.
    Game {
        level: Level,
        /// Before any swap.
        side: Human,
        outcome: Option<Outcome>,
    },
    Puzzle {
        solved: bool,
        /// Whether the user had not tried it before.
        first: bool,
    },
}

impl Event {
    pub fn parse(bytes: &[u8]) -> Result<Event> {
        let event: Event = json::parse(bytes, VERSION)?;
        ensure!(
            event.opponent <= HIGHEST_OPPONENT,
            "no opponent has the rating {}",
            event.opponent
        );
        Ok(event)
    }

    pub fn write(&self) -> Result<String> {
        json::write(self, VERSION)
    }
}

/// In the order of time.
#[derive(Default)]
pub struct Log(pub(super) BTreeSet<Event>);

impl Log {
    /// One that is there already changes nothing.
    pub fn add(&mut self, event: Event) {
        self.0.insert(event);
    }

    pub(super) fn added(&mut self, event: Event) -> Event {
        self.add(event.clone());
        event
    }

    pub(super) fn about(&self, id: &str) -> impl Iterator<Item = &Event> {
        self.0.iter().filter(move |event| event.id == id)
    }
}
