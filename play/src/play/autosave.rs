//! The game in hand, written after every change so that it survives a closed terminal.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Human, Level, Session, Setup};
use crate::game::Game;
use crate::notation::{parse_moves, parse_size, pos_string};
use crate::record;
use crate::store::{Store, Versioned};

const FILE: &str = "game.json";
const PREVIOUS: &str = "previous.sgf";

#[derive(Serialize, Deserialize)]
struct Saved {
    color: Human,
    level: Level,
    rule: String,
    size: String,
    moves: String,
    /// The moves that can be redone, in the order of play.
    undone: String,
}

impl Versioned for Saved {
    const VERSION: u32 = 1;
}

impl Saved {
    fn session(self) -> Result<Session> {
        let setup = Setup {
            human: self.color,
            level: self.level,
            rule: self.rule.parse()?,
            size: parse_size(&self.size)?,
        };
        let (moves, undone) = (parse_moves(&self.moves)?, parse_moves(&self.undone)?);
        let mut game = Game::from_moves(setup.rule, setup.size, &[&moves[..], &undone].concat())?;
        game.go_to(moves.len());
        Ok(Session::resume(setup, game))
    }
}

/// An illegal game counts as a damaged file.
pub fn load(store: &Store) -> Result<Option<Session>> {
    store.load(FILE, Saved::session)
}

pub fn save(store: &Store, session: &Session) -> Result<()> {
    let (setup, line) = (session.setup(), session.game().whole_line());
    let (moves, undone) = line.split_at(session.game().ply());
    let saved = Saved {
        color: setup.human,
        level: setup.level,
        rule: setup.rule.to_string(),
        size: setup.size.to_string(),
        moves: pos_string(moves),
        undone: pos_string(undone),
    };
    store.save(FILE, &saved)
}

/// Keeps a game that another is about to replace, and says where.
pub fn set_aside(store: &Store, session: &Session) -> Result<PathBuf> {
    // SGF has no place for moves that can be redone, so they are saved as played.
    let mut game = session.game().clone();
    while game.redo() {}
    let path = store.prepare(PREVIOUS)?;
    record::save(&path, &game, session.setup().names())?;
    Ok(path)
}
