//! Ratings for many players: the Bradley-Terry model, fitted by Newton's method.

use super::{Estimate, Pentanomial, Z_95};

type Matrix = Vec<Vec<f64>>;

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Each pairing gets one made-up game, half won and half lost, which keeps a clean sweep finite.
const PRIOR_PAIRS: f64 = 0.5;
/// Results fix only differences. This faint pull towards zero fixes the mean.
const RIDGE: f64 = 1e-5;

/// Ratings whose mean is zero, from `(player, opponent, the player's pairs)`.
/// A player with no pair has none.
pub fn ratings(players: usize, meetings: &[(usize, usize, Pentanomial)]) -> Vec<Option<Estimate>> {
    let meetings: Vec<_> = meetings
        .iter()
        .copied()
        .filter(|(_, _, pairs)| pairs.count() > 0)
        .collect();
    let mut logits = vec![0.0; players];
    let mut fit = Fit::at(&logits, &meetings);
    for _ in 0..100 {
        let steps: Vec<f64> = fit
            .inverse_curvature
            .iter()
            .map(|row| dot(row, &fit.slope))
            .collect();
        let longest = steps
            .iter()
            .fold(0.0, |longest: f64, step| longest.max(step.abs()));
        if longest < 1e-6 {
            break;
        }
        // A full step can overshoot where scores are lopsided.
        logits
            .iter_mut()
            .zip(steps)
            .for_each(|(logit, step)| *logit += step / longest.max(1.0));
        fit = Fit::at(&logits, &meetings);
    }

    let rate = |player: usize| {
        // The sandwich estimate, which takes the spread from the pairs as they fell.
        let influence = &fit.inverse_curvature[player];
        let shares = meetings.iter().zip(&fit.spreads);
        let variance: f64 = shares
            .map(|(&(a, b, _), spread)| (influence[a] - influence[b]).powi(2) * spread)
            .sum();
        let (elo, margin) = (
            ELO_PER_LOGIT * logits[player],
            ELO_PER_LOGIT * Z_95 * variance.sqrt(),
        );
        Estimate {
            elo,
            low: elo - margin,
            high: elo + margin,
        }
    };
    let has_played = |player| meetings.iter().any(|&(a, b, _)| a == player || b == player);
    (0..players)
        .map(|player| has_played(player).then(|| rate(player)))
        .collect()
}

/// The log-likelihood around one set of ratings.
struct Fit {
    slope: Vec<f64>,
    inverse_curvature: Matrix,
    /// The sum of squared surprises in each meeting.
    spreads: Vec<f64>,
}

impl Fit {
    fn at(logits: &[f64], meetings: &[(usize, usize, Pentanomial)]) -> Self {
        let mut slope: Vec<f64> = logits.iter().map(|logit| -RIDGE * logit).collect();
        let mut curvature = diagonal(logits.len(), RIDGE);
        let mut spreads = Vec::new();
        for &(a, b, pairs) in meetings {
            let expected = 1.0 / (1.0 + (logits[b] - logits[a]).exp());
            let sum_of = |value: &dyn Fn(f64) -> f64| {
                pairs.sum_of(value) + PRIOR_PAIRS * (value(0.0) + value(1.0)) / 2.0
            };
            let surprise = sum_of(&|score| score - expected);
            let weight = sum_of(&|_| expected * (1.0 - expected));
            spreads.push(sum_of(&|score| (score - expected).powi(2)));
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[own] += sign * surprise;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        Self {
            slope,
            inverse_curvature: invert(curvature),
            spreads,
        }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn diagonal(size: usize, value: f64) -> Matrix {
    let mut matrix = vec![vec![0.0; size]; size];
    (0..size).for_each(|i| matrix[i][i] = value);
    matrix
}

/// Gauss-Jordan elimination. The matrix is positive definite, so no rows need swapping.
fn invert(mut matrix: Matrix) -> Matrix {
    let size = matrix.len();
    matrix
        .iter_mut()
        .zip(diagonal(size, 1.0))
        .for_each(|(row, unit)| row.extend(unit));
    for pivot in 0..size {
        let scaled: Vec<f64> = matrix[pivot]
            .iter()
            .map(|value| value / matrix[pivot][pivot])
            .collect();
        for row in &mut matrix {
            let factor = row[pivot];
            row.iter_mut()
                .zip(&scaled)
                .for_each(|(value, scaled)| *value -= factor * scaled);
        }
        matrix[pivot] = scaled;
    }
    matrix.into_iter().map(|row| row[size..].to_vec()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draws, Simulator};

    #[test]
    fn two_players_split_the_elo_of_their_match() {
        let pairs = Pentanomial([340, 540, 630, 640, 750]);
        let (whole, half) = (
            pairs.estimate().unwrap(),
            ratings(2, &[(0, 1, pairs)])[0].unwrap(),
        );
        for (whole, half) in [
            (whole.elo, half.elo),
            (whole.low, half.low),
            (whole.high, half.high),
        ] {
            assert!((whole - 2.0 * half).abs() < 0.1, "{whole} {half}");
        }
    }

    #[test]
    fn intervals_hold_the_true_ratings_19_times_in_20() {
        let truth = [70.0, 10.0, -30.0, -50.0];
        let mut simulator = Simulator(Draws::new(3));
        let mut hits = 0;
        for _ in 0..500 {
            let meetings = [(0, 1), (0, 2), (0, 3), (1, 2)]
                .map(|(a, b)| (a, b, simulator.pairs(truth[a] - truth[b], 100)));
            let found = ratings(4, &meetings).into_iter().flatten();
            hits += found
                .zip(truth)
                .filter(|(rating, truth)| (rating.low..rating.high).contains(truth))
                .count();
        }
        assert!((1860..1935).contains(&hits), "{hits} of 2000");
    }

    #[test]
    fn sweeps_stay_finite_and_idle_players_unrated() {
        let sweep = Pentanomial([0, 0, 0, 0, 50]);
        let found = ratings(
            4,
            &[(0, 1, sweep), (1, 2, sweep), (0, 3, Pentanomial::default())],
        );
        // 100½ points to ½ is 921 Elo.
        assert!(
            (found[0].unwrap().elo - 921.0).abs() < 1.0 && found[1].unwrap().elo.abs() < 0.1,
            "{found:?}"
        );
        assert!(found[3].is_none());
    }
}
