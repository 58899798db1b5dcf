//! An analysis for the browser to keep: its tree as SGF, and its state as JSON.

use amoba_study::json;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Reviewed, Study};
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

#[wasm_bindgen]
impl Study {
    pub fn parse(sgf: &str, state: &str) -> Fallible<Study> {
        let saved: Saved = json::parse(state.as_bytes(), VERSION)?;
        let game = saved.place.open(sgf)?;
        let reviewed = saved.review.map(|review| {
            let mut line = game.clone();
            line.follow(&review.route)?;
            line.cut();
            Reviewed::new(&line, review.judgements)
        });
        Ok(Study {
            game,
            reviewed: reviewed.transpose()?,
        })
    }

    pub fn sgf(&self) -> String {
        tree::sgf(&self.game)
    }

    /// It grows whenever the SGF changes.
    pub fn edition(&self) -> u32 {
        self.game.edition()
    }

    pub fn state(&self) -> Fallible<String> {
        let review = self.reviewed.as_ref().and_then(|reviewed| {
            Some(SavedReview {
                route: reviewed.route(&self.game)?,
                judgements: reviewed.judgements.clone(),
            })
        });
        let place = Place::of(&self.game);
        Ok(json::write(&Saved { place, review }, VERSION)?)
    }
}
