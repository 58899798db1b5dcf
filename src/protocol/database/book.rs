//! Reads the book in the background, so that no size of it can cost a game on time or memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::database::{Database, MAX_BYTES};
use crate::file::read_capped;
use crate::memory::{file_share, reading_share};
use crate::proof::Playbook;
use crate::proof::file::{MAX_FILE_BYTES, Unpacked, is_proof};
use crate::protocol::system::spawn_small;

/// A proof that suits this memory limit, and so any manager's, is read in some hundredths of a second.
const SMALL_LIMIT: usize = 32 << 20;

#[derive(Default)]
pub enum BookFile {
    #[default]
    None,
    /// The limits come after `START`, so it waits for the first move.
    Unread(PathBuf),
    Reading {
        result: Receiver<Result<BookFile>>,
        reserved_bytes: usize,
    },
    Database(Arc<Database>),
    Proof(Playbook),
}

impl BookFile {
    fn read(path: &Path, most_bytes: Option<usize>) -> Result<BookFile> {
        if !is_proof(path) {
            let database = Database::read(path, most_bytes.map_or(MAX_BYTES, |most| most as u64));
            return Ok(BookFile::Database(database?.into()));
        }
        // The index of its steps may be larger than the steps.
        let most = most_bytes.map_or(MAX_FILE_BYTES, |most| MAX_FILE_BYTES.min(most / 3));
        let read = || Playbook::new(Unpacked::new(&read_capped(path, most as u64)?, most)?);
        (read().map(BookFile::Proof)).with_context(|| format!("cannot read {}", path.display()))
    }

    /// One move without its proof would leave it for good, so a small one is read before the game.
    /// Whatever is wrong with it shows at the first move.
    pub fn read_small_proof(&mut self) {
        if let BookFile::Unread(path) = self
            && is_proof(path)
            && let Ok(book) = BookFile::read(path, Some(file_share(SMALL_LIMIT)))
        {
            *self = book;
        }
    }

    /// Starts to read it, if that has not begun, and waits for so long. An error comes only once.
    pub fn fetch(&mut self, memory_limit: Option<usize>, patience: Duration) -> Result<()> {
        let book = match std::mem::take(self) {
            BookFile::Unread(path) => {
                let most = memory_limit.map(file_share);
                let (sender, result) = mpsc::channel();
                let read = move || drop(sender.send(BookFile::read(&path, most)));
                ensure!(spawn_small(read), "there is no thread to read it");
                BookFile::Reading {
                    result,
                    reserved_bytes: memory_limit.map_or(0, reading_share),
                }
            }
            book => book,
        };
        *self = match &book {
            BookFile::Reading { result, .. } => match result.recv_timeout(patience) {
                Ok(read) => read?,
                Err(RecvTimeoutError::Timeout) => book,
                Err(RecvTimeoutError::Disconnected) => bail!("reading it failed"),
            },
            _ => book,
        };
        Ok(())
    }

    pub fn database(&self) -> Option<&Arc<Database>> {
        match self {
            BookFile::Database(database) => Some(database),
            _ => None,
        }
    }

    pub fn proof(&self) -> Option<&Playbook> {
        match self {
            BookFile::Proof(proof) => Some(proof),
            _ => None,
        }
    }

    pub fn bytes_held(&self) -> usize {
        match self {
            BookFile::Reading { reserved_bytes, .. } => *reserved_bytes,
            BookFile::Proof(proof) => proof.bytes_held(),
            _ => self.database().map_or(0, |it| it.bytes_held()),
        }
    }
}
