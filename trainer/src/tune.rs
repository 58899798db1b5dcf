//! The `tune` command: SPSA over the search's constants.
//!
//! Each pair of games nudges all constants at random, one way for one player and the other way
//! for its opponent, and then moves them towards the winner's.

use std::collections::BTreeMap;
use std::path::Path;

use amoba::Model;
use amoba::internal::Params;
use amoba_records::{json, write_atomically};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arena::{self, Player};
use crate::game::Game;
use crate::game_file::{Appender, EXTENSION};
use crate::self_play::Setting;
use crate::{report, resume};

const VERSION: u32 = 1;
/// Pairs that are played from the same values, and saved together.
const ROUND: u64 = 16;
/// The part of a step that one won game moves a constant by, at the start and at the end.
const GAIN: (f64, f64) = (0.04, 0.005);
/// The names that earlier releases stored, and today's.
const RENAMED: [(&str, &str); 32] = [
    ("aspiration", "aspiration_delta"),
    ("futility_base", "rfp_base"),
    ("futility_per_ply", "rfp_per_ply"),
    ("razor_base", "razoring_base"),
    ("razor_per_ply", "razoring_per_ply"),
    ("doubt_futility", "rfp_doubt"),
    ("doubt_razor", "razoring_doubt"),
    ("doubt_deficit", "alpha_gap_doubt"),
    ("doubt_relief", "lmr_doubt"),
    ("calm_horizon", "qsearch_calm_depth"),
    ("table_trust", "alpha_gap_tt_weight"),
    ("cutoff_caution", "fail_high_blend_depth"),
    ("moves_base", "lmp_base"),
    ("moves_per_ply", "lmp_per_ply"),
    ("surprise_base", "policy_pruning_base"),
    ("surprise_per_ply", "policy_pruning_per_ply"),
    ("late_reduction", "lmr_log_scale"),
    ("surprise_reduction", "lmr_policy"),
    ("free_surprise", "lmr_policy_offset"),
    ("deficit_reduction", "lmr_alpha_gap"),
    ("surplus_reduction", "above_alpha_reduction"),
    ("raised_reduction", "lmr_alpha_raised"),
    ("four_reduction", "lmr_four"),
    ("least_reduced", "lmr_min_depth"),
    ("cut_node_reduction", "lmr_cut_node"),
    ("pv_relief", "lmr_tt_pv"),
    ("unknown_node_reduction", "iir_reduction"),
    ("parry_refund", "parry_extension"),
    ("defence_refund", "defence_extension"),
    ("refuter_bonus", "refutation_bonus"),
    ("correction_pace", "correction_rate"),
    ("correction_memory", "correction_kept"),
];

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct State {
    version: u32,
    /// The run that this is part of, as text that is equal only for the same run.
    run: String,
    pairs: u64,
    values: BTreeMap<String, f64>,
}

impl State {
    fn parse(bytes: &[u8]) -> Result<State> {
        let mut state: State = json::parse(bytes, VERSION)?;
        for (old, new) in RENAMED {
            if let Some(value) = state.values.remove(old) {
                state.values.insert(new.to_owned(), value);
            }
        }
        let (there, here) = (&state.values, shipped_values());
        let odd: Vec<&str> = (there.keys().chain(here.keys()))
            .filter(|&name| there.contains_key(name) != here.contains_key(name))
            .map(String::as_str)
            .collect();
        ensure!(
            odd.is_empty(),
            "it tunes other constants than this program has; use a new folder\n  not in both: {}",
            odd.join(", ")
        );
        Ok(state)
    }

    /// The values, moved by `sign` times their nudges.
    fn params(&self, nudges: &[f64], sign: f64) -> Params {
        let mut params = Params::default();
        for ((name, value, _), nudge) in params.entries().into_iter().zip(nudges) {
            *value = (self.values[name] + sign * nudge).round().max(0.0) as i32;
        }
        params
    }

    /// Moves the values by `share` of the nudges.
    fn follow(&mut self, nudges: &[f64], share: f64) {
        for ((name, ..), nudge) in Params::default().entries().into_iter().zip(nudges) {
            let moved = (self.values[name] + share * nudge).max(0.0);
            self.values.insert(name.to_owned(), moved);
        }
    }
}

fn shipped_values() -> BTreeMap<String, f64> {
    (Params::default().entries().into_iter())
        .map(|(name, value, _)| (name.to_owned(), f64::from(*value)))
        .collect()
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
    let opening = Player::new(model, setting.searcher.nodes).opening(
        variant,
        arena::LEVEL_POINTS,
        &mut rng,
    )?;
    let (mut lead, mut games) = (0.0, Vec::new());
    for signs in [[1.0, -1.0], [-1.0, 1.0]] {
        let mut players = signs.map(|sign| {
            let mut player = Player::new(model, setting.searcher.nodes);
            player.engine.set_params(state.params(&nudges, sign));
            player
        });
        let game = arena::play(&mut players, opening.clone(), 0.0, &mut rng)?;
        lead += signs[0] * f64::from(game.lead());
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
    let (model, path) = (setting.searcher.model()?, folder.join("tuning.json"));
    let (origin, seed) = (setting.origin(&model), setting.seed);
    let run = format!("{pairs} pairs of {origin}, seed {seed}");
    let mut state = resume::read_if_present(&path, State::parse)?.unwrap_or_else(|| State {
        version: VERSION,
        run: run.clone(),
        pairs: 0,
        values: shipped_values(),
    });
    resume::ensure_same_run(folder, &state.run, &run)?;
    let mut file = Appender::open(&folder.join(format!("tuning-{seed}.{EXTENSION}")), &origin)?;
    let mut progress = report::progress("pairs", state.pairs, pairs);
    while state.pairs < pairs {
        let round = (state.pairs..pairs.min(state.pairs + ROUND)).into_par_iter();
        let trials: Result<Vec<_>> = round.map(|i| trial(setting, &model, &state, i)).collect();
        let trials = trials?;
        for trial in &trials {
            let gain = GAIN.0 + (GAIN.1 - GAIN.0) * state.pairs as f64 / pairs as f64;
            state.follow(&trial.nudges, gain * trial.lead);
            state.pairs += 1;
        }
        // Games first: a kill in between then only repeats them, and training drops repeats.
        (trials.iter().flat_map(|trial| &trial.games)).try_for_each(|game| file.append(game))?;
        write_atomically(&path, serde_json::to_vec_pretty(&state)?)?;
        progress.reach(state.pairs);
    }
    let lines: Vec<String> = (state.values.iter())
        .map(|(name, value)| format!("{name} = {value:.0}"))
        .collect();
    report::finish(progress, &lines.join("\n"));
    Ok(())
}
