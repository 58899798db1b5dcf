//! A game's clock, in milliseconds. The front end tells it how much time has passed.

use std::collections::BTreeMap;
use std::time::Duration;

use amoba::Color;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Table;

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TimeControl {
    pub base: u32,
    pub increment: u32,
}

impl TimeControl {
    pub fn usual() -> [TimeControl; 5] {
        [(1, 0), (3, 2), (5, 3), (10, 5), (30, 10)].map(|(minutes, seconds)| TimeControl {
            base: minutes * 60_000,
            increment: seconds * 1000,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Times {
    black: f64,
    white: f64,
}

impl Times {
    fn full(control: TimeControl) -> Times {
        let (black, white) = (control.base.into(), control.base.into());
        Times { black, white }
    }

    fn of(&mut self, color: Color) -> &mut f64 {
        match color {
            Color::Black => &mut self.black,
            Color::White => &mut self.white,
        }
    }
}

/// The site stores it as it is, so a change here needs a new version there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Clock {
    #[serde(flatten)]
    control: TimeControl,
    left: Times,
    /// What was left after each move, by ply, for undo to go back to.
    history: BTreeMap<usize, Times>,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Clock {
        Clock {
            control,
            left: Times::full(control),
            history: BTreeMap::new(),
        }
    }

    /// From JSON, where `null` is no clock.
    pub fn parse(text: &str) -> Result<Option<Clock>> {
        let is_sound = |clock: &Clock| {
            let mut times = clock.history.values().chain([&clock.left]);
            times.all(|it| it.black.min(it.white) >= 0.0)
        };
        (serde_json::from_str(text).ok())
            .filter(|clock: &Option<Clock>| clock.as_ref().is_none_or(is_sound))
            .context("its clock is damaged")
    }

    /// As the engine takes it, with `most` for this move.
    pub(super) fn for_move(&self, mover: Color, most: Duration) -> amoba::Clock {
        let (mut clock, mut left) = (amoba::Clock::per_move(most), self.left);
        clock.left = Some(Duration::from_millis(*left.of(mover) as u64));
        clock.increment = Duration::from_millis(self.control.increment.into());
        clock
    }

    pub(super) fn press(&mut self, mover: Color, ply: usize) {
        *self.left.of(mover) += f64::from(self.control.increment);
        self.history.insert(ply, self.left);
    }

    pub(super) fn rewind(&mut self, ply: usize) {
        self.left = *self.history.get(&ply).unwrap_or(&Times::full(self.control));
    }
}

impl Table {
    pub fn with_clock(mut self, clock: Option<Clock>) -> Table {
        (self.setup.clock, self.clock) = (clock.as_ref().map(|it| it.control), clock);
        self
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// Whose time runs. Nobody's does before the first stone, or in an opening.
    pub(super) fn running(&self) -> Option<Color> {
        let is_under_way = self.game.ply() > 0 && self.live_opening().is_none() && !self.is_over();
        (is_under_way && self.clock.is_some()).then(|| self.actor())
    }

    /// The same, but time stands while the player to act has no board in sight, or Amoba no engine.
    /// In a stored game that is `only_opened`, it waits for the user's move.
    pub fn ticking(&self, in_sight: bool, has_engine: bool, only_opened: bool) -> Option<Color> {
        let can_act = in_sight && (has_engine || !self.is_engines_turn());
        self.running().filter(|_| can_act && !only_opened)
    }

    /// Takes time off the clock that runs. Its player loses when none is left.
    pub fn spend(&mut self, millis: f64) {
        if let (Some(color), Some(clock)) = (self.running(), &mut self.clock) {
            let left = clock.left.of(color);
            *left = (*left - millis).max(0.0);
            if *left == 0.0 {
                self.give_up(color, true);
            }
        }
    }
}
