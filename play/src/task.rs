//! Thinking in the background, so that the screen stays live.

use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use amoba::{Control, Engine};
use anyhow::{Result, anyhow};

pub const CRASHED: &str = "the search crashed";

/// Work on another thread. Dropping it stops the work.
pub struct Task<T> {
    control: Control,
    thread: Option<JoinHandle<Result<T>>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(
        control: Control,
        work: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Task<T> {
        let handle = control.clone();
        let thread = Some(thread::spawn(move || work(&handle)));
        Task { control, thread }
    }

    pub fn elapsed(&self) -> Duration {
        self.control.elapsed()
    }

    /// Empties the slot and gives the result, if the task in it has finished.
    pub fn collect(slot: &mut Option<Task<T>>) -> Option<Result<T>> {
        let thread = slot
            .as_mut()?
            .thread
            .take_if(|thread| thread.is_finished())?;
        *slot = None;
        Some(thread.join().unwrap_or_else(|_| Err(anyhow!(CRASHED))))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// An engine on as many threads as suit this machine.
pub fn full_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_threads(amoba::suggested_threads());
    engine
}

/// In seconds since 1970.
pub fn now() -> u64 {
    (SystemTime::UNIX_EPOCH.elapsed()).map_or(0, |time| time.as_secs())
}
