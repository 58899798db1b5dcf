//! The database that a GUI has opened, and the book: which files they are, and when one is saved.
//!
//! The GUI waits for none of these commands, so even a failure is only a `MESSAGE`.

mod book;
mod keeper;
mod libraries;
mod positions;
pub mod request;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use self::book::BookFile;
use self::keeper::{Keeper, Unsaved};
use self::request::{FileOperation, Operation, Request};
use super::output::{cells, complain, say};
use super::task::Task;
use crate::database::{Analysis, Database, MAX_BYTES, folder_of};
use crate::file::is_same_file;
use crate::memory::file_share;
use crate::proof::file::is_proof;
use crate::strategy::{Page, Records};
use crate::{Point, Position};

/// The memory that the files take is counted in such steps, as each new figure may empty the hash table.
const MEMORY_STEP: usize = 4 << 20;
/// A search that has run so long is filed as it goes.
const LONG_SEARCH: Duration = Duration::from_secs(1);
const NONE_OPEN: &str = "no database is open";

#[derive(Default)]
pub struct Shelf {
    /// What `INFO usedatabase 1` opens.
    path: PathBuf,
    /// If the book is a database.
    book_path: Option<PathBuf>,
    /// Whether it is a proof, which is played from beside any open database.
    has_proof: bool,
    pub book: BookFile,
    open: Option<Keeper>,
    pub is_read_only: bool,
    /// The moves last asked about, where a split or an export starts.
    shown: Vec<Point>,
    /// What is filed once the move has been sent.
    finding: Option<(Position, Option<Analysis>)>,
}

impl Shelf {
    pub fn new(default_path: PathBuf, book_path: Option<PathBuf>) -> Shelf {
        let book = book_path.clone().map_or(BookFile::None, BookFile::Unread);
        let has_proof = book_path.as_deref().is_some_and(is_proof);
        let book_path = book_path.filter(|_| !has_proof);
        Shelf {
            path: book_path.clone().unwrap_or(default_path),
            book,
            book_path,
            has_proof,
            ..Shelf::default()
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the database may be saved, or the book read, during the next search.
    pub fn may_work(&self) -> bool {
        self.is_open() || matches!(self.book, BookFile::Unread(_) | BookFile::Reading { .. })
    }

    pub fn set_used(&mut self, is_used: bool) -> Result<()> {
        match (is_used, self.is_open()) {
            (true, false) => self.open(&self.path.clone()),
            (false, true) => self.close(),
            _ => Ok(()),
        }
    }

    /// The open database outranks the book, and is the book if it is that file.
    pub(super) fn page(&self, position: &Position, task: &Task, threads: usize) -> Option<Page> {
        let open = self.open.as_ref().map(Keeper::database);
        let database = open.as_deref().or(self.book.database().map(Arc::as_ref))?;
        let is_book = self.is_book(database);
        // A search without limit is an analysis, which is to go deeper than the file.
        let allowance =
            Some(task.allowance(position, threads)).filter(|it| is_book && it.has_limit());
        let barred = &task.limits.barred;
        Some(Page::new(database, position, barred, allowance, task.seed))
    }

    /// The book for an opening's decisions, unless another database is open.
    pub(super) fn opening_book(&self) -> Option<Arc<dyn Records>> {
        match &self.open {
            Some(keeper) => self.is_book(&keeper.database()).then(|| keeper.records()),
            None => Some(self.book.database()?.clone()),
        }
    }

    fn is_book(&self, database: &Database) -> bool {
        (self.book_path.as_deref()).is_some_and(|path| is_same_file(path, database.path()))
    }

    pub fn fetch_book(&mut self, memory_limit: Option<usize>, patience: Duration) {
        if (self.has_proof || !self.is_open())
            && let Err(cause) = self.book.fetch(memory_limit, patience)
        {
            complain(&cause.context("playing without the book"));
        }
    }

    /// The most memory that the book and the database come to.
    pub fn bytes(&self) -> usize {
        let open = self.open.as_ref().map(Keeper::database);
        let bytes = open.map_or(0, |open| 1 + open.bytes_held() + open.bytes_to_save());
        self.book.bytes_held() + bytes.next_multiple_of(MEMORY_STEP)
    }

    /// Files each depth of a long search, so that a kill loses little of it.
    pub fn filer<'a>(&self, position: &'a Position) -> impl Fn(&Analysis) + Send + Sync + use<'a> {
        let file = self.writable().ok().map(Keeper::filer);
        move |analysis| {
            if let Some(file) = &file
                && analysis.report.elapsed >= LONG_SEARCH
            {
                // What goes wrong is said when the last result is filed.
                file(position, analysis).ok();
            }
        }
    }

    /// Notes a search's result. Without one, only the conclusions from what is on file will be drawn.
    pub fn note_finding(&mut self, position: &Position, analysis: Option<Analysis>) {
        self.finding = Some((position.clone(), analysis));
    }

    /// Files what was noted, if a database is open for that.
    pub fn file_finding(&mut self) {
        let (Some((position, analysis)), Ok(keeper)) = (self.finding.take(), self.writable())
        else {
            return;
        };
        let filed = match &analysis {
            Some(analysis) => keeper.database().store(&position, analysis),
            None => keeper.database().carry_back(&position),
        };
        filed.unwrap_or_else(|cause| complain(&cause));
    }

