//! The `match` command: two nets play pairs of games at fixed nodes.

use std::fmt;
use std::path::{Path, PathBuf};

use amoba::internal::Params;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::arena::{self, Purpose};
use crate::game_file::{EXTENSION, Reader};
use crate::player::{Player, Searcher};
use crate::self_play::{self, Setting};
use crate::tuning;

/// Pairs by the half points that the challenger took from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// The challenger's mean score, and its standard error.
    pub fn score(self) -> (f64, f64) {
        let pairs = self.0.iter().sum::<u64>() as f64;
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            let shares = (0..).zip(self.0).map(|(half_points, count)| {
                measure(f64::from(half_points) / 4.0) * count as f64 / pairs
            });
            shares.sum::<f64>()
        };
        let mean = mean_of(&|score| score);
        let variance = mean_of(&|score| (score - mean).powi(2));
        (mean, (variance / pairs).sqrt())
    }
}

/// Elo with its 95% interval.
impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, error) = self.score();
        let [elo, low, high] = [0.0, -1.96, 1.96].map(|errors| {
            let score = (mean + errors * error).clamp(0.0, 1.0);
            400.0 * (score / (1.0 - score)).log10()
        });
        let games = 2 * self.0.iter().sum::<u64>();
        write!(f, "{elo:+.0} Elo [{low:+.0}, {high:+.0}] in {games} games")
    }
}

pub fn file_in(folder: &Path, seed: u32) -> PathBuf {
    folder.join(format!("match-{seed}.{EXTENSION}"))
}

/// The setting's searcher is the challenger. The games are kept in `path`, and can be trained on.
/// With `tuned` it has those constants, and the two get equal work in place of equal nodes.
pub fn run(
    setting: &Setting,
    tuned: Option<Params>,
    opponent: &Searcher,
    pairs: u64,
    path: &Path,
) -> Result<Pentanomial> {
    let searchers = [&setting.searcher, opponent];
    let nets = [setting.searcher.net()?, opponent.net()?];
    let (ours, theirs) = (setting.origin(&nets[0]), opponent.describe(&nets[1]));
    let constants = tuned.map_or(String::new(), tuning::describe);
    let origin = format!("{ours}{constants} against one {theirs}");
    self_play::fill(path, &origin, 2 * pairs, None, |number| {
        let player = |side: usize| {
            let (model, nodes) = (&nets[side].model, searchers[side].nodes);
            match tuned {
                Some(tuned) => Player::with_params(model, nodes, [tuned, Params::default()][side]),
                None => Player::new(model, nodes),
            }
        };
        let (variant, mut rng) = setting.draw(number / 2);
        let opening = player(1).opening(variant, arena::LEVEL_POINTS, &mut rng)?;
        let first = (number % 2) as usize;
        arena::play(
            &mut [first, 1 - first].map(|side| player(side).into()),
            opening,
            Purpose::Match,
            &mut rng,
        )
    })?;

    let (mut reader, mut results) = (Reader::open(path)?, Pentanomial::default());
    for _ in 0..pairs {
        let mut lead =
            || -> Result<_> { Ok(reader.next_game()?.context("a game is gone")?.lead()) };
        results.0[(2 + lead()? - lead()?) as usize] += 1;
    }
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_comes_from_the_pairs() {
        // The mean is 0.625, and its standard error is sqrt(0.046875 / 400).
        let results = Pentanomial([0, 0, 300, 0, 100]);
        assert_eq!(results.to_string(), "+89 Elo [+73, +105] in 800 games");
    }
}
