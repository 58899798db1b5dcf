//! A game in play.

mod saved;
mod view;

use amoba::opening::{Action, OpeningRule, Refusal};
use amoba::{Rule, Size};
use amoba_study::Game;
use amoba_study::table::{self, Human, Level, Setup, TimeControl};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;
use crate::wire::{self, Job, named};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Refused {
    Outside,
    NotOffered,
    Mirrored,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    rule: Rule,
    side: u8,
    /// Only a game from a position can have a board that is not square.
    height: Option<u8>,
    /// Under an opening rule, black is the player who starts.
    human: Human,
    level: Level,
    opening: Option<OpeningRule>,
    clock: Option<TimeControl>,
    is_rated: bool,
}

impl Options {
    pub(super) fn of(setup: Setup, is_rated: bool) -> Options {
        Options {
            rule: setup.rule,
            side: setup.size.width(),
            height: Some(setup.size.height()).filter(|&it| it != setup.size.width()),
            human: setup.human,
            level: setup.level,
            opening: setup.opening,
            clock: setup.clock,
            is_rated,
        }
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

#[wasm_bindgen]
pub struct Table(pub(super) table::Table);

fn seeded(mut table: table::Table) -> Table {
    table.seed = (random() * f64::from(u32::MAX)) as u64;
    Table(table)
}

#[wasm_bindgen]
impl Table {
    pub fn usual() -> Fallible<Table> {
        Ok(seeded(table::Table::new(Setup::default())?))
    }

    /// A rated game takes `id`, which must be new.
    pub fn start(options: Ts<Options>, id: &str) -> Fallible<Table> {
        let options = options.to_rust()?;
        let setup = Setup {
            human: options.human,
            level: options.level,
            rule: options.rule,
            size: Size::new(options.side, options.height.unwrap_or(options.side))?,
            opening: options.opening,
            clock: options.clock,
        };
        Ok(seeded(match options.is_rated {
            true => table::Table::rated(setup, id)?,
            false => table::Table::new(setup)?,
        }))
    }

    /// The user has the move.
    #[wasm_bindgen(js_name = fromPosition)]
    pub fn from_position(position: Ts<wire::Position>, level: &str) -> Fallible<Table> {
        let game = Game::from_position(&position.to_rust()?.build()?);
        let setup = Setup {
            level: named(level)?,
            ..Setup::default()
        };
        Ok(seeded(table::Table::resume(setup.for_game(&game), game)))
    }

    pub fn play(&mut self, action: &str) -> Fallible<()> {
        Ok(self.0.play(action.parse()?)?)
    }

    /// Why the opening rule would refuse a stone, if that is for a reason of its own.
    pub fn refusal(&self, point: &str) -> Fallible<Option<Ts<Refused>>> {
        let stone = point.parse().ok().map(Action::Stone);
        let refusal = stone.and_then(|stone| self.0.live_opening()?.check(stone).err());
        let refused = match refusal {
            Some(Refusal::Outside { .. }) => Refused::Outside,
            Some(Refusal::NotOffered(_)) => Refused::NotOffered,
            Some(Refusal::Symmetric { .. }) => Refused::Mirrored,
            _ => return Ok(None),
        };
        Ok(Some(refused.into_ts()?))
    }

    #[wasm_bindgen(js_name = playEngine)]
    pub fn play_engine(&mut self, action: &str, plies: Option<u32>) -> Fallible<()> {
        Ok(self.0.play_engine(&[action.parse()?], plies)?)
    }

    #[wasm_bindgen(js_name = askForHint)]
    pub fn ask_for_hint(&mut self) -> Fallible<()> {
        Ok(self.0.ask_for_hint()?)
    }

    #[wasm_bindgen(js_name = takeHint)]
    pub fn take_hint(&mut self, action: Option<String>) {
        self.0.take_hint(action.and_then(|it| it.parse().ok()));
    }

    pub fn undo(&mut self) -> Fallible<()> {
        Ok(self.0.undo()?)
    }

    #[wasm_bindgen(js_name = fallBehind)]
    pub fn fall_behind(&mut self, id: &str) -> bool {
        self.0.fall_behind(id)
    }

    pub fn resign(&mut self) -> Fallible<()> {
        Ok(self.0.resign()?)
    }

    #[wasm_bindgen(unchecked_return_type = "Color | undefined")]
    pub fn ticking(&self, in_sight: bool, has_engine: bool, only_opened: bool) -> Option<String> {
        Some((self.0.ticking(in_sight, has_engine, only_opened)?).to_string())
    }

    /// Whether the game is over after so much more time.
    pub fn spend(&mut self, millis: f64) -> bool {
        self.0.spend(millis);
        self.0.is_over()
    }

    /// What finds Amoba's next step, or the hint on a person's turn.
    pub fn job(&self) -> Fallible<Ts<Job>> {
        let (table, clock, seed) = (self.0.write()?, self.clock()?, self.0.seed);
        Ok(Job::Think { table, clock, seed }.into_ts()?)
    }

    pub fn study(&self) -> Fallible<Study> {
        Ok(Study::of(self.0.for_analysis()?))
    }
}
