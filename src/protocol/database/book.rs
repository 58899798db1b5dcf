//! Reads the book in the background, so that no size of it can cost a game on time or memory.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::database::{Database, MAX_BYTES};
use crate::protocol::system::{SMALL_STACK_BYTES, thread_builder};

/// The book may take one part in this many of the memory limit, and twice that while it is read.
const MEMORY_PARTS: usize = 4;

#[derive(Default)]
pub enum BookFile {
    #[default]
    None,
    /// The limits come after `START`, so it waits for the first move.
    Unread(PathBuf),
    Reading {
        result: Receiver<Result<Database>>,
        reserved_bytes: usize,
    },
    Read(Database),
}

impl BookFile {
    /// Starts to read it, if that has not begun, and waits for so long. An error comes only once.
    pub fn fetch(&mut self, memory_limit: Option<usize>, patience: Duration) -> Result<()> {
        match std::mem::take(self) {
            BookFile::Unread(path) => {
                let most = memory_limit.map(|limit| limit / MEMORY_PARTS);
                let most_bytes = most.map_or(MAX_BYTES, |most| most as u64);
                let (sender, result) = mpsc::channel();
                let read = move || sender.send(Database::read(&path, most_bytes)).is_ok();
                let thread =
                    thread_builder(SMALL_STACK_BYTES).and_then(|thread| thread.spawn(read).ok());
                thread.context("there is no thread to read it")?;
                *self = BookFile::Reading {
                    result,
                    reserved_bytes: 2 * most.unwrap_or_default(),
                };
                return self.fetch(memory_limit, patience);
            }
            BookFile::Reading {
                result,
                reserved_bytes,
            } => match result.recv_timeout(patience) {
                Ok(database) => *self = BookFile::Read(database?),
                Err(RecvTimeoutError::Timeout) => {
                    *self = BookFile::Reading {
                        result,
                        reserved_bytes,
                    }
                }
                Err(RecvTimeoutError::Disconnected) => bail!("reading it failed"),
            },
            settled => *self = settled,
        }
        Ok(())
    }

    pub fn database(&self) -> Option<&Database> {
        match self {
            BookFile::Read(database) => Some(database),
            _ => None,
        }
    }

    pub fn bytes_held(&self) -> usize {
        match self {
            BookFile::Reading { reserved_bytes, .. } => *reserved_bytes,
            _ => self.database().map_or(0, Database::bytes_held),
        }
    }
}
