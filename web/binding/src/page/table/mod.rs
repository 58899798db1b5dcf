//! A game in play.

mod saved;
mod view;

use amoba::opening::OpeningRule;
use amoba::{Rule, Size};
use amoba_study::session::{Human, Level, Session, Setup};
use amoba_study::{Game, table};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;
use crate::wire::{self, Job, Word};

#[derive(Serialize, Deserialize, Tsify)]
pub struct Options {
    rule: Word<Rule>,
    side: u8,
    /// Under an opening rule, black is the player who starts.
    human: Human,
    level: Level,
    opening: Option<Word<OpeningRule>>,
}

#[wasm_bindgen]
pub struct Table(table::Table);

#[wasm_bindgen]
impl Table {
    pub fn start(options: Ts<Options>) -> Fallible<Table> {
        let options = options.to_rust()?;
        let setup = Setup {
            human: options.human,
            level: options.level,
            rule: options.rule.0,
            size: Size::square(options.side)?,
        };
        Ok(Table(table::Table::new(
            setup,
            options.opening.map(|it| it.0),
        )?))
    }

    /// The user has the move.
    #[wasm_bindgen(js_name = fromPosition)]
    pub fn from_position(position: Ts<wire::Position>, level: &str) -> Fallible<Table> {
        let game = Game::from_position(&position.to_rust()?.build()?);
        let level = serde_json::from_value(level.into())?;
        let setup = Setup {
            level,
            ..Setup::default()
        };
        let session = Session::resume(setup.for_game(&game), game);
        Ok(Table(table::Table::resume(session, None, None)?))
    }

    pub fn play(&mut self, action: &str) -> Fallible<()> {
        Ok(self.0.play(action.parse()?)?)
    }

    #[wasm_bindgen(js_name = playEngine)]
    pub fn play_engine(&mut self, action: &str) -> Fallible<()> {
        Ok(self.0.act(action.parse()?)?)
    }

    pub fn undo(&mut self) -> Fallible<()> {
        Ok(self.0.undo()?)
    }

    pub fn resign(&mut self) {
        self.0.resign();
    }

    pub fn flag(&mut self) {
        self.0.flag();
    }

    /// What finds Amoba's next step, or the hint on a person's turn.
    pub fn job(&self) -> Fallible<Ts<Job>> {
        let (position, setup) = (self.0.game().position().into(), self.0.setup());
        let job = match self.0.live_opening() {
            Some(opening) => Job::Decide {
                rule: Word(setup.rule),
                side: setup.size.width(),
                opening: opening.into(),
            },
            None if self.0.is_engines_turn() => Job::Move {
                position,
                level: setup.level,
            },
            None => Job::Hint { position },
        };
        Ok(job.into_ts()?)
    }

    pub fn study(&self) -> Fallible<Study> {
        Ok(Study::of(self.0.for_analysis()?))
    }
}
