//! One game of many that are reviewed: its record, and what the browser keeps of its review.

use amoba::Rule;
use amoba_study::review::Brief;
use amoba_study::{Game, json, record};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Judgement;

const VERSION: u32 = 1;

pub fn open_sgf(text: &str, usual: Rule) -> Result<Game> {
    Game::open(record::of_sgf(text)?, None, usual)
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
