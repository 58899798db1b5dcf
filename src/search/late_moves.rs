//! Late move pruning (LMP) and reduction (LMR), which the root shares with the other nodes.

use super::Params;
use super::move_picker::Move;
use super::value::{PLY, log2};

/// The policy's favourite is always within this surprise.
const LEAST_SURPRISE: i32 = 256;

/// Where a node's list of moves ends.
#[derive(Clone, Copy)]
pub struct Pruning {
    /// In 16ths of a move.
    count: i32,
    pub surprise: i32,
}

impl Pruning {
    /// The further the eval lies below alpha, the less a late move is likely to make up for it.
    #[inline]
    pub fn new(params: &Params, depth: i32, improving: bool, alpha_gap: i32) -> Pruning {
        let count = params.lmp_base + params.lmp_per_ply * depth / PLY;
        let count = if improving { count } else { count * 2 / 3 };
        let surprise = params.policy_pruning_base + params.policy_pruning_per_ply * depth / PLY;
        Pruning {
            count: count - alpha_gap * params.lmp_alpha_gap / 256,
            surprise: (surprise - alpha_gap * params.policy_pruning_alpha_gap / 256)
                .max(LEAST_SURPRISE),
        }
    }

    #[inline]
    pub fn prunes(self, next: Move, rank: usize) -> bool {
        rank as i32 * 16 >= self.count || next.surprise > self.surprise
    }
}

/// A move's own part of LMR, by `log2(depth) * log2(rank + 1)` and by policy.
#[inline]
pub fn reduction(params: &Params, next: Move, rank: usize, depth: i32) -> i32 {
    let logs = (log2(depth as u32) - log2(PLY as u32)).max(0) * log2(rank as u32 + 1);
    logs * params.lmr_log_scale / (256 * 256)
        + (next.surprise - params.lmr_policy_offset) * params.lmr_policy / 256
}
