//! The mathematics of match results, and the draws and shards of a run. Nothing here knows of games or engines.
//!
//! It serves Amoba's own programs, and any release may change any of it.

#![doc(hidden)]

mod draws;
mod pairs;
mod ratings;
mod shard;
mod sprt;

pub use draws::Draws;
pub use pairs::{Estimate, Pentanomial};
pub use ratings::ratings;
pub use shard::Shard;
pub use sprt::{Hypothesis, MAX_NELO, Model, Sprt};

/// A 95% interval reaches this many standard deviations to each side.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Normalised Elo is a game's lead over one half, in standard deviations, times 800 / ln 10. A pair's
/// deviation is a game's over √2.
const NELO_PER_PAIR_DEVIATION: f64 = 800.0 / std::f64::consts::LN_10 / std::f64::consts::SQRT_2;

/// The expected score, from 0 to 1, of a player who is `elo` stronger.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The inverse of [`expected_score`]; infinite from 0 down and from 1 up.
fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// Plays imaginary pairs of games for the tests.
#[cfg(test)]
struct Simulator(Draws);

#[cfg(test)]
impl Simulator {
    /// Half points from one pair. Openings favour one colour, and a fifth of the games are drawn.
    fn pair(&mut self, elo: f64) -> usize {
        let mut uniform = || self.0.below(1 << 30) as f64 / f64::from(1 << 30);
        let bias = 0.2 * uniform();
        let mut game = |score: f64| match uniform() {
            luck if luck < score - 0.1 => 2,
            luck if luck < score + 0.1 => 1,
            _ => 0,
        };
        game(expected_score(elo) + bias) + game(expected_score(elo) - bias)
    }

    fn pairs(&mut self, elo: f64, count: usize) -> Pentanomial {
        let mut pairs = Pentanomial::default();
        (0..count).for_each(|_| pairs.0[self.pair(elo)] += 1);
        pairs
    }
}
