//! How wrong a value or a policy is.

use std::f32::consts::LN_2;
use std::iter::Sum;
use std::ops::Add;

use amoba::internal::{Eval, POINTS_PER_LOGIT};

/// The policy's gradients are far larger than the value's, and would take over the shared layer.
const POLICY_SHARE: f32 = 0.16;
/// The quick policy has only a part of the full one's weights, which would else not work alone.
const QUICK_POLICY_SHARE: f32 = 0.05;
const DOUBT_SHARE: f32 = 0.01;
/// A value's error counts up to this many log-odds, since a proof is infinitely far off.
const MOST_ERROR: f32 = 3.0;

/// Summed over samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// Cross-entropy beyond that of a perfect answer, in nats.
    pub value: f64,
    /// How unlikely the value's error is under its doubt, in nats.
    pub doubt: f64,
    pub positions: u32,
    /// Cross-entropy of the moves' chances beyond that of a perfect answer, in nats.
    pub policy: f64,
    pub quick_policy: f64,
    pub choices: u32,
    /// The choices where the policy's favourite was best.
    pub hits: u32,
}

impl Loss {
    /// What training minimises.
    #[cfg(test)]
    pub fn total(self) -> f64 {
        self.value
            + f64::from(DOUBT_SHARE) * self.doubt
            + f64::from(POLICY_SHARE) * self.policy
            + f64::from(QUICK_POLICY_SHARE) * self.quick_policy
    }

    /// Scores a value given as log-odds, and gives the slope there.
    pub fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        let surprise = |logit: f32| (-logit).max(0.0) + (-logit.abs()).exp().ln_1p();
        let entropy = |chance: f32| -chance * chance.max(f32::MIN_POSITIVE).ln();
        let cross = target * surprise(logit) + (1.0 - target) * surprise(-logit);
        self.value += f64::from(cross - entropy(target) - entropy(1.0 - target));
        self.positions += 1;
        1.0 / (1.0 + (-logit).exp()) - target
    }

    /// Scores a doubt, given in doublings, as the scale of a Laplace distribution of the value's
    /// error. Gives the slopes at the value and at the doubt.
    pub fn add_doubt(&mut self, logit: f32, doubt: f32, target: f32) -> [f32; 2] {
        let error = logit - (target / (1.0 - target)).ln();
        let scale = Eval::USUAL_ERROR as f32 / POINTS_PER_LOGIT as f32 * doubt.exp2();
        let ratio = error.abs().min(MOST_ERROR) / scale;
        self.doubt += f64::from(ratio + doubt * LN_2);
        let pull = f32::from(error.abs() < MOST_ERROR) * error.signum() / scale;
        [DOUBT_SHARE * pull, DOUBT_SHARE * LN_2 * (1.0 - ratio)]
    }

    /// Scores logits in bits, the best move's first, and turns each into its slope.
    pub fn add_policy(&mut self, logits: &mut [f32], chances: &[f32]) {
        if let Some((entropy, is_hit)) = cross_entropy(logits, chances, POLICY_SHARE) {
            self.policy += entropy;
            self.choices += 1;
            self.hits += u32::from(is_hit);
        }
    }

    pub fn add_quick_policy(&mut self, logits: &mut [f32], chances: &[f32]) {
        self.quick_policy += cross_entropy(logits, chances, QUICK_POLICY_SHARE)
            .unwrap_or_default()
            .0;
    }
}

/// What a value's slope is multiplied by, given its error as a chance. A search backs up the largest
/// errors, so a `focus` above 0 makes them count for more. That also flattens the values, which deep
/// labels steepen beyond what the search's margins fit.
pub fn focus_weight(error: f32, focus: f32) -> f32 {
    const LEAST_ERROR: f32 = 0.01;
    const USUAL_ERROR: f32 = 0.2;
    ((error.abs() + LEAST_ERROR) / USUAL_ERROR).powf(focus)
}

/// The cross-entropy of the first logits' `chances` beyond their own entropy, and whether the first
/// is the greatest. Each logit becomes `share` of its slope.
fn cross_entropy(logits: &mut [f32], chances: &[f32], share: f32) -> Option<(f64, bool)> {
    let &best = logits.first()?;
    let top = logits.iter().copied().fold(best, f32::max);
    let behind = |(&chance, &logit): (&f32, &f32)| chance * (top - logit + chance.log2());
    let bits: f32 = chances.iter().zip(&*logits).map(behind).sum();
    // The floor keeps denormal numbers, which are slow, out of the gradient.
    (logits.iter_mut()).for_each(|logit| *logit = (*logit - top).max(-40.0).exp2());
    let total: f32 = logits.iter().sum();
    (logits.iter_mut()).for_each(|odds| *odds *= share * LN_2 / total);
    (logits.iter_mut().zip(chances)).for_each(|(slope, chance)| *slope -= share * LN_2 * chance);
    Some((f64::from(total.ln() + bits * LN_2), best == top))
}

impl Add for Loss {
    type Output = Loss;

    fn add(self, other: Loss) -> Loss {
        Loss {
            value: self.value + other.value,
            doubt: self.doubt + other.doubt,
            positions: self.positions + other.positions,
            policy: self.policy + other.policy,
            quick_policy: self.quick_policy + other.quick_policy,
            choices: self.choices + other.choices,
            hits: self.hits + other.hits,
        }
    }
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Loss>>(losses: I) -> Loss {
        losses.fold(Loss::default(), Add::add)
    }
}
