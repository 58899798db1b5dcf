//! The database that a GUI has opened, and the book: which files they are, and when one is saved.
//!
//! The GUI waits for none of these commands, so even a failure is only a `MESSAGE`.

mod book;
mod positions;
pub mod request;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use self::book::BookFile;
use self::request::{FileOperation, Operation, Request};
use super::output::{cells, complain, say};
use crate::database::{Database, MAX_BYTES};
use crate::file::{read_capped, write_atomically};
use crate::strategy::Book;
use crate::{Point, Position, Report};

const MAX_LIBRARY_BYTES: u64 = 256 << 20;
/// Changes are saved unasked this often at most, and in no more than a hundredth of the time.
const AUTOSAVE_PAUSE: Duration = Duration::from_secs(10);
const AUTOSAVE_PARTS: u32 = 100;
/// A command may be the first of several that ask for a move, which a save must not delay.
const AUTOSAVE_SILENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Shelf {
    /// What `INFO usedatabase 1` opens.
    path: PathBuf,
    book_path: Option<PathBuf>,
    book: BookFile,
    open: Option<Database>,
    pub is_read_only: bool,
    /// The moves last asked about, where a split or an export starts.
    shown: Vec<Point>,
    next_autosave: Option<Instant>,
}

impl Shelf {
    pub fn new(default_path: PathBuf, book_path: Option<PathBuf>) -> Shelf {
        Shelf {
            path: book_path.clone().unwrap_or(default_path),
            book: book_path.clone().map_or(BookFile::None, BookFile::Unread),
            book_path,
            ..Shelf::default()
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn set_used(&mut self, is_used: bool) -> Result<()> {
        match (is_used, self.is_open()) {
            (true, false) => self.open(&self.path.clone()),
            (false, true) => self.close(),
            _ => Ok(()),
        }
    }

    /// The open database outranks the book, and is the book if it is that file.
    pub fn book(&self, is_limited: bool) -> Option<Book<'_>> {
        let database = self.open.as_ref().or(self.book.database())?;
        let is_book =
            (self.book_path.as_deref()).is_some_and(|path| is_same(path, database.path()));
        Some(Book {
            database,
            // A search without limit is an analysis, which is to go deeper than the file.
            trusts_values: is_book && is_limited,
        })
    }

    pub fn fetch_book(&mut self, memory_limit: Option<usize>, patience: Duration) {
        if !self.is_open()
            && let Err(cause) = self.book.fetch(memory_limit, patience)
        {
            complain(&cause.context("playing without the book"));
        }
    }

    pub fn book_bytes(&self) -> usize {
        self.book.bytes_held()
    }

    /// Files a search's result, if a database is open for that. Without one it only draws the
    /// conclusions from what is on file.
    pub fn store(&mut self, position: &Position, report: Option<&Report>, is_whole: bool) {
        let stored = self.writable().map(|database| match report {
            Some(report) => database.store(position, report, is_whole),
            None => database.carry_back(position),
        });
        if let Ok(Err(cause)) = stored {
            complain(&cause);
        }
    }

    /// `game` gives the rule and the size.
    pub fn answer(&mut self, request: Request, game: Result<&Position>) -> Result<()> {
        match request {
            // The GUI asks this by itself after each move.
            Request::At(Operation::QueryChildren { .. }, _) if !self.is_open() => Ok(()),
            Request::At(operation, moves) => {
                let position = position_after(game?, &moves)?;
                self.shown = moves;
                match positions::query(self.readable()?, &operation, &position) {
                    true => Ok(()),
                    false => positions::edit(self.writable()?, operation, &position),
                }
            }
            Request::Save => save(self.open.as_mut().context(NONE_OPEN)?),
            Request::File(FileOperation::Open, path) => self.open(&path),
            Request::File(FileOperation::Merge, path) => {
                let changed = self.writable()?.merge(&Database::read(&path, MAX_BYTES)?)?;
                say(format_args!(
                    "MESSAGE merged: {changed} positions are new or changed"
                ));
                Ok(())
            }
            Request::File(FileOperation::Import, path) => self.import(&path, game?),
            Request::File(FileOperation::Split, path) => {
                let (root, mut part) = (position_after(game?, &self.shown)?, Database::new(&path));
                let copied = self.readable()?.copy_branch(&root, &mut part)?;
                part.save()?;
                say(format_args!("MESSAGE copied {copied} positions"));
                Ok(())
            }
            Request::File(FileOperation::Export, path) => self.export(&path, game?),
        }
    }

    /// How long the input must stay silent for an autosave, if there is anything to save.
    pub fn autosave_delay(&self) -> Option<Duration> {
        self.open.as_ref().filter(|open| open.has_changes())?;
        let pause = (self.next_autosave).map(|due| due.saturating_duration_since(Instant::now()));
        Some(pause.unwrap_or_default().max(AUTOSAVE_SILENCE))
    }

    pub fn autosave(&mut self) {
        let Some(database) = self.open.as_mut().filter(|open| open.has_changes()) else {
            return;
        };
        let began = Instant::now();
        if self.next_autosave.is_none_or(|due| due <= began) {
            if let Err(cause) = database.save() {
                complain(&cause);
            }
            self.next_autosave = Some(began + AUTOSAVE_PAUSE.max(began.elapsed() * AUTOSAVE_PARTS));
        }
    }

    /// The last chance to save. If the file cannot take the changes, a new one beside it does.
    pub fn close_for_good(&mut self) {
        let (Err(cause), Some(database)) = (self.close(), &self.open) else {
            return;
        };
        let copy = (database.path()).with_extension(format!("rescued-{}.db", std::process::id()));
        complain(&match database.save_copy(&copy) {
            Ok(()) => cause.context(format!("saved to {} instead", copy.display())),
            Err(_) if database.save_changes_alone(&copy).is_ok() => cause.context(format!(
                "saved only the changes, for a merge, to {}",
                copy.display()
            )),
            Err(_) => cause.context("the changes since the last save are lost"),
        });
    }

    /// After an error the database that was open still is.
    fn open(&mut self, path: &Path) -> Result<()> {
        self.save_changes()?;
        let database = if path.exists() {
            announce("LOAD", path, || Database::read(path, MAX_BYTES))?
        } else {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty());
            ensure!(
                folder.is_none_or(Path::is_dir),
                "the folder of {} does not exist",
                path.display()
            );
            Database::new(path)
        };
        if !database.is_utf8() {
            say(
                "MESSAGE this file's texts are in an old code page: they are kept, but cannot be shown",
            );
        }
        (self.path, self.open) = (path.into(), Some(database));
        // It may change, so it is read again when it is next needed.
        self.book = (self.book_path.clone()).map_or(BookFile::None, BookFile::Unread);
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        self.save_changes()?;
        self.open = None;
        Ok(())
    }

