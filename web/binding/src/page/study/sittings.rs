//! The sittings at a win: stepping through it, and trying defences against its proof.

use amoba::parse_moves;
use amoba_study::defence;
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;

#[wasm_bindgen]
pub struct Walk(amoba_study::Walk);

#[wasm_bindgen]
impl Walk {
    /// The moves come as a pos string.
    pub fn start(of: &mut Study, moves: &str, note: &str) -> Fallible<Walk> {
        let walk = amoba_study::Walk::new(&mut of.board.game, &parse_moves(moves)?, note)?;
        Ok(Walk(walk))
    }

    pub fn ply(&self) -> usize {
        self.0.start
    }

    #[wasm_bindgen(js_name = stepAt)]
    pub fn step_at(&self, ply: usize) -> Option<usize> {
        self.0.step_at(ply)
    }
}

#[wasm_bindgen]
pub struct Defence(defence::Defence);

#[wasm_bindgen]
impl Defence {
    pub fn start(of: &mut Study) -> Defence {
        Defence(defence::Defence::new(&mut of.board.game))
    }

    pub fn ply(&self) -> usize {
        self.0.start
    }

    #[wasm_bindgen(js_name = isAnswerDue)]
    pub fn is_answer_due(&self, of: &Study) -> bool {
        self.0.is_answer_due(&of.board.game)
    }

    #[wasm_bindgen(js_name = movesLeft)]
    pub fn moves_left(&self) -> usize {
        self.0.moves_left()
    }

    pub fn tried(&self, of: &Study) -> usize {
        self.0.tried(&of.board.game)
    }

    pub fn answer(&mut self, of: &mut Study, at: &str, plies: usize, note: &str) -> Fallible<()> {
        Ok(self
            .0
            .answer(&mut of.board.game, at.parse()?, plies, note)?)
    }

    pub fn play(&self, of: &mut Study, point: &str) -> Fallible<()> {
        Ok(self.0.play(&mut of.board.game, point.parse()?)?)
    }

    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self, of: &mut Study) {
        self.0.take_back(&mut of.board.game);
    }
}
