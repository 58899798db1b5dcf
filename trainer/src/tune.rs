//! The `tune` command: SPSA over the search's constants.
//!
//! Each pair of games nudges all constants at random, one way for one player and the other way
//! for its opponent, and then moves them towards the winner's.

use std::collections::BTreeMap;
use std::path::Path;

use amoba::internal::Params;
use amoba::{Model, Score};
use anyhow::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arena::{self, Player};
use crate::game::Game;
use crate::game_file::{Appender, EXTENSION};
use crate::progress::Progress;
use crate::self_play::Setting;
use crate::storage;

const VERSION: u32 = 1;
/// Pairs that are played from the same values, and saved together.
const ROUND: u64 = 16;
const OPENING_BAR: i32 = 120;
/// The part of a step that one won game moves a constant by, at the start and at the end.
const GAIN: (f64, f64) = (0.04, 0.005);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// The run that this is part of, as text that is equal only for the same run.
    run: String,
    pairs: u64,
    values: BTreeMap<String, f64>,
}

impl State {
    pub fn load(path: &Path) -> Result<Option<State>> {
        storage::read_if_present(path, |bytes| storage::parse_json(bytes, VERSION))
    }

    /// The engine's constants, with the tuned ones moved by `sign` times their nudges.
    fn params(&self, nudges: &[f64], sign: f64) -> Params {
        let mut params = Params::default();
        for ((name, value, _), nudge) in params.entries().into_iter().zip(nudges) {
            if let Some(tuned) = self.values.get(name) {
                *value = (tuned + sign * nudge).round().max(0.0) as i32;
            }
        }
        params
    }

    /// Moves the values by `share` of the nudges.
    fn follow(&mut self, nudges: &[f64], share: f64) {
        for ((name, ..), nudge) in Params::default().entries().into_iter().zip(nudges) {
            if let Some(value) = self.values.get_mut(name) {
                *value = (*value + share * nudge).max(0.0);
            }
        }
    }
}

struct Trial {
    nudges: Vec<f64>,
    /// Wins less losses of the player that had the nudges added.
    lead: f64,
    games: Vec<Game>,
}

fn trial(setting: &Setting, model: &Model, state: &State, number: u64) -> Result<Trial> {
    let (variant, mut rng) = setting.draw(number);
    let nudge = |(_, _, step)| f64::from(step) * [-1.0, 1.0][rng.below(2)];
    let nudges: Vec<f64> = Params::default().entries().into_iter().map(nudge).collect();
    let opening = Player::new(model, setting.nodes).opening(variant, OPENING_BAR, &mut rng)?;
    let (mut lead, mut games) = (0.0, Vec::new());
    for signs in [[1.0, -1.0], [-1.0, 1.0]] {
        let mut players = signs.map(|sign| {
            let mut player = Player::new(model, setting.nodes);
            player.engine.set_params(state.params(&nudges, sign));
            player
        });
        let game = arena::play(&mut players, opening.clone(), 0.0, &mut rng)?;
        lead += match game.turns.iter().zip(signs.iter().cycle()).last() {
            Some((turn, sign)) if matches!(turn.score, Score::Win(_)) => *sign,
            _ => 0.0,
        };
        games.push(game);
    }
    Ok(Trial {
        nudges,
        lead,
        games,
    })
}

/// Keeps its state in `folder`, beside the games, which can be trained on.
pub fn run(setting: &Setting, pairs: u64, folder: &Path) -> Result<()> {
    let (model, path) = (setting.model()?, folder.join("tuning.json"));
    let Setting {
        net,
        nodes,
        variants,
        seed,
    } = setting;
    let variants: Vec<String> = variants.iter().map(ToString::to_string).collect();
    let (variants, net) = (
        variants.join(","),
        net.as_deref().unwrap_or("built in".as_ref()).display(),
    );
    let run = format!("{pairs} pairs of {variants} at {nodes} nodes, seed {seed}, net {net}");
    let mut state = State::load(&path)?.unwrap_or_else(|| State {
        version: VERSION,
        run: run.clone(),
        pairs: 0,
        values: (Params::default().entries().into_iter())
            .map(|(name, value, _)| (name.to_owned(), f64::from(*value)))
            .collect(),
    });
    storage::ensure_same_run(folder, &state.run, &run)?;
    let mut file = Appender::open(&folder.join(format!("tuning-{seed}.{EXTENSION}")))?;
    let mut progress = Progress::new("pairs", state.pairs, pairs);
    while state.pairs < pairs {
        let round = (state.pairs..pairs.min(state.pairs + ROUND)).into_par_iter();
        let trials: Result<Vec<_>> = round.map(|i| trial(setting, &model, &state, i)).collect();
        let trials = trials?;
        for trial in &trials {
            let gain = GAIN.0 + (GAIN.1 - GAIN.0) * state.pairs as f64 / pairs as f64;
            state.follow(&trial.nudges, gain * trial.lead);
            state.pairs += 1;
        }
        storage::replace(&path, &serde_json::to_vec_pretty(&state)?)?;
        (trials.iter().flat_map(|trial| &trial.games)).try_for_each(|game| file.append(game))?;
        progress.reach(state.pairs);
    }
    for (name, value) in &state.values {
        progress.say(&format!("{name} = {value:.0}"));
    }
    Ok(())
}
