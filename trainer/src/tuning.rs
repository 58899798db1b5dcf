//! `tuning.json`: where a run of `tune` has got to.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use amoba::internal::Params;
use amoba_records::json;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;
/// How far above its built-in value a constant may lie, which keeps the search's sums from overflowing.
const MOST_STEPS: i32 = 20;
/// The names that earlier releases stored, and today's.
const RENAMED: [(&str, &str); 28] = [
    ("aspiration", "aspiration_delta"),
    ("futility_base", "rfp_base"),
    ("futility_per_ply", "rfp_per_ply"),
    ("razor_base", "razoring_base"),
    ("razor_per_ply", "razoring_per_ply"),
    ("doubt_futility", "rfp_doubt"),
    ("doubt_razor", "razoring_doubt"),
    ("doubt_deficit", "alpha_gap_doubt"),
    ("calm_horizon", "qsearch_calm_depth"),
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
    ("cut_node_reduction", "lmr_cut_node"),
    ("pv_relief", "lmr_tt_pv"),
    ("unknown_node_reduction", "iir_reduction"),
    ("parry_refund", "parry_extension"),
    ("defence_refund", "defence_extension"),
    ("refuter_bonus", "refutation_bonus"),
    ("correction_pace", "correction_rate"),
];

/// Constants by name. They may include some that the search no longer has, and lack its newest.
pub type Values = BTreeMap<String, f64>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// The run that this is part of, as text that is equal only for the same run.
    pub run: String,
    pub pairs: u64,
    pub values: Values,
    /// The mean of the values over the last so many pairs. Version 1 has neither.
    #[serde(default)]
    mean: Values,
    #[serde(default)]
    mean_pairs: u64,
}

impl State {
    pub fn new(run: String, params: Params) -> State {
        State {
            version: VERSION,
            run,
            pairs: 0,
            values: values_of(params),
            mean: Values::new(),
            mean_pairs: 0,
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<State> {
        let mut state: State = json::parse(bytes, VERSION)?;
        state.version = VERSION;
        for (old, new) in RENAMED {
            if let Some(value) = state.values.remove(old) {
                state.values.insert(new.to_owned(), value);
            }
        }
        for (name, value) in values_of(Params::default()) {
            state.values.entry(name).or_insert(value);
        }
        Ok(state)
    }

    /// Takes the present values into the mean.
    pub fn average(&mut self) {
        self.mean_pairs += 1;
        for (name, &value) in &self.values {
            let mean = self.mean.entry(name.clone()).or_insert(value);
            *mean += (value - *mean) / self.mean_pairs as f64;
        }
    }

    /// The best guess so far.
    pub fn result(&self) -> Values {
        let mut result = self.values.clone();
        result.extend(self.mean.clone());
        result
    }
}

fn values_of(mut params: Params) -> Values {
    (params.entries().into_iter())
        .map(|(name, value, _)| (name.to_owned(), f64::from(*value)))
        .collect()
}

/// The values, each moved by its nudge and held to the range that the search can take.
pub fn params(values: &Values, nudges: impl IntoIterator<Item = f64>) -> Params {
    let mut params = Params::default();
    for ((name, value, step), nudge) in params.entries().into_iter().zip(nudges) {
        let most = f64::from(*value + MOST_STEPS * step);
        *value = (values[name] + nudge).round().clamp(0.0, most) as i32;
    }
    params
}

/// The result of the run in this file.
pub fn load(path: &Path) -> Result<Params> {
    let read = || State::parse(&fs::read(path)?);
    let state = read().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(params(&state.result(), std::iter::repeat(0.0)))
}

/// What a run's description says of constants that are not the built-in ones.
pub fn describe(params: Params) -> String {
    let text = format!("{:?}", values_of(params));
    format!(", constants {:08x}", crc32fast::hash(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_earlier_name_leads_to_a_constant_of_the_search() {
        let values = values_of(Params::default());
        for (_, name) in RENAMED {
            assert!(values.contains_key(name), "{name}");
        }
    }
}
