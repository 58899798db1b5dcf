//! A game in play as JSON, for the browser to keep.

use amoba_study::json;
use amoba_study::session::{Human, Level, Session, Setup};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Forfeit, Table};
use crate::Fallible;
use crate::page::tree::SavedTree;
use crate::wire::OpeningState;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    tree: SavedTree,
    human: Human,
    level: Level,
    opening: Option<OpeningState>,
    forfeit: Option<Forfeit>,
}

impl Saved {
    fn table(self) -> Result<Table> {
        let game = self.tree.game()?;
        let (position, moves) = (game.position(), game.moves());
        let setup = Setup {
            human: self.human,
            level: self.level,
            rule: position.rule(),
            size: position.size(),
        };
        let opening = (self.opening).map(|opening| opening.build(setup.rule, setup.size));
        let opening = opening.transpose()?;
        if let Some(opening) = &opening {
            let laid: Vec<_> = opening.position().stones().iter().map(|it| it.0).collect();
            let agrees = moves.starts_with(&laid) && (opening.step().is_none() || moves == laid);
            ensure!(agrees, "its moves do not follow from its opening");
        }
        Ok(Table {
            session: Session::resume(setup, game),
            opening,
            forfeit: self.forfeit,
        })
    }
}

#[wasm_bindgen]
impl Table {
    pub fn parse(text: &str) -> Fallible<Table> {
        Ok(json::parse::<Saved>(text.as_bytes(), VERSION)?.table()?)
    }

    pub fn write(&self) -> Fallible<String> {
        let saved = Saved {
            tree: SavedTree::of(self.session.game()),
            human: self.session.setup().human,
            level: self.session.setup().level,
            opening: self.opening.as_ref().map(OpeningState::from),
            forfeit: self.forfeit,
        };
        Ok(json::write(&saved, VERSION)?)
    }
}
