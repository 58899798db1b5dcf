//! Successive halving: rounds of ever longer searches on ever fewer candidates.

use anyhow::Result;

use super::Judge;
use crate::Report;

/// Each round keeps one candidate in this many, and searches this many times longer.
const THINNING: usize = 3;
const FINALISTS: usize = 3;

/// How the rounds share the budget.
pub(super) struct Rounds {
    pub first_nodes: u64,
    /// The part of the budget that the first round may use; it leaves out whom it has not reached.
    pub first_share: f64,
    /// Until this part of the budget is gone, every candidate goes on to the next round.
    pub thin_from: f64,
}

/// What the searches make of one candidate.
pub(super) struct Verdict<T> {
    pub choice: T,
    /// The least is best.
    pub cost: f64,
    /// What to show if this candidate leads after a round.
    pub report: Option<Report>,
}

/// The best choice, unless `field` is empty. `weigh` is told how many nodes a search may take.
pub(super) fn sift<C, T>(
    judge: &mut Judge,
    rounds: &Rounds,
    field: &[C],
    mut weigh: impl FnMut(&mut Judge, &C, u64) -> Result<Verdict<T>>,
) -> Result<Option<T>> {
    let mut nodes = rounds.first_nodes;
    let first_round_end = (judge.spent() + rounds.first_share).min(1.0);
    let mut ranking = Vec::new();
    for candidate in field {
        let verdict = weigh(judge, candidate, nodes)?;
        // A search that the budget has cut short counts only if there is no other.
        if judge.spent() < 1.0 || ranking.is_empty() {
            ranking.push((candidate, verdict));
        }
        if judge.spent() >= first_round_end {
            break;
        }
    }
    loop {
        ranking.sort_by(|(_, a), (_, b)| a.cost.total_cmp(&b.cost));
        if let Some(report) = ranking.first().and_then(|(_, best)| best.report.as_ref()) {
            judge.show(report);
        }
        if !judge.take_could_deepen() || judge.spent() >= 1.0 {
            return Ok(ranking.into_iter().next().map(|(_, best)| best.choice));
        }
        if judge.spent() >= rounds.thin_from {
            ranking.truncate(FINALISTS.max(ranking.len() / THINNING));
        }
        nodes = nodes.saturating_mul(THINNING as u64);
        // Candidates come best first, so even a part of a round tests those that matter.
        for (candidate, verdict) in &mut ranking {
            let deeper = weigh(judge, candidate, nodes)?;
            if judge.spent() >= 1.0 {
                break;
            }
            *verdict = deeper;
        }
    }
}
