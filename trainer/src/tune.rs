//! The `tune` command: SPSA over the search's constants.
//!
//! Each pair of games nudges the constants at random, one way for one player and the other way
//! for its opponent, and then moves them towards the winner's.

use std::path::PathBuf;

use amoba::Model;
use amoba::internal::Params;
use amoba_records::write_atomically;
use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use crate::arena::{self, Purpose};
use crate::game::Game;
use crate::game_file::{Appender, EXTENSION};
use crate::player::Player;
use crate::self_play::Setting;
use crate::tuning::{self, State};
use crate::{report, resume};

/// Pairs that are played from the same values, and saved together.
const ROUND: u64 = 16;
/// The steps that one won game moves a constant by, at the start and at the end, times the root
/// of the run's pairs. A constant that does not matter thus strays by less than a step in any run.
const GAIN: (f64, f64) = (1.4, 0.4);

#[derive(Args)]
pub struct Tune {
    /// How many pairs of games to play
    #[arg(long, default_value_t = 4_000)]
    pairs: u64,
    /// The folder for the state and the games
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The constants to tune; the fewer, the surer [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// An earlier run's tuning.json, to start from its result [default: the built-in constants]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    setting: Setting,
}

struct Trial {
    nudges: Vec<f64>,
    /// Wins less losses of the player that had the nudges added.
    lead: f64,
    games: Vec<Game>,
}

impl Tune {
    /// Keeps its state beside the games.
    pub fn run(&self) -> Result<()> {
        let (setting, pairs, folder) = (&self.setting, self.pairs, &self.out);
        let (net, path) = (setting.searcher.net()?, folder.join("tuning.json"));
        let (origin, seed) = (setting.origin(&net), setting.seed);
        let steps = self.steps()?;
        let start = self.from.as_deref().map(tuning::load).transpose()?;
        let mut run = format!("{pairs} pairs of {origin}, seed {seed}");
        run.extend(start.map(tuning::describe));
        run.extend((!self.only.is_empty()).then(|| format!(", only {}", self.only.join(","))));
        let mut state = resume::read_if_present(&path, State::parse)?
            .unwrap_or_else(|| State::new(run.clone(), start.unwrap_or_default()));
        resume::ensure_same_run(folder, &state.run, &run)?;
        let mut file = Appender::open(&folder.join(format!("tuning-{seed}.{EXTENSION}")), &origin)?;
        let mut progress = report::progress("pairs", state.pairs, pairs);
        while state.pairs < pairs {
            let round = (state.pairs..pairs.min(state.pairs + ROUND)).into_par_iter();
            let trials: Result<Vec<_>> = round
                .map(|i| self.trial(&net.model, &state, &steps, i))
                .collect();
            let trials = trials?;
            for trial in &trials {
                follow(&mut state, &trial.nudges, trial.lead, pairs);
            }
            // Games first: a kill in between then only repeats them, and training drops repeats.
            (trials.iter().flat_map(|trial| &trial.games))
                .try_for_each(|game| file.append(game))?;
            write_atomically(&path, serde_json::to_vec_pretty(&state)?)?;
            progress.reach(state.pairs);
        }
        let lines: Vec<String> = (state.result().iter())
            .map(|(name, value)| format!("{name} = {value:.0}"))
            .collect();
        drop(progress);
        report::result(&lines.join("\n"));
        Ok(())
    }

    /// Each constant's step, which is zero for one that stays.
    fn steps(&self) -> Result<Vec<f64>> {
        let mut params = Params::default();
        let entries = params.entries();
        let names: Vec<&str> = entries.iter().map(|&(name, ..)| name).collect();
        for name in &self.only {
            ensure!(
                names.contains(&name.as_str()),
                "the search has no constant {name:?}; it has {}",
                names.join(", ")
            );
        }
        let is_tuned = |name| self.only.is_empty() || self.only.iter().any(|only| only == name);
        let step = |&(name, _, step): &(_, _, i32)| f64::from(step * i32::from(is_tuned(name)));
        Ok(entries.iter().map(step).collect())
    }

    fn trial(&self, model: &Model, state: &State, steps: &[f64], number: u64) -> Result<Trial> {
        let ((variant, mut rng), nodes) = (self.setting.draw(number), self.setting.searcher.nodes);
        let nudge = |step| step * [-1.0, 1.0][rng.below(2)];
        let nudges: Vec<f64> = steps.iter().map(nudge).collect();
        let opening = Player::new(model, nodes).opening(variant, arena::LEVEL_POINTS, &mut rng)?;
        let (mut lead, mut games) = (0.0, Vec::new());
        for signs in [[1.0, -1.0], [-1.0, 1.0]] {
            let mut players = signs.map(|sign| {
                let params = tuning::params(&state.values, nudges.iter().map(|by| sign * by));
                Player::with_params(model, nodes, params).into()
            });
            let game = arena::play(&mut players, opening.clone(), Purpose::Tuning, &mut rng)?;
            lead += signs[0] * game.expected_lead();
            games.push(game);
        }
        Ok(Trial {
            nudges,
            lead,
            games,
        })
    }
}

/// Moves the values towards a pair's winner. The last third of a run is averaged.
fn follow(state: &mut State, nudges: &[f64], lead: f64, pairs: u64) {
    let done = state.pairs as f64 / pairs as f64;
    let gain = (GAIN.0 + (GAIN.1 - GAIN.0) * done) / (pairs as f64).sqrt();
    for ((name, ..), nudge) in Params::default().entries().into_iter().zip(nudges) {
        let moved = (state.values[name] + gain * lead * nudge).max(0.0);
        state.values.insert(name.to_owned(), moved);
    }
    state.pairs += 1;
    if 3 * state.pairs > 2 * pairs {
        state.average();
    }
}

#[cfg(test)]
mod tests {
    use amoba::internal::Rng;

    use super::*;

    #[test]
    fn a_constant_that_matters_finds_its_best_and_the_others_hardly_stray() {
        let (mut params, mut rng) = (Params::default(), Rng::new(1));
        let entries = params.entries();
        let mut state = State::new(String::new(), Params::default());
        let steps_off = |values: &tuning::Values, i: usize| {
            let (name, value, step) = &entries[i];
            (values[*name] - f64::from(**value)) / f64::from(*step)
        };
        while state.pairs < 5_000 {
            let signs: Vec<f64> = entries.iter().map(|_| [-1.0, 1.0][rng.below(2)]).collect();
            // The first constant is best two steps up, and being a step off costs about 4 Elo.
            let slope = 0.1 * (2.0 - steps_off(&state.values, 0));
            let lead = slope * signs[0] + [-1.0, 1.0][rng.below(2)];
            let nudges =
                (signs.iter().zip(&entries)).map(|(sign, entry)| sign * f64::from(entry.2));
            follow(&mut state, &nudges.collect::<Vec<_>>(), lead, 5_000);
        }
        let result = state.result();
        assert!((steps_off(&result, 0) - 2.0).abs() < 0.5);
        let squares: f64 = (1..entries.len())
            .map(|i| steps_off(&result, i).powi(2))
            .sum();
        assert!(squares / (entries.len() as f64) < 1.0, "{squares}");
    }
}
