//! A game in play for the browser to keep: its tree as SGF, and its state and its clock as JSON.

use amoba_study::json;
use amoba_study::table::{self, Clock, Human, Level, Needs, Setup, State};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Table, seeded};
use crate::Fallible;
use crate::page::tree::{self, Place};

/// Version 2 adds Oracle and its `promises`, and version 3 the levels with a number and `rated`. A game is
/// written as the oldest that can hold it.
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    place: Place,
    human: Human,
    level: Level,
    #[serde(flatten)]
    state: State,
}

#[wasm_bindgen]
impl Table {
    pub fn parse(sgf: &str, state: &str, clock: &str) -> Fallible<Table> {
        let saved: Saved = json::parse(state.as_bytes(), VERSION)?;
        let game = saved.place.open(sgf)?;
        let mut setup = Setup::default().for_game(&game);
        (setup.human, setup.level) = (saved.human, saved.level);
        let table = table::Table::resume(setup, game).restored(&saved.state)?;
        Ok(seeded(table.with_clock(Clock::parse(clock)?)))
    }

    pub fn sgf(&self) -> String {
        tree::sgf(self.0.game())
    }

    pub fn state(&self) -> Fallible<String> {
        let saved = Saved {
            place: Place::of(self.0.game()),
            human: self.0.setup().human,
            level: self.0.setup().level,
            state: self.0.state(),
        };
        let version = match self.0.needs() {
            Needs::Moves | Needs::State => 1,
            Needs::Oracle => 2,
            Needs::Ratings => VERSION,
        };
        Ok(json::write(&saved, version)?)
    }

    pub fn clock(&self) -> Fallible<String> {
        Ok(serde_json::to_string(&self.0.clock())?)
    }
}
