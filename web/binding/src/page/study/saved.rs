//! An analysis for the browser to keep: its tree as SGF, and its state as JSON.

use amoba_study::review::Review;
use amoba_study::{Game, json};
use anyhow::{Result, ensure};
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
    fn build(&self, mut line: Game) -> Result<Review> {
        line.follow(&self.route)?;
        line.cut();
        let mut review = Review::new(&line, None)?;
        for judgement in &self.judgements {
            ensure!(
                review.moves_left() > 0,
                "the review is longer than its game"
            );
            review.add(judgement.build()?);
        }
        Ok(review)
    }
}

#[wasm_bindgen]
impl Study {
    pub fn parse(sgf: &str, state: &str) -> Fallible<Study> {
        let saved: Saved = json::parse(state.as_bytes(), VERSION)?;
        let game = saved.place.open(sgf)?;
        let review = saved.review.map(|it| it.build(game.clone())).transpose()?;
        Ok(Study { game, review })
    }

    pub fn sgf(&self) -> String {
        tree::sgf(&self.game)
    }

    /// It grows whenever the SGF changes.
    pub fn edition(&self) -> u32 {
        self.game.edition()
    }

    pub fn state(&self) -> Fallible<String> {
        let review = self.review.as_ref().and_then(|review| {
            Some(SavedReview {
                route: self.game.route_of(review.game())?,
                judgements: (review.judgements().iter().map(|it| it.clone().into())).collect(),
            })
        });
        let place = Place::of(&self.game);
        Ok(json::write(&Saved { place, review }, VERSION)?)
    }
}
