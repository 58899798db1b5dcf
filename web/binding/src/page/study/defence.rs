//! A sitting in which the user tries defences against a proof.

use amoba_study::defence;
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;

#[wasm_bindgen]
pub struct Defence(defence::Defence);

#[wasm_bindgen]
impl Defence {
    pub fn start(of: &mut Study) -> Defence {
        Defence(defence::Defence::new(&mut of.game))
    }

    #[wasm_bindgen(js_name = isAnswerDue)]
    pub fn is_answer_due(&self, of: &Study) -> bool {
        self.0.is_answer_due(&of.game)
    }

    #[wasm_bindgen(js_name = movesLeft)]
    pub fn moves_left(&self) -> usize {
        self.0.moves_left()
    }

    pub fn tried(&self, of: &Study) -> usize {
        self.0.tried(&of.game)
    }

    pub fn answer(&mut self, of: &mut Study, at: &str, plies: usize, note: &str) -> Fallible<()> {
        Ok(self.0.answer(&mut of.game, at.parse()?, plies, note)?)
    }

    pub fn play(&self, of: &mut Study, point: &str) -> Fallible<()> {
        Ok(self.0.play(&mut of.game, point.parse()?)?)
    }

    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self, of: &mut Study) {
        self.0.take_back(&mut of.game);
    }
}
