//! An analysis as JSON, for the browser to keep.

use amoba::Rule;
use amoba_study::{Game, json};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Reviewed, Study};
use crate::Fallible;
use crate::page::tree::SavedTree;
use crate::wire::Judgement;

const VERSION: u32 = 1;
/// It is saved after every change, into the five megabytes that a browser gives a site.
const MOST_NODES: usize = 20_000;
const MOST_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    tree: SavedTree,
    review: Option<SavedReview>,
}

#[derive(Serialize, Deserialize)]
struct SavedReview {
    route: Vec<usize>,
    judgements: Vec<Judgement>,
}

impl Saved {
    fn study(self) -> Result<Study> {
        let game = self.tree.game()?;
        let reviewed = self.review.map(|review| {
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
}

#[wasm_bindgen]
impl Study {
    pub fn parse(text: &str) -> Fallible<Study> {
        Ok(json::parse::<Saved>(text.as_bytes(), VERSION)?.study()?)
    }

    /// It gives nothing for a tree past the limits.
    pub fn write(&self) -> Fallible<Option<String>> {
        let is_small = self.game.record().nodes().nth(MOST_NODES).is_none();
        let tree = is_small.then(|| SavedTree::of(&self.game));
        let Some(tree) = tree.filter(|tree| tree.sgf.len() <= MOST_BYTES) else {
            return Ok(None);
        };
        let review = self.reviewed.as_ref().and_then(|reviewed| {
            Some(SavedReview {
                route: reviewed.route(&self.game)?,
                judgements: reviewed.judgements.clone(),
            })
        });
        Ok(Some(json::write(&Saved { tree, review }, VERSION)?))
    }

    /// The line in hand alone, without its comments.
    pub fn excerpt(&self) -> Fallible<Study> {
        let mut game = Game::open(self.game.excerpt()?, None, Rule::default())?;
        let undone = self.game.last_ply() - self.game.ply();
        game.go_to(game.last_ply().saturating_sub(undone));
        Ok(Study::of(game))
    }
}
