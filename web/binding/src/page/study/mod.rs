//! The analysis board: a tree of moves to walk and edit.

mod defence;
mod review;
mod saved;
#[cfg(test)]
mod tests;
mod view;

use amoba::parse_moves;
use amoba_records::{Format, Loss};
use amoba_study::review::Review;
use amoba_study::stretch::Seams;
use amoba_study::{Details, Game};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::{Position, open_sgf};
pub use defence::Defence;

/// Each with its English words.
#[derive(Serialize, Tsify)]
pub struct Losses(#[tsify(type = "[string, string][]")] Vec<(Loss, String)>);

#[wasm_bindgen]
pub struct Study {
    game: Game,
    review: Option<Review>,
    seams: Seams,
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(js_name = fromPosition)]
    pub fn from_position(position: Ts<Position>) -> Fallible<Study> {
        let position = position.to_rust()?.build()?;
        Ok(Study::of(Game::set_up(&position)?))
    }

    /// A record that states no rule gets the `usual` one, if its moves allow that.
    #[wasm_bindgen(js_name = fromSgf)]
    pub fn from_sgf(text: &str, usual: &str) -> Fallible<Study> {
        Ok(Study::of(open_sgf(text, usual.parse()?)?))
    }

    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(link: &str) -> Fallible<Study> {
        Ok(Study::of(Game::from_link(link)?))
    }

    pub fn link(&self) -> String {
        self.game.link()
    }

    /// The line in hand alone, to its end.
    #[wasm_bindgen(js_name = lineSgf)]
    pub fn line_sgf(&self) -> Fallible<String> {
        Ok(amoba_records::sgf::write(&self.game.excerpt()?))
    }

    /// Takes in a later state of the same game, with any review that it has.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, other: &Study) -> Fallible<()> {
        self.game.catch_up(&other.game)?;
        let carried = (other.review.as_ref()).and_then(|it| it.carried_to(&self.game));
        self.review = carried.or(self.review.take());
        Ok(())
    }

    /// The moves come as a pos string.
    #[wasm_bindgen(js_name = addVariation)]
    pub fn add_variation(&mut self, moves: &str, note: &str) -> Fallible<()> {
        Ok(self.game.add_variation(&parse_moves(moves)?, note)?)
    }

    pub fn play(&mut self, point: &str) -> Fallible<()> {
        Ok(self.game.play_allowed(point.parse()?)?)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, ply: usize) {
        self.game.go_to(ply);
    }

    pub fn choose(&mut self, ply: usize, choice: usize) -> Fallible<()> {
        Ok(self.game.choose(ply, choice)?)
    }

    #[wasm_bindgen(js_name = setComment)]
    pub fn set_comment(&mut self, comment: &str) {
        self.game.set_comment(comment);
    }

    #[wasm_bindgen(js_name = setDetails)]
    pub fn set_details(&mut self, details: Ts<Details>) -> Fallible<()> {
        self.game.set_details(details.to_rust()?);
        Ok(())
    }

    pub fn promote(&mut self) {
        self.game.promote();
    }

    /// Deletes this move and all that follows it.
    pub fn delete(&mut self) -> Fallible<()> {
        self.game.delete()?;
        self.drop_lapsed_review();
        Ok(())
    }

    /// It fails if the moves break the new rule.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Fallible<()> {
        self.game.set_rule(rule.parse()?)?;
        self.drop_lapsed_review();
        Ok(())
    }

    /// What a file with this name cannot hold.
    pub fn losses(&self, name: &str) -> Fallible<Ts<Losses>> {
        let record = self.game.record_under(self.game.position().rule());
        let losses = Format::of(name.as_ref())?.losses(&[record]);
        Ok(Losses(losses.iter().map(|&it| (it, it.to_string())).collect()).into_ts()?)
    }
}

impl Study {
    pub(super) fn of(game: Game) -> Study {
        Study::reviewed_as(game, None)
    }

    fn drop_lapsed_review(&mut self) {
        self.review.take_if(|it| it.route_in(&self.game).is_none());
    }

    pub(super) fn reviewed_as(game: Game, review: Option<Review>) -> Study {
        Study {
            game,
            review,
            seams: Seams::default(),
        }
    }
}
