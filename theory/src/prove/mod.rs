//! The prover. It searches in rounds, each at a higher level: an allowance that a quiet move
//! spends some of, and an unlikely one more. Any number of threads may work on one search.

mod candidates;
mod ledger;
mod solo;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

use amoba::{Control, Point};
use amoba_stats::Shard;

use crate::draft::Draft;
use ledger::Ledger;
pub use solo::Solo;
use worker::Worker;

/// Why a thread has left the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Stopped,
    /// What is proved so far fills the memory allowed.
    OutOfMemory,
    /// The highest level found no win.
    Exhausted,
    /// The position is proved, or the share that was asked for.
    Proved,
}

pub struct Search {
    ledger: Mutex<Ledger>,
    bytes_per_thread: usize,
    share: Option<Shard>,
}

impl Search {
    /// What a draft may take of so many bytes. Saving it takes twice as much again.
    pub fn room_for_draft(bytes: usize) -> usize {
        bytes / 3
    }

    /// Half the memory goes to the threads' tables.
    pub fn new(draft: Draft, most_bytes: usize, threads: usize, share: Option<Shard>) -> Search {
        Search {
            ledger: Mutex::new(Ledger::new(draft, Search::room_for_draft(most_bytes / 2))),
            bytes_per_thread: most_bytes / 2 / threads.max(1),
            share,
        }
    }

    /// Searches on the calling thread. When it ends it stops `control`, and so the other threads.
    pub fn work(&self, control: &Control) -> Ending {
        self.work_and_tell(control, &|| {})
    }

    /// The same for a caller with no second thread. `tell` is called often, and may ask for the progress.
    pub fn work_and_tell(&self, control: &Control, tell: &dyn Fn()) -> Ending {
        self.work_up_to(worker::HIGHEST_LEVEL, control, tell)
    }

    pub(crate) fn work_up_to(&self, level: u8, control: &Control, tell: &dyn Fn()) -> Ending {
        let Err(ending) = Worker::new(self, control, tell).run(level);
        control.stop();
        ending
    }

    /// All that is known so far.
    pub fn draft(&self) -> Draft {
        self.ledger().draft.clone()
    }

    pub fn into_draft(self) -> Draft {
        let ledger = self.ledger.into_inner();
        ledger.unwrap_or_else(PoisonError::into_inner).draft
    }

    /// How many of [`Search::replies`] are refuted, and how many there are.
    pub fn tally(&self) -> (usize, usize) {
        let replies = self.replies();
        (replies.iter().filter(|it| it.1).count(), replies.len())
    }

    /// As [`Draft::replies`], for this search's share.
    pub fn replies(&self) -> Vec<(Option<Point>, bool)> {
        self.ledger().draft.replies(self.share)
    }

    /// Whether the search has found its win.
    pub fn is_whole(&self) -> bool {
        self.ledger().draft.is_whole()
    }

    /// The level of the present round, and how many positions are proved.
    pub fn progress(&self) -> (u8, usize) {
        let ledger = self.ledger();
        (ledger.level, ledger.draft.positions())
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        // What was proved before a thread crashed is still worth saving.
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
