//! The user's ratings from games and from puzzles.

use amoba_study::rating::{Event, History, Log, Outcome, Standing, Step};
use amoba_study::table::Level;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::table::Options;
use super::{Table, Trainer};
use crate::Fallible;
use crate::wire::named;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RatingStep {
    time: f64,
    outcome: Outcome,
    rating: i32,
    is_provisional: bool,
    change: i32,
}

impl From<&Step> for RatingStep {
    fn from(step: &Step) -> RatingStep {
        RatingStep {
            time: step.time as f64,
            outcome: step.outcome,
            rating: step.rating.value(),
            is_provisional: step.rating.is_provisional(),
            change: step.change,
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RatingsView {
    games: Vec<RatingStep>,
    puzzles: Vec<RatingStep>,
    suggested_level: Level,
    /// The rated game that does not count yet.
    open_game: Option<String>,
    /// The missed puzzles that are due, and how many more are not yet.
    due: Vec<String>,
    waiting: usize,
}

#[derive(Serialize, Tsify)]
pub struct StandingView {
    /// None if the game had counted with another result.
    step: Option<RatingStep>,
}

/// Of a game that has a winner. One between two people has none for the user.
#[wasm_bindgen(js_name = isUsersWin)]
pub fn is_users_win(human: &str, winner: &str) -> Option<bool> {
    Outcome::of(named(human).ok()?, named(winner).ok()).map(|it| it == Outcome::Win)
}

#[wasm_bindgen]
pub struct Ratings(Log);

/// Each `now` is in milliseconds since 1970. What is noted comes back as an event's text, to be stored.
#[wasm_bindgen]
impl Ratings {
    pub fn empty() -> Ratings {
        Ratings(Log::default())
    }

    pub fn add(&mut self, event: &str) -> Fallible<()> {
        self.0.add(Event::parse(event.as_bytes())?);
        Ok(())
    }

    #[wasm_bindgen(js_name = noteGame)]
    pub fn note_game(&mut self, table: &Table, now: f64) -> Fallible<Option<String>> {
        let event = self.0.note_game(&table.0, now as u64);
        Ok(event.map(|it| it.write()).transpose()?)
    }

    #[wasm_bindgen(js_name = giveUp)]
    pub fn give_up(&mut self, id: &str, now: f64) -> Fallible<Option<String>> {
        let event = self.0.give_up(id, now as u64);
        Ok(event.map(|it| it.write()).transpose()?)
    }

    #[wasm_bindgen(js_name = isLostWith)]
    pub fn is_lost_with(&self, id: &str, kept: Vec<String>) -> bool {
        self.0.is_lost_with(id, &kept)
    }

    #[wasm_bindgen(js_name = gameLeftFor)]
    pub fn game_left_for(&self, table: &Table) -> Option<String> {
        self.0.game_left_for(&table.0).map(String::from)
    }

    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&self, last: &Table, is_asked_for: bool) -> Fallible<Ts<Options>> {
        let (setup, is_rated) = self.0.next_game(&last.0, is_asked_for);
        Ok(Options::of(setup, is_rated).into_ts()?)
    }

    #[wasm_bindgen(js_name = notePuzzle)]
    pub fn note_puzzle(&mut self, trainer: &mut Trainer, now: f64) -> Fallible<Option<String>> {
        let event = self.0.note_puzzle(&mut trainer.0, now as u64);
        Ok(event.map(|it| it.write()).transpose()?)
    }

    #[wasm_bindgen(js_name = puzzleStep)]
    pub fn puzzle_step(&self, event: &str) -> Fallible<Option<Ts<RatingStep>>> {
        let step = self.0.puzzle_step(&Event::parse(event.as_bytes())?);
        let view = step.map(|it| RatingStep::from(&it).into_ts());
        Ok(view.transpose()?)
    }

    #[wasm_bindgen(js_name = openNextPuzzle)]
    pub fn open_next_puzzle(&self, trainer: &mut Trainer, now: f64) {
        self.0.open_next_puzzle(&mut trainer.0, now as u64);
    }

    pub fn standing(&self, table: &Table) -> Fallible<Option<Ts<StandingView>>> {
        let view = self.0.standing(&table.0).map(|standing| {
            let step = match standing {
                Standing::Counted(step) => Some((&step).into()),
                Standing::CountedOtherwise => None,
            };
            StandingView { step }.into_ts()
        });
        Ok(view.transpose()?)
    }

    #[wasm_bindgen(js_name = suggestedGame)]
    pub fn suggested_game(&self, usual: &Table) -> Fallible<Ts<Options>> {
        let setup = self.0.suggested_game(usual.0.first_setup());
        Ok(Options::of(setup, true).into_ts()?)
    }

    pub fn view(&self, now: f64) -> Fallible<Ts<RatingsView>> {
        let steps = |history: History| history.0.iter().map(RatingStep::from).collect();
        let (due, waiting) = self.0.missed(now as u64);
        let view = RatingsView {
            games: steps(self.0.games()),
            puzzles: steps(self.0.puzzles()),
            suggested_level: self.0.suggested_level(),
            open_game: self.0.open_game().map(String::from),
            due: due.into_iter().map(String::from).collect(),
            waiting,
        };
        Ok(view.into_ts()?)
    }
}
