//! Analysed positions, up to symmetry, in the `.db` format of Yixin-Board and Rapfi.
//!
//! The file's records stay as they were read, and changes lie beside them until a save. That
//! reads the file again and merges the changes into it, so two engines can share one.

mod analysis;
mod key;
mod library;
mod record;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod verdict;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use record::Record;
pub use table::MAX_BYTES;
pub use tree::Selection;
pub use verdict::{UNKNOWN_PLIES, Verdict, label};

use self::key::{Images, Key};
use self::table::Table;
use crate::{Point, Position};

const NO_KEY: &str = "a database holds only freestyle, standard and renju, played in turn";
/// So many records fit in the spare memory, even with the longest texts.
const CHANGES_PER_ROOM_CHECK: usize = 128;

pub struct Database {
    path: PathBuf,
    table: Table,
    /// Bodies by key. `None` is a deleted record.
    changes: BTreeMap<Key, Option<Vec<u8>>>,
}

impl Database {
    /// An empty one. Saving it adds to the file, if there is one by then.
    pub fn new(path: &Path) -> Database {
        Database {
            path: path.into(),
            table: Table::new(),
            changes: BTreeMap::new(),
        }
    }

    /// Refuses a file that holds more than `most_bytes` when it is unpacked.
    pub fn read(path: &Path, most_bytes: u64) -> Result<Database> {
        let table = Table::read(path, most_bytes.min(MAX_BYTES));
        Ok(Database {
            table: table.with_context(|| format!("cannot read {}", path.display()))?,
            ..Database::new(path)
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn positions(&self) -> usize {
        let saved = (self.changes.keys()).filter(|key| self.table.get(&key.0).is_some());
        self.table.len() + self.changes.values().flatten().count() - saved.count()
    }

    pub fn bytes_held(&self) -> usize {
        self.table.bytes_held()
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Otherwise the file's text is in some local code page.
    pub fn is_utf8(&self) -> bool {
        self.table.is_utf8()
    }

    pub fn get(&self, position: &Position) -> Option<Record> {
        self.record(&Key::of(position)?)
    }

    /// Changes a position's record, or makes one. Each position on the way to it gets a record
    /// too, so that it can be reached from the empty board.
    pub fn edit(&mut self, position: &Position, change: impl FnOnce(&mut Record)) -> Result<()> {
        self.edit_key(Key::of(position).context(NO_KEY)?, change)?;
        for ancestor in ancestors(position).filter(|ancestor| !ancestor.stones().is_empty()) {
            if let Some(key) = Key::of(&ancestor) {
                self.edit_key(key, |_| {})?;
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, position: &Position) {
        if let Some(key) = Key::of(position).filter(|key| self.body(key).is_some()) {
            self.changes.insert(key, None);
        }
    }

    /// The texts that are written on a position's empty cells.
    pub fn cell_texts(&self, position: &Position) -> Vec<(Point, Vec<u8>)> {
        let (Some(images), Some(record)) = (Images::of(position), self.get(position)) else {
            return Vec::new();
        };
        let text_at = |point| {
            let places = images.places(point);
            let text = places.iter().find_map(|place| record.cells.get(place))?;
            Some((point, text.clone()))
        };
        let points = free_points(position).filter(|_| !record.cells.is_empty());
        points.filter_map(text_at).collect()
    }

    /// The text is one word, and an empty one clears the cell.
    pub fn set_cell_text(&mut self, position: &Position, point: Point, text: &[u8]) -> Result<()> {
        let places = Images::of(position).context(NO_KEY)?.places(point);
        self.edit(position, |record| record.set_cell(&places, text))
    }

    /// Adds another database's records. Where both have one, the stronger verdict and both
    /// texts are kept. Gives the number of records that it changed or added.
    pub fn merge(&mut self, other: &Database) -> Result<usize> {
        let mut changed = 0;
        for (key, body) in other.table.entries() {
            changed += usize::from(self.add(Key(key.into()), body)?);
        }
        Ok(changed)
    }

    /// Writes the changes into the file as it is now. After an error both are as they were.
    pub fn save(&mut self) -> Result<()> {
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let mut lock_path = path.clone().into_os_string();
        lock_path.push(".lock");
        // The file itself cannot hold the lock, as a save replaces it.
        let lock = File::create(lock_path).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.with_context(|| format!("cannot lock {}", path.display()))?;
        let current = (path.try_exists()?).then(|| Database::read(&path, MAX_BYTES));
        let current = current.transpose()?.map(|current| current.table);
        let table = self.changes_upon(current.as_ref().unwrap_or(&self.table))?;
        if self.has_changes() || current.is_none() {
            table.write(&path)?;
        }
        (self.table, self.changes) = (table, BTreeMap::new());
        Ok(())
    }

    /// Writes all that it holds to another file.
    pub fn save_copy(&self, path: &Path) -> Result<()> {
        self.changes_upon(&self.table)?.write(path)
    }

    /// Writes only the changed records to another file, which takes little memory or disk.
    pub fn save_changes_alone(&self, path: &Path) -> Result<()> {
        self.changes_upon(&self.table.emptied()?)?.write(path)
    }

    /// `current` with our changes, and with all that somebody else has changed in it since we read it.
    fn changes_upon(&self, current: &Table) -> Result<Table> {
        let (mut table, mut entries) = (current.emptied()?, current.entries().peekable());
        for (Key(key), ours) in &self.changes {
            while let Some(entry) = entries.next_if(|entry| key::order(entry.0, key).is_lt()) {
                table.push(entry)?;
            }
            let theirs = entries
                .next_if(|entry| *entry.0 == **key)
                .map(|entry| entry.1);
            let body = match (ours.as_deref(), theirs, self.table.get(key)) {
                (ours, theirs, base) if theirs == base => ours.map(Vec::from),
                (Some(ours), Some(theirs), base) => {
                    let [ours, theirs, base] =
                        [ours, theirs, base.unwrap_or(&[])].map(Record::parse);
                    Some(ours.merged(&theirs, &base).to_bytes()?)
                }
                // An edit outlasts the other's deletion.
                (ours, theirs, _) => ours.or(theirs).map(Vec::from),
            };
            body.map_or(Ok(()), |body| table.push((key, &body)))?;
        }
        entries.try_for_each(|entry| table.push(entry))?;
        Ok(table)
    }

    fn body(&self, key: &Key) -> Option<&[u8]> {
        (self.changes.get(key)).map_or_else(|| self.table.get(&key.0), Option::as_deref)
    }

    fn record(&self, key: &Key) -> Option<Record> {
        self.body(key).map(Record::parse)
    }

    /// Whether it changed anything.
    fn edit_key(&mut self, key: Key, change: impl FnOnce(&mut Record)) -> Result<bool> {
        let old = self.record(&key);
        let mut new = old.clone().unwrap_or_default();
        change(&mut new);
        if old.as_ref() == Some(&new) {
            return Ok(false);
        }
        // Rapfi takes a null record for an empty one.
        if new.verdict.label == label::NULL {
            new.verdict.label = label::UNDECIDED;
        }
        self.put(key, new.to_bytes()?).map(|()| true)
    }

    fn put(&mut self, key: Key, body: Vec<u8>) -> Result<()> {
        if (self.changes.len() + 1).is_multiple_of(CHANGES_PER_ROOM_CHECK) {
            table::ensure_room()?;
        }
        self.changes.insert(key, Some(body));
        Ok(())
    }

    fn add(&mut self, key: Key, body: &[u8]) -> Result<bool> {
        if self.body(&key).is_none() {
            return self.put(key, body.into()).map(|()| true);
        }
        self.edit_key(key, |record| {
            *record = record.merged(&Record::parse(body), &Record::default());
        })
    }
}

/// The positions before this one, the latest first, for as long as the stones came in turn.
fn ancestors(position: &Position) -> impl Iterator<Item = Position> + use<> {
    let mut position = position.clone();
    std::iter::from_fn(move || {
        let to_move = position.to_move();
        position.undo()?;
        (position.to_move() != to_move).then(|| position.clone())
    })
}

fn free_points(position: &Position) -> impl Iterator<Item = Point> {
    (position.size().points()).filter(|&point| position.is_free(point))
}

fn after(position: &Position, point: Point) -> Position {
    let mut child = position.clone();
    child.play(point).expect("the point is free");
    child
}
