//! The time limits a manager has set, and our own count of the game clock.

use std::mem::take;
use std::time::Duration;

use super::info::Time;
use crate::Clock;

/// Yixin-Board's move and game times for its levels that have no clock.
const YIXIN_NO_CLOCK: (Duration, Duration) =
    (Duration::from_secs(2_000), Duration::from_secs(100_000));
/// What a manager's clock may count for a move beyond what we can see.
const LAG: Duration = Duration::from_millis(2);
/// A larger gap between the manager's count and ours is a stall or a new setting, and won't recur.
const MOST_LAG: Duration = Duration::from_millis(50);
/// About how many moves the mean lag looks back on.
const LAG_MEMORY: u32 = 16;

#[derive(Debug, Default)]
pub(super) struct GameClock {
    /// `None` until the manager names a move time, be it an endless one.
    turn: Option<Option<Duration>>,
    game: Option<Duration>,
    increment: Duration,
    left: Option<Duration>,
    spent: Duration,
    /// `time_left` has come since the last move, so it outranks our count.
    told: bool,
    /// Our count includes a move that no `time_left` has confirmed yet.
    unconfirmed: bool,
    /// The mean of what the manager has counted for a move beyond what we saw.
    lag: Duration,
}

impl GameClock {
    /// `thinking` is how long the current search has run, which is not charged yet.
    pub(super) fn set(&mut self, time: Time, thinking: Duration) {
        match time {
            Time::Turn(turn) => self.turn = Some(turn),
            Time::Increment(increment) => self.increment = increment,
            Time::Left(left) => {
                let left = left.map(|left| left + thinking);
                if take(&mut self.unconfirmed)
                    && let Some((ours, theirs)) = self.left.zip(left)
                {
                    let lag = (ours + LAG).saturating_sub(theirs).min(MOST_LAG);
                    self.lag = (self.lag * (LAG_MEMORY - 1) + lag) / LAG_MEMORY;
                }
                (self.left, self.told) = (left, true);
            }
            Time::Game(game) => {
                self.game = game;
                self.recount();
            }
        }
    }

    pub(super) fn new_game(&mut self) {
        (self.spent, self.unconfirmed) = (Duration::ZERO, false);
        self.recount();
    }

    fn recount(&mut self) {
        if !self.told {
            self.left = self.game.map(|game| game.saturating_sub(self.spent));
        }
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    pub(super) fn charge_move(&mut self, time: Duration) {
        self.charge(time + LAG);
        self.left = self.left.map(|left| left + self.increment);
        (self.told, self.unconfirmed) = (false, true);
    }

    /// The clock for a search that starts `late` after it was asked for. `None` if the
    /// manager has set neither a move time nor a game time.
    pub(super) fn for_search(&self, late: Duration) -> Option<Clock> {
        let turn = self.turn.flatten();
        if turn.zip(self.game) == Some(YIXIN_NO_CLOCK) {
            return Some(Clock::default());
        }
        (self.turn.is_some() || self.left.is_some()).then(|| Clock {
            turn: turn.map(|turn| turn.saturating_sub(late)),
            left: self.left.map(|left| left.saturating_sub(late)),
            increment: self.increment,
            lag: self.lag,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    fn left(clock: &GameClock) -> Option<Duration> {
        clock.for_search(ms(0))?.left
    }

    fn with_game_time(millis: u64) -> GameClock {
        let mut clock = GameClock::default();
        clock.set(Time::Game(Some(ms(millis))), ms(0));
        clock
    }

    #[test]
    fn it_counts_the_game_clock_when_the_manager_does_not() {
        let mut clock = with_game_time(1000);
        clock.set(Time::Increment(ms(50)), ms(0));
        clock.charge_move(ms(300));
        assert_eq!(left(&clock), Some(ms(750) - LAG));
        clock.new_game();
        assert_eq!(left(&clock), Some(ms(1000)));
    }

    #[test]
    fn time_spent_before_the_limit_is_known_counts() {
        let mut clock = GameClock::default();
        clock.charge(ms(40));
        assert_eq!(left(&clock), None);
        clock.set(Time::Game(Some(ms(1000))), ms(0));
        assert_eq!(left(&clock), Some(ms(960)));
    }

    #[test]
    fn time_left_outranks_the_game_time_and_survives_a_start() {
        let mut clock = GameClock::default();
        clock.set(Time::Left(Some(ms(70))), ms(0));
        clock.set(Time::Game(Some(ms(1000))), ms(0));
        clock.new_game();
        assert_eq!(left(&clock), Some(ms(70)));
    }

    #[test]
    fn time_left_in_a_search_counts_from_when_it_came() {
        let mut clock = with_game_time(1000);
        clock.set(Time::Left(Some(ms(500))), ms(200));
        clock.charge_move(ms(300));
        assert_eq!(left(&clock), Some(ms(400) - LAG));
    }

    #[test]
    fn a_lagging_manager_never_sees_the_flag_fall() {
        for (area, game, lag) in [(225, 2_000, 8), (400, 20_000, 40)] {
            let (mut clock, mut theirs) = (with_game_time(game), ms(game));
            for empty_cells in (1..=area).rev().step_by(2) {
                clock.set(Time::Left(Some(theirs)), ms(0));
                let thought = clock.for_search(ms(0)).unwrap().budget(empty_cells).soft;
                clock.charge_move(thought);
                theirs = theirs.checked_sub(thought + ms(lag)).expect("time is left");
            }
        }
    }

    #[test]
    fn a_prompt_manager_costs_no_time() {
        let mut clock = with_game_time(1000);
        clock.charge_move(ms(300));
        clock.set(Time::Left(Some(ms(700))), ms(0));
        let search = clock.for_search(ms(0)).unwrap();
        assert_eq!((search.left, search.lag), (Some(ms(700)), ms(0)));
    }

    #[test]
    fn a_late_start_comes_off_both_limits() {
        let mut clock = with_game_time(1000);
        clock.set(Time::Turn(Some(ms(100))), ms(0));
        let search = clock.for_search(ms(30)).unwrap();
        assert_eq!((search.turn, search.left), (Some(ms(70)), Some(ms(970))));
    }
}
