//! One game of many that are reviewed: its record, and what the browser keeps of its review.

use amoba::Rule;
use amoba_records::{Record, sgf};
use amoba_study::review::Brief;
use amoba_study::{Game, json};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Judgement;

const VERSION: u32 = 1;

/// It reads SGF alone, as any other reader would bring the character sets with it.
pub fn record_of(text: &str) -> Result<Record> {
    sgf::parse(text)?.pop().context("it holds no game")
}

pub fn open_sgf(text: &str, usual: Rule) -> Result<Game> {
    Game::open(record_of(text)?, None, usual)
}

#[derive(Serialize, Deserialize)]
pub struct Reviewed {
    pub brief: Brief,
    /// The last move's comes first.
    pub judgements: Vec<Judgement>,
}

impl Reviewed {
    pub fn parse(text: &str) -> Result<Reviewed> {
        json::parse(text.as_bytes(), VERSION)
    }

    pub fn write(&self) -> Result<String> {
        json::write(self, VERSION)
    }
}
