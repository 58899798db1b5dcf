//! The generalised sequential probability ratio test, on pairs of games and logistic Elo.

use serde::{Deserialize, Serialize};

use super::{Pentanomial, expected_score, pairs::PAIR_SCORES};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when the gain is `elo0`.
    pub alpha: f64,
    /// The chance of accepting H0 when the gain is `elo1`.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        log_likelihood(counts, expected_score(self.elo1))
            - log_likelihood(counts, expected_score(self.elo0))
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

/// The log-likelihood, up to a constant, of the likeliest distribution that has the given mean.
///
/// That distribution divides each observed frequency by `1 + tilt * (score - mean)`, where the
/// Lagrange multiplier `tilt` is found by bisection.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let offsets = PAIR_SCORES.map(|score| score - mean);
    let terms = || counts.iter().zip(&offsets);
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let tilt = (low + high) / 2.0;
        let excess: f64 = terms()
            .map(|(count, offset)| count * offset / (1.0 + tilt * offset))
            .sum();
        if excess > 0.0 {
            low = tilt
        } else {
            high = tilt
        }
    }
    let tilt = (low + high) / 2.0;
    -terms()
        .map(|(count, offset)| count * (tilt * offset).ln_1p())
        .sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rng::Rng, stats::Simulator};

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
            };
            let ours = sprt.llr(&Pentanomial(counts));
            assert!((ours - llr).abs() < 0.01, "{ours}");
            assert!((sprt.bounds().0 + 2.94).abs() < 0.01 && (sprt.bounds().1 - 2.94).abs() < 0.01);
        }
    }

    #[test]
    fn a_few_lucky_pairs_decide_nothing() {
        let sprt = Sprt {
            elo0: 0.0,
            elo1: 10.0,
            alpha: 0.05,
            beta: 0.05,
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
        let mut simulator = Simulator(Rng::new(2));
        [(sprt.elo0, Hypothesis::H1), (sprt.elo1, Hypothesis::H0)].map(|(elo, wrong)| {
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
        for (elo1, alpha, beta) in [(60.0, 0.05, 0.2), (20.0, 0.05, 0.05)] {
            let rates = error_rates(
                Sprt {
                    elo0: 0.0,
                    elo1,
                    alpha,
                    beta,
                },
                4000,
            );
            println!("bounds 0,{elo1}, alpha {alpha}, beta {beta}: {rates:?}");
            assert!((rates[0] / alpha - 1.0).abs() < 0.2 && (rates[1] / beta - 1.0).abs() < 0.2);
        }
    }
}
