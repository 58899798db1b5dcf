//! Proving from start to end on one thread and without a file, as in a browser.

use std::cell::Cell;
use std::time::Duration;

use amoba::{Control, Position};
use anyhow::{Result, bail};

use super::{Ending, Search};
use crate::{Draft, Proof};

/// A phone must be able to spare it, and WebAssembly never gives memory back.
const MOST_BYTES: usize = 192 << 20;
const NEWS_INTERVAL: Duration = Duration::from_millis(250);

/// It keeps the work on its last position, so that a search that was stopped can go on.
#[derive(Default)]
pub struct Solo(Option<Draft>);

impl Solo {
    /// A checked proof, or `None` if the search has no move left to try.
    pub fn prove(&mut self, position: &Position, tell: impl Fn(&Search)) -> Result<Option<Proof>> {
        let draft = self.0.take().filter(|draft| draft.is_for(position));
        let search = Search::new(draft.unwrap_or(Draft::new(position)), MOST_BYTES, 1, None);
        let (control, due) = (Control::default(), Cell::new(Duration::ZERO));
        let ending = search.work_and_tell(&control, &|| {
            if control.elapsed() >= due.get() {
                due.set(control.elapsed() + NEWS_INTERVAL);
                tell(&search);
            }
        });
        tell(&search);
        let draft = self.0.insert(search.into_draft());
        match ending {
            Ending::Proved => draft.finish(MOST_BYTES, &Control::default()).map(Some),
            Ending::Exhausted => Ok(None),
            Ending::OutOfMemory => bail!("the proof outgrows the memory that a browser has for it"),
            Ending::Stopped => bail!("it was stopped"),
        }
    }
}
