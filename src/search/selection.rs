//! Where the effort goes: the margins, reductions and limits that keep the tree narrow.

use super::Params;
use super::moves::Move;
use super::node::{Kind, Node};
use super::outlook::Outlook;
use super::value::{PLY, exp2, is_proven, log2};
use crate::eval::Eval;

const DEEPEST_RAZOR: i32 = 5 * PLY;
const MOST_DEFICIT: i32 = 600;

/// Widens `points` by `weight` 256ths of a doubling for each step of the model's doubt.
#[inline]
fn by_doubt(points: i32, weight: i32, outlook: &Outlook) -> i32 {
    points * exp2(outlook.eval.doubt * weight) / 256
}

impl Params {
    /// The depth at which the search ends. The surer the model is, the sooner that comes.
    #[inline]
    pub(super) fn horizon_depth(&self, outlook: &Outlook) -> i32 {
        (Eval::MOST_DOUBT - outlook.eval.doubt) * self.calm_horizon / 16
    }

    /// Whether the estimate beats beta by enough to stand without a search.
    #[inline]
    pub(super) fn is_safe(&self, node: Node, outlook: &Outlook) -> bool {
        let depth = node.depth - PLY / 2 * i32::from(outlook.is_improving);
        let fear = (self.futility_base + self.futility_per_ply * depth / PLY).max(0);
        outlook.estimate - by_doubt(fear, self.doubt_futility, outlook) >= node.beta
    }

    /// Whether the node is so far below alpha that only fours are worth trying.
    #[inline]
    pub(super) fn is_hopeless(&self, node: Node, outlook: &Outlook) -> bool {
        let hope = self.razor_base + self.razor_per_ply * node.depth / PLY;
        let best_guess = outlook.estimate.max(outlook.points);
        node.depth <= DEEPEST_RAZOR
            && best_guess + by_doubt(hope, self.doubt_razor, outlook) <= node.alpha
    }

    /// Draws a cutoff's value towards beta, since a shallow search overstates its lead.
    #[inline]
    pub(super) fn tempered(&self, value: i32, node: Node) -> i32 {
        if value <= node.beta || is_proven(value) || is_proven(node.beta) {
            return value;
        }
        let caution = self.cutoff_caution;
        value - (value - node.beta) * caution / (caution + node.depth.max(1))
    }

    /// The depth that a node leaves to its moves, and the reduction of all but the first.
    /// The further the node is from alpha, the less a look is likely to change.
    #[inline]
    pub(super) fn allowance(&self, node: Node, outlook: &Outlook) -> (i32, i32) {
        let guess = outlook.points + (outlook.estimate - outlook.points) * self.table_trust / 16;
        let deficit = by_doubt(node.alpha - guess, -self.doubt_deficit, outlook)
            .clamp(-MOST_DEFICIT, MOST_DEFICIT);
        let surplus = i32::from(node.kind != Kind::Pv) * (-deficit).max(0);
        let depth = node.depth - PLY - surplus * self.surplus_reduction / 256;
        let reduction = deficit * self.deficit_reduction / 256
            + i32::from(node.kind == Kind::Cut) * self.cut_node_reduction
            - outlook.eval.doubt * self.doubt_relief / 4
            - i32::from(outlook.was_pv) * self.pv_relief;
        (depth, reduction)
    }

    /// Whether a move comes too late, or is too unlikely, to be tried at this depth.
    #[inline]
    pub(super) fn is_too_late(
        &self,
        next: Move,
        tried: usize,
        depth: i32,
        is_improving: bool,
    ) -> bool {
        let sixteenths = (self.moves_base + self.moves_per_ply * depth / PLY)
            * (2 + i32::from(is_improving))
            / 3;
        tried as i32 * 16 >= sixteenths || next.surprise > self.most_surprise(depth)
    }

    #[inline]
    pub(super) fn most_surprise(&self, depth: i32) -> i32 {
        self.surprise_base + self.surprise_per_ply * depth / PLY
    }

    #[inline]
    pub(super) fn late_reduction(&self, next: Move, tried: usize, depth: i32) -> i32 {
        let doublings = (log2(depth as u32) - log2(PLY as u32)).max(0) * log2(tried as u32 + 1);
        doublings * self.late_reduction / (256 * 256)
            + (next.surprise - self.free_surprise) * self.surprise_reduction / 256
    }
}
