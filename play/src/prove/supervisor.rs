//! Runs work on threads until it ends, the time is up, or the user interrupts it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use amoba::Control;
use amoba_progress::say;
use anyhow::{Context, Result, anyhow};

use crate::task::CRASHED;

const TICK: Duration = Duration::from_millis(100);
/// A check that takes longer than this is announced.
const NOTICEABLE: Duration = Duration::from_secs(2);
/// A line may fill the board, and each move of it nests a few calls.
const STACK_BYTES: usize = 32 << 20;
/// Work goes on for this many times as long as the last save took, before the next.
const WORK_PER_SAVE: u32 = 30;

/// Spaces out the saves of long work, the further the larger it grows.
pub struct Saver {
    least_gap: Duration,
    due: Instant,
}

impl Saver {
    pub fn new(least_gap: Duration) -> Saver {
        let due = Instant::now() + least_gap;
        Saver { least_gap, due }
    }

    pub fn if_due(&mut self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        let began = Instant::now();
        if began >= self.due {
            save()?;
            self.due = Instant::now() + self.least_gap.max(began.elapsed() * WORK_PER_SAVE);
        }
        Ok(())
    }
}

/// The default has no deadline, and leaves an interrupt to end the program.
#[derive(Default)]
pub struct Supervisor {
    deadline: Option<Instant>,
    interrupt: Control,
}

impl Supervisor {
    pub fn new(limit: Option<Duration>) -> Result<Supervisor> {
        let interrupt = Control::default();
        let handle = interrupt.clone();
        ctrlc::set_handler(move || handle.stop())?;
        let deadline = limit.map(|limit| Instant::now() + limit);
        Ok(Supervisor {
            deadline,
            interrupt,
        })
    }

    /// Calls `tick` now and then meanwhile. If that fails, the work is stopped.
    pub fn run<T: Send>(
        &self,
        threads: usize,
        work: impl Fn(&Control) -> T + Sync,
        mut tick: impl FnMut() -> Result<()>,
    ) -> Result<Vec<T>> {
        let (control, work) = (&Control::default(), &work);
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last thread ends, or crashes.
            let (sender, receiver) = mpsc::channel::<()>();
            let spawn = |sender| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, move || (work(control), sender).0)
            };
            let handles = std::iter::repeat_n(sender, threads).map(spawn);
            let handles: Result<Vec<_>, _> = handles.collect();
            let handles = handles
                .inspect_err(|_| control.stop())
                .context("cannot start a thread")?;
            let mut ticked = Ok(());
            while receiver.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                ticked = ticked.and_then(|()| tick());
                let is_late = self.deadline.is_some_and(|it| Instant::now() >= it);
                if is_late || ticked.is_err() || self.interrupt.is_stopped() {
                    control.stop();
                }
            }
            let results: Vec<_> = handles.into_iter().map(|handle| handle.join()).collect();
            let results: Result<_, _> = results.into_iter().collect();
            ticked.and(results.map_err(|_| anyhow!(CRASHED)))
        })
    }

    /// Runs a check.
    pub fn run_one<T: Send>(&self, work: impl Fn(&Control) -> T + Sync) -> Result<T> {
        let mut unannounced = Some(Instant::now());
        let announce = || {
            let slow = unannounced.take_if(|since| since.elapsed() > NOTICEABLE);
            if slow.is_some() {
                say("Checking every reply.");
            }
            Ok(())
        };
        Ok(self.run(1, work, announce)?.remove(0))
    }
}