    fn save_changes(&mut self) -> Result<()> {
        (self.open.as_mut().filter(|open| open.has_changes())).map_or(Ok(()), save)
    }

    fn import(&mut self, path: &Path, game: &Position) -> Result<()> {
        let database = self.writable()?;
        let mut import = || database.import(&read_capped(path, MAX_LIBRARY_BYTES)?, game.rule());
        let found = import().with_context(|| format!("cannot import {}", path.display()))?;
        say(format_args!("MESSAGE imported {} moves", found.moves));
        if found.skipped > 0 {
            say(format_args!(
                "MESSAGE left out {} passes and moves after them",
                found.skipped
            ));
        }
        if found.foreign_texts > 0 {
            say(format_args!(
                "MESSAGE {} texts are in an old code page; 'amoba convert OLD.lib NEW.lib' makes them readable",
                found.foreign_texts
            ));
        }
        Ok(())
    }

    fn export(&self, path: &Path, game: &Position) -> Result<()> {
        let is_library = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("lib"));
        ensure!(is_library, "the name of a library must end in .lib");
        // An export is a part of what a library may hold, so it would never be an update of one.
        ensure!(!path.exists(), "{} exists: name a new file", path.display());
        // The library's cells are named as the GUI names them.
        let moves = self
            .shown
            .iter()
            .map(|&cell| super::yixin::labelled(cell, game.size()));
        let database = self.readable()?;
        let (bytes, exported) =
            database.export(&position_after(game, &moves.collect::<Vec<_>>())?)?;
        write_atomically(path, bytes)?;
        say(format_args!(
            "MESSAGE exported {exported} of {} positions: those of this rule, from the position shown",
            database.positions()
        ));
        Ok(())
    }

    fn readable(&self) -> Result<&Database> {
        self.open.as_ref().context(NONE_OPEN)
    }

    fn writable(&mut self) -> Result<&mut Database> {
        ensure!(!self.is_read_only, "the database is read-only");
        self.open.as_mut().context(NONE_OPEN)
    }
}

const NONE_OPEN: &str = "no database is open";

fn save(database: &mut Database) -> Result<()> {
    let path = database.path().to_owned();
    announce("SAVE", &path, || database.save())
}

/// The GUI shows a dialog from `START` to `DONE`, so that has to come after a failure too.
fn announce<T>(what: &str, path: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let name = path.to_string_lossy().replace(char::is_control, " ");
    say(format_args!("MESSAGE DATABASE {what} START {name}"));
    let result = work();
    say(format_args!("MESSAGE DATABASE {what} DONE"));
    result
}

fn position_after(game: &Position, moves: &[Point]) -> Result<Position> {
    let mut position = Position::new(game.rule(), game.size());
    for &point in moves {
        (position.play(point).ok()).with_context(|| format!("cannot play {}", cells(&[point])))?;
    }
    Ok(position)
}

fn is_same(a: &Path, b: &Path) -> bool {
    a == b
        || a.canonicalize()
            .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
