//! The time that an engine is answerable for: what passed while we were awake to see its reply.
//!
//! We may be stopped by a signal, frozen with our container or starved of the processor. A reply
//! then lies unread, so the wait is cut into short laps, and a lap with a pause in it is forgiven.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::{Failure, os};

/// A lap that overruns its wait by more had a pause in it. Windows' timer ticks every 16 ms.
const LATENESS: Duration = Duration::from_millis(25);
/// What a lap with a pause is charged. It is above zero, so that a hang is caught even between pauses.
const PAUSED_LAP: Duration = Duration::from_millis(1);
/// A longer pause may have given one engine much free time, so its game is played again.
const SUSPENSION: Duration = Duration::from_secs(2);

thread_local! {
    /// When a stopwatch of this board last asked for the count of resumptions as it started, and the answer.
    static LAST_ASKED: Cell<Option<(Instant, u64)>> = const { Cell::new(None) };
}

pub struct Stopwatch {
    allowance: Duration,
    elapsed: Duration,
    lap_start: Instant,
    resumptions: u64,
}

impl Stopwatch {
    pub fn start(allowance: Duration) -> Self {
        let now = Instant::now();
        // Asking costs a system call, and no pause that matters fits in so short a time.
        let (resumptions, lap_start) = match LAST_ASKED.get() {
            Some((then, count)) if now - then <= PAUSED_LAP => (count, now),
            _ => {
                let count = os::resumptions();
                LAST_ASKED.set(Some((now, count)));
                (count, Instant::now())
            }
        };
        Self {
            allowance,
            elapsed: Duration::ZERO,
            resumptions,
            lap_start,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub fn left(&self) -> Duration {
        self.allowance.saturating_sub(self.elapsed)
    }

    /// Ends a lap in which we meant to wait for `wait` at most.
    pub fn lap(&mut self, wait: Duration) -> Result<(), Failure> {
        let now = Instant::now();
        let length = now - std::mem::replace(&mut self.lap_start, now);
        let mut was_stopped = false;
        if length > PAUSED_LAP {
            let resumptions = os::resumptions();
            was_stopped = std::mem::replace(&mut self.resumptions, resumptions) != resumptions;
            if was_stopped {
                // The stop may have come just now, and belong to the next lap.
                self.lap_start = Instant::now();
            }
        }
        self.charge(length, wait, was_stopped)
    }

    fn charge(&mut self, lap: Duration, wait: Duration, was_stopped: bool) -> Result<(), Failure> {
        if lap > SUSPENSION {
            return Err(Failure::Void);
        }
        let was_paused = was_stopped || lap > wait + LATENESS;
        self.elapsed += if was_paused { PAUSED_LAP } else { lap };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lap_with_a_pause_is_forgiven_with_or_without_a_signal() {
        let ms = Duration::from_millis;
        for (lap, was_stopped, charged) in [
            (30, false, Some(30)),
            (60, false, Some(60)),
            (30, true, Some(1)),
            (1800, false, Some(1)),
            (2100, true, None),
        ] {
            let mut stopwatch = Stopwatch::start(ms(500));
            let outcome = stopwatch.charge(ms(lap), ms(50), was_stopped).ok();
            assert_eq!(outcome.map(|()| stopwatch.elapsed()), charged.map(ms));
        }
    }
}
