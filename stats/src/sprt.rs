//! The generalised sequential probability ratio test, on pairs of games.

use serde::{Deserialize, Serialize};

use super::{NELO_PER_PAIR_DEVIATION, Pentanomial, expected_score, pairs::PAIR_SCORES};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when the gain is `elo0`.
    pub alpha: f64,
    /// The chance of accepting H0 when the gain is `elo1`.
    pub beta: f64,
    #[serde(default, skip_serializing_if = "Model::is_logistic")]
    pub model: Model,
}

/// The kind of Elo that the bounds are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    #[default]
    Logistic,
    Normalized,
}

impl Model {
    fn is_logistic(&self) -> bool {
        *self == Self::Logistic
    }
}

/// The fit of normalised Elo is sound up to here, far beyond any useful bound.
pub const MAX_NELO: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// Stands in for a count of zero, so that every mean score can be fitted. A much smaller value trusts
/// early streaks too far: with 0.001, a simulated 5% error rate became 5.9% at wide bounds.
const LEAST_COUNT: f64 = 0.25;

impl Sprt {
    pub fn bounds(&self) -> (f64, f64) {
        (
            (self.beta / (1.0 - self.alpha)).ln(),
            ((1.0 - self.beta) / self.alpha).ln(),
        )
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(LEAST_COUNT));
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => fit(counts, PAIR_SCORES.map(|score| score - expected_score(elo))),
            Model::Normalized => fit_lead(counts, elo / NELO_PER_PAIR_DEVIATION),
        });
        (0..5)
            .map(|kind| counts[kind] * (h1[kind] / h0[kind]).ln())
            .sum()
    }

    pub fn decide(&self, pairs: &Pentanomial) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        match self.llr(pairs) {
            llr if llr <= lower => Some(Hypothesis::H0),
            llr if llr >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

/// The likeliest distribution under which `offsets`, one for each kind of pair, have a mean of zero.
///
/// It divides each observed frequency by `1 + tilt * offset`, where the Lagrange multiplier `tilt`
/// is found by bisection.
fn fit(counts: [f64; 5], offsets: [f64; 5]) -> [f64; 5] {
    let mut low = -1.0 / offsets.into_iter().fold(0.0, f64::max);
    let mut high = -1.0 / offsets.into_iter().fold(0.0, f64::min);
    let weight = |kind: usize, tilt: f64| counts[kind] / (1.0 + tilt * offsets[kind]);
    for _ in 0..48 {
        let tilt = (low + high) / 2.0;
        let excess: f64 = (0..5).map(|kind| weight(kind, tilt) * offsets[kind]).sum();
        if excess > 0.0 {
            low = tilt
        } else {
            high = tilt
        }
    }
    let total: f64 = counts.iter().sum();
    std::array::from_fn(|kind| weight(kind, (low + high) / 2.0) / total)
}

/// The likeliest distribution whose mean lies `lead` standard deviations above one half.
///
/// That condition is not linear, so it is replaced by its tangent at the last fit until the fit settles.
fn fit_lead(counts: [f64; 5], lead: f64) -> [f64; 5] {
    let mut shares = [0.2; 5];
    for _ in 0..100 {
        let (mean, deviation) = moments(shares);
        let tangent = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        let offsets = PAIR_SCORES.map(|score| score - 0.5 - lead * tangent(score));
        let last = std::mem::replace(&mut shares, fit(counts, offsets));
        if (0..5).all(|kind| (shares[kind] - last[kind]).abs() < 1e-8) {
            break;
        }
    }
    shares
}

/// The mean score and its standard deviation.
fn moments(shares: [f64; 5]) -> (f64, f64) {
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        (0..5)
            .map(|kind| shares[kind] * value(PAIR_SCORES[kind]))
            .sum::<f64>()
    };
    let mean = mean_of(&|score| score);
    (mean, mean_of(&|score| (score - mean).powi(2)).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draws, Simulator};

    /// The expected figures are those that fastchess publishes for the same counts.
    #[test]
    fn llr_and_bounds_match_fastchess() {
        for (counts, elo0, elo1, llr) in [
            ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
            ([871, 26175, 55983, 26678, 821], 0.0, 2.0, -4.98),
        ] {
            let sprt = Sprt {
                elo0,
                elo1,
                alpha: 0.05,
                beta: 0.05,
                model: Model::Logistic,
            };
            let ours = sprt.llr(&Pentanomial(counts));
            assert!((ours - llr).abs() < 0.01, "{ours}");
            assert!((sprt.bounds().0 + 2.94).abs() < 0.01 && (sprt.bounds().1 - 2.94).abs() < 0.01);
        }
    }

    /// The expected figures are those that fishtest published for tests of Stockfish.
    #[test]
    fn the_normalised_llr_matches_fishtest() {
        for (counts, elo0, elo1, llr) in [
            ([371, 10263, 24989, 10642, 379], 0.0, 2.0, 2.95),
            ([47, 8181, 25234, 8575, 47], 0.5, 2.5, 2.94),
            ([1, 1098, 3954, 1346, 1], 0.5, 2.5, 2.94),
            ([4, 2290, 7932, 2562, 4], 0.5, 2.5, 2.95),
            ([317, 12094, 28735, 12231, 319], -1.75, 0.25, 2.96),
            ([47, 9917, 26934, 10064, 45], -1.75, 0.25, 2.94),
        ] {
            let sprt = Sprt {
                elo0,
                elo1,
                alpha: 0.05,
                beta: 0.05,
                model: Model::Normalized,
            };
            let ours = sprt.llr(&Pentanomial(counts));
            assert!((ours - llr).abs() < 0.005, "{counts:?}: {ours}");
        }
    }

    #[test]
    fn the_fit_has_the_lead_that_was_asked_for_however_odd_the_pairs() {
        let mut rng = Draws::new(4);
        for _ in 0..3000 {
            let sizes = [LEAST_COUNT, LEAST_COUNT, 1.0, 7.0, 300.0, 50_000.0];
            let counts = [(); 5].map(|()| sizes[rng.below(sizes.len())]);
            let nelo = MAX_NELO * (rng.below(41) as f64 / 20.0 - 1.0);
            let (mean, deviation) = moments(fit_lead(counts, nelo / NELO_PER_PAIR_DEVIATION));
            let found = NELO_PER_PAIR_DEVIATION * (mean - 0.5) / deviation;
            assert!(
                (found - nelo).abs() < 0.01,
                "{counts:?}: {found} for {nelo}"
            );
        }
    }

    #[test]
    fn a_few_lucky_pairs_decide_nothing() {
        let sprt = Sprt {
            elo0: 0.0,
            elo1: 10.0,
            alpha: 0.05,
            beta: 0.05,
            model: Model::Logistic,
        };
        assert_eq!(sprt.decide(&Pentanomial([0, 0, 0, 0, 10])), None);
        assert_eq!(sprt.decide(&Pentanomial([0, 0, 10, 0, 0])), None);
        assert_eq!(
            sprt.decide(&Pentanomial([0, 0, 0, 0, 130])),
            Some(Hypothesis::H1)
        );
    }

    /// The shares of tests that reach the wrong verdict when H0 is true, and when H1 is.
    fn error_rates(sprt: Sprt, tests: u32) -> [f64; 2] {
        let mut simulator = Simulator(Draws::new(2));
        [(sprt.elo0, Hypothesis::H1), (sprt.elo1, Hypothesis::H0)].map(|(elo, wrong)| {
            let elo = match sprt.model {
                Model::Logistic => elo,
                // Near zero the two kinds of Elo are in proportion.
                Model::Normalized if elo == 0.0 => 0.0,
                Model::Normalized => {
                    elo * elo / simulator.pairs(elo, 2_000_000).normalized().unwrap().elo
                }
            };
            let mut verdict = || {
                let mut pairs = Pentanomial::default();
                loop {
                    pairs.0[simulator.pair(elo)] += 1;
                    if let Some(verdict) = sprt.decide(&pairs) {
                        return verdict;
                    }
                }
            };
            (0..tests).filter(|_| verdict() == wrong).count() as f64 / f64::from(tests)
        })
    }

    #[test]
    fn error_rates_are_near_alpha_and_beta() {
        let [alpha, beta] = error_rates(
            Sprt {
                elo0: 0.0,
                elo1: 80.0,
                alpha: 0.05,
                beta: 0.2,
                model: Model::Logistic,
            },
            2000,
        );
        assert!(
            (0.02..0.07).contains(&alpha) && (0.14..0.23).contains(&beta),
            "{alpha} {beta}"
        );
    }

    #[test]
    #[ignore = "a long simulation, for release builds"]
    fn error_rates_match_at_everyday_bounds() {
        for (elo1, alpha, beta, model) in [
            (60.0, 0.05, 0.2, Model::Logistic),
            (20.0, 0.05, 0.05, Model::Logistic),
            (30.0, 0.05, 0.05, Model::Normalized),
        ] {
            let rates = error_rates(
                Sprt {
                    elo0: 0.0,
                    elo1,
                    alpha,
                    beta,
                    model,
                },
                12_000,
            );
            println!("{model:?} bounds 0,{elo1}, alpha {alpha}, beta {beta}: {rates:?}");
            assert!((rates[0] / alpha - 1.0).abs() < 0.2 && (rates[1] / beta - 1.0).abs() < 0.2);
        }
    }
}
