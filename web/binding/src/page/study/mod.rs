//! The analysis board: a tree of moves to walk and edit.

mod review;
mod saved;
mod sittings;
#[cfg(test)]
mod tests;
mod view;

use amoba_records::{Format, Loss};
use amoba_study::review::Review;
use amoba_study::stretch::Seams;
use amoba_study::{AnalysisBoard, Details, Game};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::{Position, open_sgf};
pub use sittings::{Defence, Walk};

/// Each with its English words.
#[derive(Serialize, Tsify)]
pub struct Losses(#[tsify(type = "[string, string][]")] Vec<(Loss, String)>);

#[wasm_bindgen]
pub struct Study {
    board: AnalysisBoard,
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
        self.board.game.link()
    }

    /// The line in hand alone, to its end.
    #[wasm_bindgen(js_name = lineSgf)]
    pub fn line_sgf(&self) -> Fallible<String> {
        Ok(amoba_records::sgf::write(&self.board.game.excerpt()?))
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, other: &Study) -> Fallible<()> {
        Ok(self.board.catch_up(&other.board)?)
    }

    pub fn play(&mut self, point: &str) -> Fallible<()> {
        Ok(self.board.game.play_allowed(point.parse()?)?)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, ply: usize) {
        self.board.game.go_to(ply);
    }

    pub fn choose(&mut self, ply: usize, choice: usize) -> Fallible<()> {
        Ok(self.board.game.choose(ply, choice)?)
    }

    #[wasm_bindgen(js_name = setComment)]
    pub fn set_comment(&mut self, comment: &str) {
        self.board.game.set_comment(comment);
    }

    #[wasm_bindgen(js_name = setDetails)]
    pub fn set_details(&mut self, details: Ts<Details>) -> Fallible<()> {
        self.board.game.set_details(details.to_rust()?);
        Ok(())
    }

    pub fn promote(&mut self) {
        self.board.game.promote();
    }

    pub fn delete(&mut self) -> Fallible<()> {
        Ok(self.board.delete()?)
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Fallible<()> {
        Ok(self.board.set_rule(rule.parse()?)?)
    }

    /// What a file with this name cannot hold.
    pub fn losses(&self, name: &str) -> Fallible<Ts<Losses>> {
        let game = &self.board.game;
        let record = game.record_under(game.position().rule());
        let losses = Format::of(name.as_ref())?.losses(&[record]);
        Ok(Losses(losses.iter().map(|&it| (it, it.to_string())).collect()).into_ts()?)
    }
}

impl Study {
    pub(super) fn of(game: Game) -> Study {
        Study::reviewed_as(game, None)
    }

    pub(super) fn reviewed_as(game: Game, review: Option<Review>) -> Study {
        let (board, seams) = (AnalysisBoard { game, review }, Seams::default());
        Study { board, seams }
    }
}
