//! The game in hand, written after every change so that it survives a closed terminal.

use std::path::PathBuf;

use amoba::Rule;
use amoba_study::session::Session;
use anyhow::Result;

use crate::store::{self, Store};

const FILE: &str = "game.json";
const PREVIOUS: &str = "previous.sgf";

/// An illegal game counts as a damaged file.
pub fn load(store: &Store) -> Result<Option<Session>> {
    store.load(FILE, Session::parse)
}

pub fn save(store: &Store, session: &Session) -> Result<()> {
    store.save(FILE, session.write()?)
}

/// The rule last played. A damaged file is left for the game to report.
pub fn last_rule(store: &Store) -> Rule {
    let session = store::read(&store.path(FILE), Session::parse);
    session.map_or(Rule::default(), |session| session.setup().rule)
}

/// Keeps a game that another is about to replace, and says where.
pub fn set_aside(store: &Store, session: &Session) -> Result<PathBuf> {
    let path = store.prepare(PREVIOUS)?;
    amoba_records::save(&path, std::slice::from_ref(session.game().record()))?;
    Ok(path)
}
