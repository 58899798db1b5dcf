//! Elo from pairs of games. The two games of an opening are not independent, so the pair is the sample.

use serde::{Deserialize, Serialize};

use super::{NELO_PER_PAIR_DEVIATION, Z_95, elo};

/// How many pairs brought a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pentanomial(pub [u64; 5]);

/// The score per game of each kind of pair.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// An Elo figure and its 95% interval. Any of the three may be infinite.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

impl Pentanomial {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs as the opponent sees them.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub(super) fn sum_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        self.0
            .iter()
            .zip(PAIR_SCORES)
            .map(|(&count, score)| count as f64 * value(score))
            .sum()
    }

    /// The mean score and its standard error.
    pub fn mean_and_error(&self) -> Option<(f64, f64)> {
        let count = self.count() as f64;
        let mean = self.sum_of(|score| score) / count;
        (count > 0.0).then(|| {
            (
                mean,
                self.sum_of(|score| (score - mean).powi(2)).sqrt() / count,
            )
        })
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let (mean, error) = self.mean_and_error()?;
        let (low, high) = if error > 0.0 {
            (mean - Z_95 * error, mean + Z_95 * error)
        } else {
            // Identical pairs show no spread, yet this share of other pairs could have gone unseen.
            let unseen = 1.0 - 0.025f64.powf(1.0 / self.count() as f64);
            (mean * (1.0 - unseen), mean + (1.0 - mean) * unseen)
        };
        Some(Estimate {
            elo: elo(mean),
            low: elo(low),
            high: elo(high),
        })
    }

    /// Normalised Elo, which does not shrink with draws or lopsided openings. `None` until pairs differ.
    pub fn normalized(&self) -> Option<Estimate> {
        let count = self.count() as f64;
        let (mean, error) = self.mean_and_error().filter(|&(_, error)| error > 0.0)?;
        let deviation = error * count.sqrt();
        let lead = (mean - 0.5) / deviation;
        // The delta method: a pair moves the lead through the deviation as well as the mean.
        let influence = |score: f64| {
            let z = (score - mean) / deviation;
            z - lead * (z * z - 1.0) / 2.0
        };
        let margin = Z_95 * self.sum_of(|score| influence(score).powi(2)).sqrt() / count;
        Some(Estimate {
            elo: NELO_PER_PAIR_DEVIATION * lead,
            low: NELO_PER_PAIR_DEVIATION * (lead - margin),
            high: NELO_PER_PAIR_DEVIATION * (lead + margin),
        })
    }

    /// The likelihood of superiority, from 0 to 1.
    pub fn los(&self) -> Option<f64> {
        let (mean, error) = self.mean_and_error()?;
        Some(if error > 0.0 {
            normal_cdf((mean - 0.5) / error)
        } else if mean == 0.5 {
            0.5
        } else {
            // Every pair went the same way: as likely by chance as a coin doing so.
            let by_chance = 0.5f64.powf(self.count() as f64 + 1.0);
            if mean > 0.5 {
                1.0 - by_chance
            } else {
                by_chance
            }
        })
    }
}

/// Sums the Taylor series, whose terms all have one sign.
fn normal_cdf(z: f64) -> f64 {
    let z = z.clamp(-7.0, 7.0);
    let (mut term, mut sum) = (z, z);
    for odd in (3..300).step_by(2) {
        term *= z * z / f64::from(odd);
        sum += term;
    }
    0.5 + sum * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draws, Simulator};

    /// The expected figures are those that fastchess publishes for the same counts.
    #[test]
    fn elo_margin_and_los_match_fastchess() {
        for (counts, elo, margin, los) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65, 100.0),
            ([332, 433, 498, 333, 334], -8.64, 10.33, 5.05),
        ] {
            let pairs = Pentanomial(counts);
            let estimate = pairs.estimate().unwrap();
            assert!((estimate.elo - elo).abs() < 0.01, "{estimate:?}");
            assert!(
                ((estimate.high - estimate.low) / 2.0 - margin).abs() < 0.01,
                "{estimate:?}"
            );
            assert!((100.0 * pairs.los().unwrap() - los).abs() < 0.01);
        }
    }

    /// The expected figures are those that fishtest published for two tests of Stockfish.
    #[test]
    fn normalised_elo_and_its_margin_match_fishtest() {
        for (counts, nelo, margin) in [
            ([1, 137, 4659, 203, 0], 12.00, 6.8),
            ([48, 3203, 14470, 11835, 444], 112.79, 3.0),
        ] {
            let ours = Pentanomial(counts).normalized().unwrap();
            assert!((ours.elo - nelo).abs() < 0.005, "{ours:?}");
            assert!((ours.high - ours.elo - margin).abs() < 0.05, "{ours:?}");
        }
        assert!(Pentanomial([0, 0, 0, 7, 0]).normalized().is_none());
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20() {
        let mut simulator = Simulator(Draws::new(1));
        let estimates = (0..4000).map(|_| simulator.pairs(40.0, 100).estimate().unwrap());
        let hits = estimates
            .filter(|estimate| (estimate.low..estimate.high).contains(&40.0))
            .count();
        assert!((3740..3850).contains(&hits), "{hits} of 4000");
    }

    #[test]
    fn identical_pairs_do_not_feign_certainty() {
        let level = Pentanomial([0, 0, 10, 0, 0]).estimate().unwrap();
        assert_eq!(
            [level.low, level.elo, level.high].map(f64::round),
            [-111.0, 0.0, 111.0]
        );
        let sweep = Pentanomial([0, 0, 0, 0, 10]).estimate().unwrap();
        assert_eq!([sweep.low.round(), sweep.elo], [140.0, f64::INFINITY]);
        assert_eq!(Pentanomial([0, 0, 0, 0, 1]).los(), Some(0.75));
        assert!(Pentanomial::default().estimate().is_none());
    }
}
