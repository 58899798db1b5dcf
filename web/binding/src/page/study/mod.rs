//! The analysis board: a tree of moves to walk and edit.

mod link;
mod review;
mod saved;
#[cfg(test)]
mod tests;
mod view;

use amoba::Rule;
use amoba_records::{Format, Loss, sgf};
use amoba_study::Game;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::tree::{self, full_record, route};
use crate::Fallible;
use crate::wire::Position;
use review::Reviewed;

#[wasm_bindgen]
pub struct Study {
    game: Game,
    reviewed: Option<Reviewed>,
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(js_name = fromPosition)]
    pub fn from_position(position: Ts<Position>) -> Fallible<Study> {
        let position = position.to_rust()?.build()?;
        Ok(Study::of(Game::from_position(&position)))
    }

    #[wasm_bindgen(js_name = fromSgf)]
    pub fn from_sgf(text: &str) -> Fallible<Study> {
        Ok(Study::of(tree::open(text)?))
    }

    pub fn play(&mut self, point: &str) -> Fallible<()> {
        let point = point.parse()?;
        self.game.check_allowed(point)?;
        Ok(self.game.play(point)?)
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

    pub fn promote(&mut self) {
        self.game.promote();
    }

    /// Deletes this move and all that follows it.
    pub fn delete(&mut self) -> Fallible<()> {
        self.game.delete()?;
        (self.reviewed).take_if(|reviewed| reviewed.route(&self.game).is_none());
        Ok(())
    }

    /// It fails if the moves break the new rule.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Fallible<()> {
        let (rule, mut record): (Rule, _) = (rule.parse()?, full_record(&self.game));
        record.set_rule(rule.number());
        let mut game = Game::open(record, Some(rule), rule)?;
        game.follow(&route(&self.game))?;
        game.go_to(self.game.ply());
        *self = Study::of(game);
        Ok(())
    }

    pub fn sgf(&self) -> String {
        sgf::write(&full_record(&self.game))
    }

    /// What a file with this name cannot hold, in English.
    pub fn losses(&self, name: &str) -> Fallible<Vec<String>> {
        let losses = Format::of(name.as_ref())?.losses(&[full_record(&self.game)]);
        Ok(losses.iter().map(Loss::to_string).collect())
    }
}

impl Study {
    pub(super) fn of(game: Game) -> Study {
        Study {
            game,
            reviewed: None,
        }
    }
}
