//! Analysed positions, up to symmetry, in the `.db` format of Yixin-Board and Rapfi.
//!
//! The file's records stay as they were read, in `table`, and changes lie beside them until a `save`.
//! Each verdict carries what it rests on (`findings`), and goes when that does (`support`).

mod analysis;
mod effort;
mod findings;
mod format;
mod grown;
mod key;
mod library;
mod marks;
#[cfg(test)]
mod model;
mod note;
mod pages;
mod record;
pub(crate) mod renlib;
mod save;
mod support;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

pub use analysis::Analysis;
pub use effort::Allowance;
pub use format::LZ4_MAGIC;
pub use format::folder_of;
pub use grown::LEVEL;
pub use key::RULES;
pub use note::Note;
pub use record::{CELLS_END, MAX_TEXT_BYTES, Record};
pub use save::Snapshot;
pub use table::MAX_BYTES;
pub use tree::Selection;
pub use verdict::{MATE, UNKNOWN_PLIES, Verdict, label};

use self::key::{Images, Key};
use self::table::Table;
use crate::game::{after, free_points};
use crate::{Point, Position};

const NO_KEY: &str = "a database holds only freestyle, standard and renju, played in turn";
/// So many records fit in the spare memory, even with the longest texts.
const CHANGES_PER_ROOM_CHECK: usize = 64;
/// What a change takes beside its bytes, in the map and in the allocator.
const BYTES_PER_CHANGE: usize = 200;
/// What a save takes to read a large file again, with blocks as large as Rapfi's, and to write it.
const MOST_SAVING_BYTES: u64 = 16 << 20;

/// A record's body before and after. `None` is no record.
#[derive(Clone)]
struct Change {
    base: Option<Vec<u8>>,
    body: Option<Vec<u8>>,
}

type Changes = BTreeMap<Key, Change>;

pub struct Database {
    path: PathBuf,
    table: Arc<Table>,
    /// The changes that a save is writing, or has failed to.
    saving: Arc<Changes>,
    /// Those made since.
    changes: Changes,
    change_bytes: usize,
    /// A merge or an import saves whenever its changes take more memory than this.
    pub most_change_bytes: Option<usize>,
    /// Records whose ground may be gone. There are none between two calls.
    suspects: BTreeSet<Key>,
    /// What the search under way has filed for the moves that it prefers so far.
    provisional: Changes,
}

impl Database {
    /// An empty one. Saving it adds to the file, if there is one by then.
    pub fn new(path: &Path) -> Database {
        Database {
            path: path.into(),
            table: Arc::new(Table::new(format::folder_of(path))),
            saving: Arc::default(),
            changes: Changes::new(),
            change_bytes: 0,
            most_change_bytes: None,
            suspects: BTreeSet::new(),
            provisional: Changes::new(),
        }
    }

    /// Refuses a file that holds more than `most_bytes` when it is unpacked.
    pub fn read(path: &Path, most_bytes: u64) -> Result<Database> {
        let most_bytes = most_bytes.min(MAX_BYTES);
        Database::load(path, |visit| format::read(path, most_bytes, visit))
    }

    /// As [`Database::read`], where there are no files.
    pub fn from_bytes(name: &Path, bytes: &[u8], most_bytes: u64) -> Result<Database> {
        let (folder, most_bytes) = (format::folder_of(name), most_bytes.min(MAX_BYTES));
        Database::load(name, |visit| {
            format::unpack(bytes, folder, most_bytes, visit)
        })
    }

