//! One engine's time in one game.

use std::time::Duration;

use crate::settings::Limits;

/// How the protocol spells a game with no clock.
const ENDLESS_MS: i128 = i32::MAX as i128;

pub struct Clock {
    turn: Option<Duration>,
    /// All the time granted so far, increments included.
    pub granted: Option<Duration>,
    increment: Duration,
    pub used: Duration,
}

impl Clock {
    pub fn new(limits: &Limits) -> Self {
        Self {
            turn: limits.turn_ms.map(Duration::from_millis),
            granted: (limits.match_ms > 0).then(|| Duration::from_millis(limits.match_ms)),
            increment: Duration::from_millis(limits.increment_ms),
            used: Duration::ZERO,
        }
    }

    /// What is left on the game clock. It is below zero once the tolerance is being used.
    pub fn balance_ms(&self) -> Option<i128> {
        Some((self.granted?.as_nanos() as i128 - self.used.as_nanos() as i128) / 1_000_000)
    }

    /// The value of `INFO time_left`. Never 0, which some engines read as no limit.
    pub fn left_ms(&self) -> i128 {
        self.balance_ms().unwrap_or(ENDLESS_MS).clamp(1, ENDLESS_MS)
    }

    /// How long the next move may take. The game clock's tolerance is given once a game, not once a move.
    pub fn allowance(&self, tolerance: Duration) -> Duration {
        let by_turn = self.turn.map(|turn| turn + tolerance);
        let by_game = self
            .granted
            .map(|granted| (granted + tolerance).saturating_sub(self.used));
        by_turn
            .into_iter()
            .chain(by_game)
            .min()
            .expect("every engine has one clock or the other")
    }

    pub fn charge(&mut self, elapsed: Duration) {
        self.used += elapsed;
        self.granted = self.granted.map(|granted| granted + self.increment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_clock_rules_and_tolerance_is_spent_only_once() {
        let ms = Duration::from_millis;
        let mut clock = Clock {
            turn: Some(ms(600)),
            granted: Some(ms(1000)),
            increment: ms(10),
            used: ms(0),
        };
        assert_eq!((clock.left_ms(), clock.allowance(ms(100))), (1000, ms(700)));
        clock.charge(ms(650));
        assert_eq!((clock.left_ms(), clock.allowance(ms(100))), (360, ms(460)));
        clock.charge(ms(450));
        assert_eq!((clock.left_ms(), clock.allowance(ms(100))), (1, ms(20)));
    }
}
