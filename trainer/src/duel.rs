//! The `match` command: two nets play pairs of games at fixed nodes.

use std::path::{Path, PathBuf};

use amoba::internal::Params;
use amoba_stats::{Estimate, Pentanomial};
use anyhow::{Context, Result};

use crate::arena::{self, Purpose};
use crate::game_file::{EXTENSION, Reader};
use crate::player::{Player, Searcher};
use crate::self_play::{self, Setting};
use crate::tuning;

/// The challenger's lead in Elo, with its 95% interval.
pub fn summary(pairs: &Pentanomial) -> String {
    let games = 2 * pairs.count();
    match pairs.estimate() {
        Some(Estimate { elo, low, high }) => {
            format!("{elo:+.0} Elo [{low:+.0}, {high:+.0}] in {games} games")
        }
        None => format!("no estimate in {games} games"),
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
        assert_eq!(summary(&results), "+89 Elo [+73, +105] in 800 games");
    }
}
