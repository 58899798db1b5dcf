//! An analysis for the browser to keep: its tree as SGF, and its state as JSON.

use amoba_study::review::Review;
use amoba_study::{Game, json};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;
use crate::page::tree::{self, Place};
use crate::wire::Judgement;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    place: Place,
    review: Option<SavedReview>,
}

#[derive(Serialize, Deserialize)]
struct SavedReview {
    route: Vec<usize>,
    judgements: Vec<Judgement>,
}

impl SavedReview {
    fn build(&self, game: Game) -> Result<Review> {
        let judgements: Result<_> = self.judgements.iter().map(Judgement::build).collect();
        Review::restore(game, &self.route, judgements?)
    }
}

#[wasm_bindgen]
impl Study {
    pub fn parse(sgf: &str, state: &str) -> Fallible<Study> {
        let saved: Saved = json::parse(state.as_bytes(), VERSION)?;
        let game = saved.place.open(sgf)?;
        let review = saved.review.map(|it| it.build(game.clone())).transpose()?;
        Ok(Study::reviewed_as(game, review))
    }

    pub fn sgf(&self) -> String {
        tree::sgf(&self.board.game)
    }

    /// It grows whenever the SGF changes.
    pub fn edition(&self) -> u32 {
        self.board.game.edition()
    }

    pub fn state(&self) -> Fallible<String> {
        let review = self.board.review.as_ref().and_then(|review| {
            Some(SavedReview {
                route: review.route_in(&self.board.game)?,
                judgements: (review.judgements().iter().map(|it| it.clone().into())).collect(),
            })
        });
        let place = Place::of(&self.board.game);
        Ok(json::write(&Saved { place, review }, VERSION)?)
    }
}
