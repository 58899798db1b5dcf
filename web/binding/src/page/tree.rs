//! A game's tree and the place in it, for the browser to keep.

use amoba::Rule;
use amoba_records::sgf;
use amoba_study::Game;
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::wire::open_sgf;

#[derive(Serialize, Deserialize)]
pub struct Place {
    /// The variation taken at each ply after the start, counted from 0.
    route: Vec<usize>,
    ply: usize,
}

impl Place {
    pub fn of(game: &Game) -> Place {
        Place {
            route: game.route(),
            ply: game.ply(),
        }
    }

    /// Opens a tree at this place.
    pub fn open(&self, sgf: &str) -> Result<Game> {
        let mut game = open_sgf(sgf, Rule::default())?;
        game.follow(&self.route, self.ply)?;
        Ok(game)
    }
}

pub fn sgf(game: &Game) -> String {
    sgf::write(&game.record_under(game.position().rule()))
}
