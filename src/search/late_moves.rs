//! Late move pruning (LMP) and reduction (LMR), which the root shares with the other nodes.
//!
//! Pruning every move whose chance of a cutoff is under about 1% lost 30 Elo: the rare ones matter.

use super::Params;
use super::move_picker::Move;
use super::value::{PLY, log2};

/// The policy's favourite is always within this surprise.
const LEAST_SURPRISE: i32 = 256;
/// A best move that lies this far below the eval is as good as was expected.
const USUAL_SHORTFALL: i32 = 100;
const MOST_SHORTFALL: i32 = 500;

/// Where a node's list of moves ends.
#[derive(Clone, Copy)]
pub struct Pruning {
    /// The list is as long as suits this depth.
    pub depth: i32,
    pub improving: bool,
    /// The further the eval lies below alpha, the less a late move is likely to make up for it.
    pub alpha_gap: i32,
}

impl Pruning {
    /// When the moves so far fall short of the eval, the policy has missed something, and more are tried.
    #[inline]
    pub fn after(self, params: &Params, shortfall: i32) -> Pruning {
        let excess = shortfall.clamp(0, MOST_SHORTFALL) - USUAL_SHORTFALL;
        let depth = self.depth + excess * params.pruning_shortfall / 256;
        Pruning { depth, ..self }
    }

    #[inline]
    pub fn allows_rank(self, params: &Params, rank: usize) -> bool {
        let count = params.lmp_base + params.lmp_per_ply * self.depth / PLY;
        let count = if self.improving { count } else { count * 2 / 3 };
        16 * (rank as i32) < count - self.alpha_gap * params.lmp_alpha_gap / 256
    }

    #[inline]
    pub fn most_surprise(self, params: &Params) -> i32 {
        let most = params.policy_pruning_base + params.policy_pruning_per_ply * self.depth / PLY;
        (most - self.alpha_gap * params.policy_pruning_alpha_gap / 256).max(LEAST_SURPRISE)
    }
}

/// A move's own part of LMR, by `log2(depth) * log2(rank + 1)` and by policy.
#[inline]
pub fn reduction(params: &Params, next: Move, rank: usize, depth: i32) -> i32 {
    let logs = (log2(depth as u32) - log2(PLY as u32)).max(0) * log2(rank as u32 + 1);
    logs * params.lmr_log_scale / (256 * 256)
        + (next.surprise - params.lmr_policy_offset) * params.lmr_policy / 256
}
