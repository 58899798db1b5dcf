//! The game in hand, written after every change so that it survives a closed terminal.

use std::fs;
use std::path::PathBuf;

use amoba::Rule;
use amoba_records::{Destination, sgf};
use amoba_study::table::Table;
use anyhow::{Context, Result};

use crate::store::{self, Store};

const FILE: &str = "game.json";
const PREVIOUS: &str = "previous.sgf";
/// Past this size it gets another name, and a new one is begun.
const PREVIOUS_BYTES: u64 = 16 << 20;

/// An illegal game counts as a damaged file.
pub fn load(store: &Store) -> Result<Option<Table>> {
    store.load(FILE, Table::parse)
}

/// One window's hold on the file. Another window may have put its own game there since.
pub struct Autosave {
    store: Store,
    file: Destination,
}

impl Autosave {
    /// The caller has dealt with what the file holds now.
    pub fn new(store: Store) -> Autosave {
        let file = Destination::replacing(&store.path(FILE));
        Autosave { store, file }
    }

    /// Another window's unfinished game is set aside first.
    pub fn save(&mut self, table: &Table) -> Result<()> {
        let path = self.store.prepare(FILE)?;
        if self.file.has_changed() {
            let seen = Destination::replacing(&path);
            if let Some(other) = load(&self.store)?.filter(Table::is_unfinished) {
                set_aside(&self.store, &other)?;
            }
            self.file = seen;
        }
        self.file.write(table.write()?)
    }
}

/// The rule last played. A damaged file is left for the game to report.
pub fn last_rule(store: &Store) -> Rule {
    let table = store::read(&store.path(FILE), Table::parse);
    table.map_or(Rule::default(), |table| table.setup().rule)
}

/// Keeps a game that another is about to replace, before those kept earlier, and says where.
pub fn set_aside(store: &Store, table: &Table) -> Result<PathBuf> {
    let path = store.prepare(PREVIOUS)?;
    if path
        .metadata()
        .is_ok_and(|file| file.len() > PREVIOUS_BYTES)
    {
        amoba_records::set_aside(&path)?;
    }
    let mut file = Destination::replacing(&path);
    let earlier = file.exists().then(|| fs::read(&path)).transpose();
    let earlier = earlier
        .with_context(|| format!("cannot read {}", path.display()))?
        .unwrap_or_default();
    let game = sgf::write(table.with_result()?.record());
    if !earlier.starts_with(game.as_bytes()) {
        file.write([game.as_bytes(), &earlier].concat())?;
    }
    Ok(path)
}
