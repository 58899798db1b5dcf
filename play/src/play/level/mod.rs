//! The levels, and how each chooses a move.

use std::time::Duration;

use amoba::internal::Variety;
use amoba::{Control, Engine, Limits, Point, Position};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::task::full_engine;

/// Master uses all of it. The other levels reach their node limit long before.
pub const THINKING_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Beginner,
    Casual,
    Club,
    Expert,
    Master,
}

impl Level {
    pub const ALL: [Level; 5] = [
        Level::Beginner,
        Level::Casual,
        Level::Club,
        Level::Expert,
        Level::Master,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Level::Beginner => "Beginner",
            Level::Casual => "Casual",
            Level::Club => "Club",
            Level::Expert => "Expert",
            Level::Master => "Master",
        }
    }

    fn strength(self) -> amoba::Level {
        amoba::Level::new(match self {
            Level::Beginner => 0,
            Level::Casual => 25,
            Level::Club => 50,
            Level::Expert => 75,
            Level::Master => 100,
        })
    }

    pub fn engine(self) -> Engine {
        match self {
            Level::Master => full_engine(),
            _ => Engine::new(),
        }
    }

    /// `seed` decides what a weaker level overlooks, and which good opening Master plays.
    pub fn choose(
        self,
        engine: &mut Engine,
        position: &Position,
        control: &Control,
        seed: u64,
    ) -> Result<Point> {
        let limits = Limits::default();
        let variety = Variety {
            seed,
            repeatable: false,
            against_human: true,
        };
        let report = match self {
            Level::Master => variety.search(engine, position, &limits, control, |_| {})?,
            _ => self
                .strength()
                .search(engine, position, &limits, control, seed, |_| {})?,
        };
        Ok(report.best_move())
    }
}

#[cfg(test)]
mod tests;
