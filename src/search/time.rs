//! Time management: the limits, one move's soft and hard share of them, and when to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

// The standard `Instant`, except in a browser, where that one panics.
use web_time::Instant;

/// The time that a move may take. The default has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The limit for this move. Zero means at once.
    pub turn: Option<Duration>,
    /// What is left of the game's time.
    pub left: Option<Duration>,
    /// What is added to the game's time for each move.
    pub increment: Duration,
    /// What the game clock has lost on an average move beyond the time of the search.
    pub(crate) lag: Duration,
}

/// The share of the game clock that an ordinary move takes. 10 lost 38 Elo, and 24 lost 14.
const MOVES_TO_PLAN_FOR: u32 = 16;
/// How many ordinary moves' time a hard move may take.
const MOST_EFFORT: u32 = 4;
/// Kept off the game clock for a stall of the machine. Some managers forgive nothing there.
const GAME_RESERVE: Duration = Duration::from_millis(80);
/// Kept for each move that may still come, since even an instant one crosses two pipes.
const RESERVE_PER_MOVE: Duration = Duration::from_millis(1);
const LEAST_TURN_RESERVE: Duration = Duration::from_millis(2);
const MOST_TURN_RESERVE: Duration = Duration::from_millis(100);

/// The time set aside for one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeBudget {
    /// After this, an ordinary move starts no new iteration.
    pub soft: Duration,
    /// The search stops here whatever it is doing.
    pub hard: Duration,
}

impl Clock {
    /// A limit for this move, and none for the game.
    pub fn per_move(time: Duration) -> Clock {
        Clock {
            turn: Some(time),
            ..Clock::default()
        }
    }

    pub(crate) fn has_limit(self) -> bool {
        self.turn.is_some() || self.left.is_some()
    }

    /// The game's time less what is kept back for stalls and for the moves to come.
    pub(crate) fn usable(self, empty_cells: usize) -> Option<Duration> {
        // The lag may double when the machine gets busier.
        let per_move = RESERVE_PER_MOVE + 2 * self.lag;
        let reserve = GAME_RESERVE + per_move * own_moves(empty_cells);
        Some(self.left?.saturating_sub(reserve))
    }

    pub(crate) fn budget(self, empty_cells: usize) -> TimeBudget {
        let turn = self.turn.map_or(Duration::MAX, |turn| {
            turn.saturating_sub((LEAST_TURN_RESERVE + turn / 32).min(MOST_TURN_RESERVE))
        });
        let Some(usable) = self.usable(empty_cells) else {
            // With only a move clock there is nothing to save time for.
            return TimeBudget {
                soft: Duration::MAX,
                hard: turn,
            };
        };
        let moves = own_moves(empty_cells).min(MOVES_TO_PLAN_FOR);
        let share = (usable / moves).saturating_add(self.increment / 4 * 3);
        let hard = share.saturating_mul(MOST_EFFORT).min(usable / 3).min(turn);
        TimeBudget {
            soft: share / 4 * 3,
            hard,
        }
    }
}

fn own_moves(empty_cells: usize) -> u32 {
    (empty_cells as u32).div_ceil(2).max(1)
}

/// Scales the soft limit after each iteration, so that hard moves get more time.
#[derive(Default)]
pub(super) struct SoftLimit {
    /// Best-move instability: recent changes of the best move, each half as heavy as the next.
    instability: f64,
}

/// What time management hears of an iteration.
pub(super) struct Iteration {
    pub best_move_changed: bool,
    pub score_drop: i32,
    /// The best move's share of all nodes so far.
    pub best_move_effort: f64,
}

impl SoftLimit {
    pub fn is_reached(&mut self, last: Iteration, elapsed: Duration, budget: TimeBudget) -> bool {
        self.instability = self.instability / 2.0 + f64::from(u8::from(last.best_move_changed));
        let instability = 1.0 + 0.6 * self.instability;
        let falling_eval = 1.0 + f64::from(last.score_drop.clamp(-20, 120)) / 70.0;
        let rivals_effort = 1.5 - last.best_move_effort;
        let factor = instability * falling_eval * rivals_effort;
        elapsed.as_secs_f64() > budget.soft.as_secs_f64() * factor
    }
}

#[cfg(target_family = "wasm")]
static HOST_SAYS_STOP: std::sync::OnceLock<fn() -> bool> = std::sync::OnceLock::new();

/// A handle on one search, for other threads to stop it or to change its clock.
/// The move's time runs from the moment that the handle is made.
#[derive(Clone, Debug)]
pub struct Control(Arc<State>);

#[derive(Debug)]
struct State {
    start: Instant,
    stopped: AtomicBool,
    clock: Mutex<Clock>,
}

impl Control {
    /// Starts the clock.
    pub fn new(clock: Clock) -> Control {
        Control(Arc::new(State {
            start: Instant::now(),
            stopped: AtomicBool::new(false),
            clock: Mutex::new(clock),
        }))
    }

    /// Makes the search answer with the best move that it has.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        #[cfg(target_family = "wasm")]
        if HOST_SAYS_STOP.get().is_some_and(|says_stop| says_stop()) {
            return true;
        }
        self.0.stopped.load(Ordering::Relaxed)
    }

    /// Makes every search ask its host whether to stop. A browser's worker has no second thread
    /// to call [`Control::stop`]. Only the first call counts.
    #[cfg(target_family = "wasm")]
    #[doc(hidden)]
    pub fn poll_host(says_stop: fn() -> bool) {
        HOST_SAYS_STOP.get_or_init(|| says_stop);
    }

    /// Replaces the limits. They still count from when the handle was made.
    pub(crate) fn set_clock(&self, clock: Clock) {
        *self.0.clock.lock().unwrap_or_else(PoisonError::into_inner) = clock;
    }

    pub(crate) fn clock(&self) -> Clock {
        *self.0.clock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The time since the handle was made.
    pub fn elapsed(&self) -> Duration {
        self.0.start.elapsed()
    }
}

/// A handle with no time limit.
impl Default for Control {
    fn default() -> Control {
        Control::new(Clock::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_move_clock_is_nearly_all_used() {
        let hard = |turn| Clock::per_move(ms(turn)).budget(200).hard;
        assert_eq!(hard(0), ms(0));
        assert!((ms(180)..ms(200)).contains(&hard(200)));
        assert_eq!(hard(30_000), ms(29_900));
    }

    #[test]
    fn the_game_clock_outlasts_a_full_board_of_hard_moves() {
        for (area, mut left) in [(225, ms(500)), (225, ms(2_000)), (484, ms(180_000))] {
            for empty_cells in (1..=area).rev().step_by(2) {
                let spent = Clock {
                    left: Some(left),
                    ..Clock::default()
                }
                .budget(empty_cells)
                .hard
                    + ms(1);
                left = left.checked_sub(spent).expect("time is left");
            }
        }
    }

    #[test]
    fn huge_limits_do_not_overflow() {
        let clock = Clock {
            turn: Some(Duration::MAX),
            left: Some(Duration::MAX),
            increment: Duration::MAX,
            ..Clock::default()
        };
        assert!(clock.budget(1).hard > ms(1_000_000));
    }
}