    fn load(
        path: &Path,
        source: impl FnOnce(&mut dyn FnMut(&[u8], &[u8])) -> Result<Table>,
    ) -> Result<Database> {
        let read = || {
            let mut derived = BTreeSet::new();
            let table = source(&mut |key, body| {
                derived.extend(Record::may_be_derived(body).then(|| Key(key.into())));
            })?;
            let mut database = Database::new(path).over(Arc::new(table));
            // Another program keeps our notes, but not the records that they name.
            database.suspects = derived;
            database.settle();
            database.with_changes_as_read()
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn positions(&self) -> usize {
        let changes = || self.saving.values().chain(self.changes.values());
        let added = changes().filter(|change| change.body.is_some()).count();
        self.table.len() + added - changes().filter(|change| change.base.is_some()).count()
    }

    pub fn bytes_held(&self) -> usize {
        self.table.bytes_held() + self.change_bytes
    }

    /// What a save may take beyond [`Database::bytes_held`]. It holds two more tables for a while.
    pub fn bytes_to_save(&self) -> usize {
        2 * self.table.bytes_held()
            + (4 * self.table.unpacked_bytes()).min(MOST_SAVING_BYTES) as usize
    }

    pub fn has_changes(&self) -> bool {
        self.has_new_changes() || !self.saving.is_empty()
    }

    /// Whether it has changed since the last snapshot.
    pub fn has_new_changes(&self) -> bool {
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
        let edited = Key::of(position)
            .context(NO_KEY)
            .and_then(|key| self.edit_key(key, change));
        self.settle();
        edited?;
        for ancestor in ancestors(position).filter(|ancestor| !ancestor.stones().is_empty()) {
            if let Some(key) = Key::of(&ancestor).filter(|key| self.body(key).is_none()) {
                self.edit_key(key, |_| {})?;
            }
        }
        Ok(())
    }

    /// The texts that are written on a position's empty cells.
    pub fn cell_texts(&self, position: &Position) -> Vec<(Point, Vec<u8>)> {
        let (Some(images), Some(record)) = (Images::of(position), self.get(position)) else {
            return Vec::new();
        };
        let text_at = |point| Some((point, record.cells.get(&images.place(point))?.clone()));
        let points = free_points(position).filter(|_| !record.cells.is_empty());
        points.filter_map(text_at).collect()
    }

    /// The text is one word, and an empty one clears the cell.
    pub fn set_cell_text(&mut self, position: &Position, point: Point, text: &[u8]) -> Result<()> {
        let place = Images::of(position).context(NO_KEY)?.place(point);
        self.edit(position, |record| record.set_cell(place, text))
    }

    /// Adds the records of another database's file. Where both have one, the stronger verdict and
    /// both texts are kept. Gives the number of records that it changed or added.
    pub fn merge(&mut self, other: &Database) -> Result<usize> {
        self.add_many(|add| {
            (other.table.entries()).try_for_each(|entry| {
                let (key, body) = entry?;
                add(key, body)
            })
        })
    }

    /// An empty one like this, over other records.
    fn over(&self, table: Arc<Table>) -> Database {
        Database {
            table,
            most_change_bytes: self.most_change_bytes,
            ..Database::new(&self.path)
        }
    }

    fn body(&self, key: &Key) -> Option<Vec<u8>> {
        match self.changes.get(key).or_else(|| self.saving.get(key)) {
            Some(change) => change.body.clone(),
            None => self.table.get(key),
        }
    }

    fn record(&self, key: &Key) -> Option<Record> {
        self.body(key).map(|body| Record::parse(key, &body))
    }

    /// Whether it changed anything. The caller has to settle.
    fn edit_key(&mut self, key: Key, change: impl FnOnce(&mut Record)) -> Result<bool> {
        let old = self.record(&key);
        let mut new = old.clone().unwrap_or_default();
        change(&mut new);
        if old.as_ref() == Some(&new) {
            return Ok(false);
        }
        self.ensure_room()?;
        Ok(self.write(key, Some(new.to_bytes()?)))
    }

    fn put(&mut self, key: Key, old: Option<Vec<u8>>, body: Option<Vec<u8>>) {
        let bytes = |change: &Change| {
            let bodies = change.base.iter().chain(&change.body);
            BYTES_PER_CHANGE + key.0.len() + bodies.map(Vec::len).sum::<usize>()
        };
        let earlier = self.changes.remove(&key);
        self.change_bytes -= earlier.as_ref().map_or(0, bytes);
        let base = earlier.map_or(old, |earlier| earlier.base);
        if base != body {
            let change = Change { base, body };
            self.change_bytes += bytes(&change);
            self.changes.insert(key, change);
        }
    }

    fn ensure_room(&self) -> Result<()> {
        match (self.changes.len() + 1).is_multiple_of(CHANGES_PER_ROOM_CHECK) {
            true => table::ensure_room(),
            false => Ok(()),
        }
    }

    /// Merges in each record that `source` passes on, and gives how many of ours that changed or added.
    fn add_many(
        &mut self,
        source: impl FnOnce(&mut dyn FnMut(Key, Vec<u8>) -> Result<()>) -> Result<()>,
    ) -> Result<usize> {
        // A derived result waits until its ground has come, as a save on the way would withdraw it.
        let (mut changed, mut waiting) = (0, Vec::new());
        let added = source(&mut |key, body| {
            if Record::parse(&key, &body).findings.derived.is_some() {
                waiting.push((key, body));
                return Ok(());
            }
            changed += usize::from(self.add(key, body)?);
            if (self.most_change_bytes).is_some_and(|most| self.change_bytes > most) {
                self.settle();
                // The next save says what is wrong with the file.
                self.most_change_bytes = self.save().ok().and(self.most_change_bytes);
            }
            Ok(())
        });
        let added = added.and_then(|()| {
            (waiting.into_iter()).try_fold(changed, |sum, (key, body)| {
                Ok(sum + usize::from(self.add(key, body)?))
            })
        });
        self.settle();
        added
    }

    fn add(&mut self, key: Key, body: Vec<u8>) -> Result<bool> {
        if self.body(&key).is_none() {
            self.ensure_room()?;
            return Ok(self.write(key, Some(body)));
        }
        let theirs = Record::parse(&key, &body);
        self.edit_key(key, |record| {
            *record = record.merged(&theirs, &Record::default())
        })
    }
}

/// Whether a five or a foul had ended the game before its last move.
pub fn is_past_end(position: &Position) -> bool {
    ancestors(position).any(|earlier| earlier.outcome().is_some())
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