    pub fn save_by_hand(&self) {
        self.open.iter().for_each(Keeper::save_by_hand);
    }

    /// Makes an edit ahead of its turn, which a long search delays, so that it gets saved. It is made
    /// again in its turn, and answered then.
    pub fn edit_ahead(&self, operation: &Operation, moves: &[Point], game: &Position) {
        if let (Ok(keeper), Ok(position)) = (self.writable(), position_after(game, moves)) {
            positions::write(&mut keeper.database(), operation, &position).ok();
        }
    }

    /// `game` gives the rule and the size.
    pub fn answer(
        &mut self,
        request: Request,
        game: Result<&Position>,
        memory_limit: Option<usize>,
    ) -> Result<()> {
        if let Some(keeper) = &self.open {
            keeper.database().most_change_bytes = memory_limit.map(file_share);
        }
        match request {
            // The GUI asks this by itself after each move.
            Request::At(Operation::QueryChildren { .. }, _) if !self.is_open() => Ok(()),
            Request::At(operation, moves) => {
                let position = position_after(game?, &moves)?;
                self.shown = moves;
                let mut database = self.readable()?.database();
                if !positions::query(&database, &operation, &position) {
                    self.writable()?;
                    positions::edit(&mut database, operation, &position)?;
                }
                Ok(())
            }
            Request::Save => self.save()?.map_err(|unsaved| unsaved.cause),
            Request::File(FileOperation::Open, path) => self.open(&path),
            Request::File(FileOperation::Merge, path) => {
                let (keeper, other) = (self.writable()?, Database::read(&path, MAX_BYTES)?);
                let changed = keeper.alone(|database| database.merge(&other))?;
                say(format_args!(
                    "MESSAGE merged: {changed} positions are new or changed"
                ));
                Ok(())
            }
            Request::File(FileOperation::Import, path) => {
                let rule = game?.rule();
                (self.writable()?)
                    .alone(|database| libraries::import(database, &path, rule, memory_limit))
            }
            Request::File(FileOperation::Split, path) => {
                let (root, mut part) = (position_after(game?, &self.shown)?, Database::new(&path));
                part.most_change_bytes = memory_limit.map(file_share);
                let copied = self.readable()?.database().copy_branch(&root, &mut part)?;
                part.save()?;
                say(format_args!("MESSAGE copied {copied} positions"));
                Ok(())
            }
            Request::File(FileOperation::Export, path) => {
                // The library's cells are named as the GUI names them.
                let game = game?;
                let label = |&cell| super::yixin::labelled(cell, game.size());
                let root = position_after(game, &self.shown.iter().map(label).collect::<Vec<_>>())?;
                libraries::export(&self.readable()?.database(), &root, &path)
            }
        }
    }

    /// After an error the database still is open, and holds changes that are in no file.
    pub fn close(&mut self) -> Result<()> {
        self.save_changes(None)?;
        self.open = None;
        Ok(())
    }

    /// After an error the database that was open still is.
    fn open(&mut self, path: &Path) -> Result<()> {
        self.save_changes(Some(path))?;
        let database = if path.exists() {
            announce("LOAD", path, || Database::read(path, MAX_BYTES))?
        } else {
            ensure!(
                folder_of(path).is_dir(),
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
        if let (false, Err(cause)) = (self.is_read_only, database.check_can_save()) {
            let path = path.display();
            complain(&cause.context(format!(
                "{path} cannot be saved, so changes will go to a copy"
            )));
        }
        (self.path, self.open) = (path.into(), Some(Keeper::new(database)));
        // It may change, so it is read again when it is next needed.
        if let Some(path) = &self.book_path {
            self.book = BookFile::Unread(path.clone());
        }
        Ok(())
    }

    /// Succeeds if they are in any file. What its own will not take goes on in `next`, if that is new.
    fn save_changes(&self, next: Option<&Path>) -> Result<()> {
        let Some(keeper) = self.open.as_ref().filter(|keeper| keeper.has_changes()) else {
            return Ok(());
        };
        let Err(Unsaved { cause, is_rescued }) = self.save()? else {
            return Ok(());
        };
        match next.filter(|next| !next.exists() && keeper.save_copy(next).is_ok()) {
            Some(next) => {
                complain(&cause.context(format!("the work goes on in {}", next.display())))
            }
            None if is_rescued => complain(&cause),
            None => return Err(cause),
        }
        Ok(())
    }

    fn save(&self) -> Result<Result<(), Unsaved>> {
        let keeper = self.readable()?;
        Ok(announce("SAVE", &self.path, || keeper.save()))
    }

    fn readable(&self) -> Result<&Keeper> {
        self.open.as_ref().context(NONE_OPEN)
    }

    fn writable(&self) -> Result<&Keeper> {
        ensure!(!self.is_read_only, "the database is read-only");
        self.readable()
    }
}

/// The GUI shows a dialog from `START` to `DONE`, so that has to come after a failure too.
fn announce<T>(what: &str, path: &Path, work: impl FnOnce() -> T) -> T {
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
