//! An analysis as JSON, for the browser to keep.

use amoba::Rule;
use amoba_records::{parse_text, sgf};
use amoba_study::{Game, json};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Reviewed, Study};
use crate::Fallible;
use crate::wire::Judgement;

const VERSION: u32 = 1;
/// It is saved after every change, into the five megabytes that a browser gives a site.
const MOST_NODES: usize = 20_000;
const MOST_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    sgf: String,
    /// The variation taken at each ply after the start, counted from 0.
    route: Vec<usize>,
    ply: usize,
    review: Option<SavedReview>,
}

#[derive(Serialize, Deserialize)]
struct SavedReview {
    route: Vec<usize>,
    judgements: Vec<Judgement>,
}

impl Saved {
    fn study(self) -> Result<Study> {
        let record = parse_text(&self.sgf)?.pop().context("it holds no game")?;
        let mut game = Game::open(record, None, Rule::default())?;
        let reviewed = self.review.map(|review| {
            let mut line = game.clone();
            line.follow(&review.route)?;
            line.cut();
            Reviewed::new(&line, review.judgements)
        });
        game.follow(&self.route)?;
        game.go_to(self.ply);
        Ok(Study {
            game,
            reviewed: reviewed.transpose()?,
        })
    }
}

#[wasm_bindgen]
impl Study {
    pub fn parse(text: &str) -> Fallible<Study> {
        Ok(json::parse::<Saved>(text.as_bytes(), VERSION)?.study()?)
    }

    /// It gives nothing for a tree past the limits.
    pub fn write(&self) -> Fallible<Option<String>> {
        let is_small = self.game.record().nodes().nth(MOST_NODES).is_none();
        let sgf = is_small.then(|| sgf::write(&self.record()));
        let Some(sgf) = sgf.filter(|sgf| sgf.len() <= MOST_BYTES) else {
            return Ok(None);
        };
        let review = self.reviewed.as_ref().and_then(|reviewed| {
            Some(SavedReview {
                route: reviewed.route(&self.game)?,
                judgements: reviewed.judgements.clone(),
            })
        });
        let saved = Saved {
            sgf,
            route: self.route(),
            ply: self.game.ply(),
            review,
        };
        Ok(Some(json::write(&saved, VERSION)?))
    }

    /// The line in hand alone, without its comments.
    pub fn excerpt(&self) -> Fallible<Study> {
        let mut game = Game::open(self.game.excerpt()?, None, Rule::default())?;
        let undone = self.game.last_ply() - self.game.ply();
        game.go_to(game.last_ply().saturating_sub(undone));
        Ok(Study::of(game))
    }
}
