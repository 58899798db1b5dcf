//! A game in play for the browser to keep: its tree as SGF, and its state as JSON.

use amoba_study::session::{Human, Level, Session, Setup};
use amoba_study::{json, table};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::Table;
use crate::Fallible;
use crate::page::tree::{self, Place};
use crate::wire::{Color, OpeningState};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    place: Place,
    human: Human,
    level: Level,
    opening: Option<OpeningState>,
    forfeit: Option<Forfeit>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Forfeit {
    loser: Color,
    on_time: bool,
}

#[wasm_bindgen]
impl Table {
    pub fn parse(sgf: &str, state: &str) -> Fallible<Table> {
        let saved: Saved = json::parse(state.as_bytes(), VERSION)?;
        let game = saved.place.open(sgf)?;
        let setup = Setup {
            human: saved.human,
            level: saved.level,
            rule: game.position().rule(),
            size: game.position().size(),
        };
        let opening = (saved.opening).map(|opening| opening.build(setup.rule, setup.size));
        let forfeit = saved.forfeit.map(|it| table::Forfeit {
            loser: it.loser.into(),
            on_time: it.on_time,
        });
        let session = Session::resume(setup, game);
        Ok(Table(table::Table::resume(
            session,
            opening.transpose()?,
            forfeit,
        )?))
    }

    pub fn sgf(&self) -> String {
        tree::sgf(self.0.game())
    }

    pub fn state(&self) -> Fallible<String> {
        let saved = Saved {
            place: Place::of(self.0.game()),
            human: self.0.setup().human,
            level: self.0.setup().level,
            opening: self.0.opening().map(OpeningState::from),
            forfeit: self.0.forfeit().map(|it| Forfeit {
                loser: it.loser.into(),
                on_time: it.on_time,
            }),
        };
        Ok(json::write(&saved, VERSION)?)
    }
}

#[cfg(test)]
mod tests {
    use amoba::Rule;
    use amoba::opening::OpeningRule;

    use super::*;

    #[test]
    fn every_step_of_every_opening_is_saved_whole() {
        let setup = Setup {
            rule: Rule::Renju,
            ..Setup::default()
        };
        for &rule in OpeningRule::ALL {
            for pick in [0, 1, 2] {
                let mut table = Table(table::Table::new(setup, Some(rule)).unwrap());
                while let Some(opening) = table.0.live_opening() {
                    let legal = opening.legal_actions();
                    table.0.act(legal[pick % legal.len()]).unwrap();
                    let read = Table::parse(&table.sgf(), &table.state().unwrap()).unwrap();
                    assert_eq!(read.0.opening(), table.0.opening());
                    assert_eq!(read.0.setup(), table.0.setup());
                    assert_eq!(read.0.game().record(), table.0.game().record());
                }
            }
        }
    }
}
