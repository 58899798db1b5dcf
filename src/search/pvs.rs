//! Principal variation search (PVS): the steps of one node below the root, in their order.
//!
//! Estimates never pass for proofs. A pruned node returns no mate score, and no move is pruned
//! until one has been found that does not lose.
//!
//! Two outputs of the net steer the pruning. A move's *surprise* is `-log2` of its chance under
//! the policy. A position's *doubt* says how far off its static eval is likely to be.
//!
//! Null-move pruning and ProbCut gained nothing. Contempt pays only against a far weaker opponent.

use super::Params;
use super::correction::Contexts;
use super::late_moves::{self, Pruning};
use super::move_picker::MovePicker;
use super::table::{Bound, Entry};
use super::threads::{DeferredMoves, Ranked};
use super::value::{INFINITY, MAX_PLY, PLY, exp2, is_loss, is_proven, loss_in, win_in};
use super::worker::Search;
use crate::eval::{Detail, Eval};
use crate::game::{Cell, Threat};

const RAZORING_MAX_DEPTH: i32 = 5 * PLY;
const IIR_MIN_DEPTH: i32 = 4 * PLY;
const MAX_STALENESS: i32 = 6 * PLY;
const SINGULAR_MIN_DEPTH: i32 = 6 * PLY;
/// How much shallower than its node a table entry may be for a singular search.
const SINGULAR_TT_DEPTH_MARGIN: i32 = 3 * PLY;
const MAX_ALPHA_GAP: i32 = 600;
/// LMR slack grows up to this reduction. There is none beyond this alpha, where proofs decide.
const MAX_SLACK_REDUCTION: i32 = 4 * PLY;
const MAX_SLACK_ALPHA: i32 = 1_500;
const ONLY_FOULS_LEFT: i32 = -2_000;
/// How many of a node's failed moves get a history malus.
const MAX_MALUSES: usize = 11;

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// Return an exact value.
    Pv,
    /// Fail high.
    Cut,
    /// Fail low.
    All,
}

/// What is asked of a node.
#[derive(Clone, Copy)]
pub struct Node {
    pub kind: NodeType,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
}

impl Node {
    /// The node after a move, whose window is ours as the opponent sees it.
    #[inline]
    fn child(kind: NodeType, alpha: i32, beta: i32, depth: i32) -> Node {
        Node {
            kind,
            alpha: -beta,
            beta: -alpha,
            depth,
        }
    }

    /// What the node's type adds to the eval: a cut node tends to fail high.
    #[inline]
    fn expectation(self, params: &Params) -> i32 {
        i32::from(self.kind == NodeType::Cut) * params.expect_cut_node
    }
}

/// What a node knows before it searches a move.
struct NodeInfo {
    tt_entry: Option<Entry>,
    /// As the net gave it.
    raw_eval: Eval,
    contexts: Contexts,
    /// With correction history applied.
    static_eval: i32,
    /// Whether the static eval has risen since our last move.
    improving: bool,
    /// Whether the position is, or once was, on a principal variation.
    tt_pv: bool,
}

impl Search<'_> {
    /// The value of the position for the side to move. It is fail-soft.
    fn search(&mut self, mut node: Node) -> i32 {
        let (ply, is_pv) = (self.ply(), node.kind == NodeType::Pv);
        self.stack[ply].pv.clear();

        // Step 1. A win that the patterns prove, or a draw by a full board.
        if let Some(win) = self.board.quick_win() {
            self.stack[ply].pv.push(win.cell);
            self.stack[ply].killer = win.cell;
            return win_in(ply + usize::from(win.plies));
        }
        if ply >= MAX_PLY || ply == self.shared.empty_cells {
            return 0;
        }

        // Step 2. Facing a four is being in check: only the parries are searched, unpruned.
        if self.board.faces_four() {
            return self.search_parries(node);
        }

        // Step 3. Mate distance pruning: with no five at hand, a win takes three plies at least.
        if node.alpha >= win_in(ply + 3) {
            return win_in(ply + 3);
        }

        // Step 4. Transposition table cutoff. A proof holds at any depth. The move counts in the history.
        let tt_entry = self.shared.table.probe(self.board.hash(), ply);
        if let Some(entry) = tt_entry
            && !is_pv
            && (entry.depth + self.params.tt_depth_slack >= node.depth || entry.is_proof())
            && entry.cuts_off(node.beta)
        {
            if entry.value >= node.beta && entry.best != Cell::NONE {
                self.stack[ply].killer = entry.best;
                if node.depth > 0 && self.board.is_empty(entry.best) {
                    (self.history).update(&self.board, &self.params, entry.best, &[], node.depth);
                }
            }
            return entry.value;
        }

        // Step 5. Static eval, with correction history and the last move's handicap.
        let raw_eval = tt_entry.map_or_else(|| self.evaluate(), |tt| tt.eval);
        let contexts = Contexts::of(&self.board);
        let correction = self.correction.points(&self.board, contexts, &self.params);
        let static_eval = raw_eval.points + correction + self.stack[ply - 1].handicap;
        self.stack[ply].static_eval = static_eval;
        let estimate = tt_entry
            .filter(|entry| !is_proven(entry.value) && entry.cuts_off(static_eval))
            .map_or(static_eval, |entry| entry.value);
        let improving = ply < 2 || static_eval > self.stack[ply - 2].static_eval;
        let (params, doubt) = (&self.params, raw_eval.doubt);

        // Step 6. Quiescence search, when the depth runs out. The less doubt, the sooner.
        // Off the PV, the table's estimate stands in for the eval.
        if node.depth <= (Eval::MOST_DOUBT - doubt) * params.qsearch_calm_depth / 16 {
            return match tt_entry.filter(Entry::is_proof) {
                Some(proof) => proof.value,
                None => {
                    let stand_pat = if is_pv { static_eval } else { estimate };
                    match self.quiescence(raw_eval, static_eval, stand_pat < node.beta) {
                        value if is_proven(value) => value,
                        _ => stand_pat,
                    }
                }
            };
        }

        let expectation = node.expectation(params);
        if !is_pv && !is_proven(node.beta) {
            // Step 7. Reverse futility pruning (RFP): far above beta, the estimate stands.
            let depth = node.depth - PLY / 2 * i32::from(improving);
            let margin = (params.rfp_base + params.rfp_per_ply * depth / PLY).max(0);
            let margin = (scale(margin, doubt * params.rfp_doubt) - expectation).max(0);
            if estimate - margin >= node.beta {
                return (estimate + node.beta) / 2;
            }

            // Step 8. Razoring: far below alpha, only a win by fours can help.
            if node.depth <= RAZORING_MAX_DEPTH {
                let margin = params.razoring_base + params.razoring_per_ply * node.depth / PLY;
                let margin = scale(margin, doubt * params.razoring_doubt) + expectation;
                if estimate.max(static_eval) + margin <= node.alpha {
                    return self.quiescence(raw_eval, static_eval, true);
                }
            }
        }

        // Step 9. Internal iterative reduction (IIR): a node with no table move gets less depth,
        // and so does a PV node whose move comes from a much shallower search.
        match tt_entry.filter(|entry| entry.best != Cell::NONE) {
            None if node.depth >= IIR_MIN_DEPTH => node.depth -= params.iir_reduction,
            Some(entry) if is_pv => {
                let staleness = (node.depth - entry.depth - PLY).clamp(0, MAX_STALENESS);
                node.depth -= staleness * params.iir_stale_pv / PLY;
            }
            _ => {}
        }

        let info = NodeInfo {
            tt_entry,
            raw_eval,
            contexts,
            static_eval,
            improving,
            tt_pv: is_pv || tt_entry.is_some_and(|entry| entry.was_pv),
        };
        self.search_moves(node, &info, Cell::NONE)
    }

    /// The rest of a node. A singular search enters here, with the table move `excluded`.
    fn search_moves(&mut self, node: Node, info: &NodeInfo, excluded: Cell) -> i32 {
        let (ply, us, is_pv) = (self.ply(), self.board.to_move(), node.kind == NodeType::Pv);
        let tt_move = info.tt_entry.map_or(Cell::NONE, |entry| entry.best);
        let (params, doubt) = (&self.params, info.raw_eval.doubt);

        // Step 10. Against an open three or a four-three only the defences are searched. The
        // other moves lose by force, and that loss is the value to beat.
        let defences = self.board.defences();
        let mut best_value = match defences {
            Some(_) if self.board.has(!us, Threat::Unstoppable) => loss_in(ply + 4),
            Some(_) => loss_in(ply + 6),
            None => -INFINITY,
        };

        // Step 11. The reductions that the moves share. The further the eval lies from alpha, the
        // less a search is likely to change: below it the late moves lose depth, above it all do.
        let alpha_gap = node.alpha - (info.static_eval + node.expectation(params));
        let alpha_gap =
            scale(alpha_gap, -doubt * params.alpha_gap_doubt).clamp(-MAX_ALPHA_GAP, MAX_ALPHA_GAP);
        let above_alpha = if is_pv { 0 } else { (-alpha_gap).max(0) };
        let new_depth = node.depth - PLY - above_alpha * params.above_alpha_reduction / 256;
        let node_reduction = alpha_gap * params.lmr_alpha_gap / 256
            + i32::from(node.kind == NodeType::Cut) * params.lmr_cut_node
            - i32::from(info.tt_pv) * params.lmr_tt_pv
            - doubt * params.lmr_doubt;

        let pruning = Pruning {
            depth: node.depth
                + doubt * params.pruning_doubt
                + i32::from(info.improving) * params.pruning_improving
                - i32::from(node.kind == NodeType::Cut) * params.pruning_cut_node,
            improving: info.improving,
            alpha_gap,
        };
        let detail = match node.depth >= params.full_policy_depth {
            true => Detail::Full,
            false => Detail::Quick,
        };
        let mut picker = MovePicker::new(self, tt_move, pruning.most_surprise(params), detail);
        let mut deferred = DeferredMoves::new(self.shared.busy.as_ref(), node.depth);
        let (mut alpha, mut best_move, mut move_count) = (node.alpha, Cell::NONE, 0);
        let (mut failed, mut failed_before_best) = ([Cell::NONE; MAX_MALUSES + 1], 0);
        self.stack[ply + 1].killer = Cell::NONE;
        loop {
            // Step 12. The next move, unless late move pruning (LMP) ends the list. While every
            // move loses, pruning would pass off a guess as a proof.
            let (all_lose, rank) = (is_loss(best_value), move_count + deferred.len());
            let pruning = pruning.after(&self.params, info.static_eval.min(alpha) - best_value);
            let next = (all_lose || pruning.allows_rank(&self.params, rank))
                .then(|| picker.next(self, defences.as_ref(), all_lose))
                .flatten()
                .filter(|next| all_lose || next.surprise <= pruning.most_surprise(&self.params));

            // Step 13. A move that another thread is in is deferred to the end of the list. Not so
            // while every move loses, or the picker would run through the whole board first.
            let next = next.map(|next| Ranked::new(next, rank, !all_lose));
            let Some(next) = next.or_else(|| deferred.pop()) else {
                break;
            };
            let cell = next.item.cell;
            if cell == excluded
                || self.board.is_foul(cell)
                || deferred.defers(next, self.board.hash_after(cell))
            {
                continue;
            }

            // Step 14. Threat extension, for a defence other than a four.
            let is_four = self.board.threat(cell, us).is_four();
            let is_defence = defences.is_some() && !is_four;
            let mut depth = new_depth + i32::from(is_defence) * self.params.defence_extension;

            // Step 15. Singular extension: the table move is extended if a shallow search of all
            // others stays below singular beta, and doubly if far below. If not, it loses depth.
            // Multi-cut: if one of them beats beta too, so will we.
            if cell == tt_move
                && node.depth >= SINGULAR_MIN_DEPTH
                && let Some(entry) = info.tt_entry
                && entry.bound != Bound::Upper
                && entry.depth >= node.depth - SINGULAR_TT_DEPTH_MARGIN
                && !is_proven(entry.value)
                && (ply as i32) < 2 * self.root_depth
            {
                let singular_beta = entry.value - self.params.singular_margin * node.depth / PLY;
                let singular = Node {
                    kind: if is_pv { NodeType::All } else { node.kind },
                    alpha: singular_beta - 1,
                    beta: singular_beta,
                    depth: node.depth / 2,
                };
                let others = self.search_moves(singular, info, tt_move);
                if others < singular_beta {
                    let is_double = others < singular_beta - self.params.double_extension_margin;
                    depth += self.params.singular_extension
                        + i32::from(is_double) * self.params.double_extension;
                } else if singular_beta >= node.beta && !is_pv {
                    best_value = singular_beta;
                    break;
                } else {
                    depth -= self.params.negative_extension;
                }
            }

            // Step 16. Late move reduction (LMR).
            let reduction = node_reduction
                + late_moves::reduction(&self.params, next.item, next.rank, node.depth)
                + i32::from(best_move != Cell::NONE) * self.params.lmr_alpha_raised
                + i32::from(is_four) * self.params.lmr_four
                + i32::from(is_defence) * self.params.lmr_defence;

            // Step 17. Search the move, and look for a new best move or a beta cutoff.
            let window = Node {
                alpha,
                depth,
                ..node
            };
            self.stack[ply].handicap = i32::from(is_four) * self.params.four_handicap;
            let value = self.search_move(cell, window, move_count == 0, reduction);
            if self.stopped {
                break;
            }
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best_move, failed_before_best) = (value, cell, move_count);
                if is_pv {
                    self.update_pv(cell);
                }
                if value >= node.beta {
                    break;
                }
            }
            failed[move_count.min(MAX_MALUSES)] = cell;
            move_count += 1;
        }
        picker.finish(self);

        // Step 18. Update the killer move and the history.
        if best_move != Cell::NONE {
            self.stack[ply].killer = best_move;
            let failed = &failed[..failed_before_best.min(MAX_MALUSES)];
            (self.history).update(&self.board, &self.params, best_move, failed, node.depth);
        }
        if excluded != Cell::NONE {
            return best_value;
        }
        // A side with only fouls left loses under most managers. Not under all, so that is no proof.
        if best_value == -INFINITY {
            best_value = ONLY_FOULS_LEFT;
        }

        // Step 19. Blend a fail high towards beta, since a shallow search overstates its lead.
        if best_value > node.beta && !is_proven(best_value) && !is_proven(node.beta) {
            let blend = self.params.fail_high_blend_depth;
            best_value -= (best_value - node.beta) * blend / (blend + node.depth.max(1));
        }
        if self.stopped {
            return best_value;
        }

        // Step 20. Update correction history and the transposition table.
        let entry = Entry {
            best: best_move,
            value: best_value,
            eval: info.raw_eval,
            depth: node.depth,
            bound: match best_value {
                value if value >= node.beta => Bound::Lower,
                value if value > node.alpha => Bound::Exact,
                _ => Bound::Upper,
            },
            was_pv: info.tt_pv,
        };
        // A bound shows an error only if it lies beyond the static eval.
        if entry.cuts_off(info.static_eval + 1) {
            let (error, params) = (best_value - info.static_eval, &self.params);
            (self.correction).update(&self.board, info.contexts, params, error, node.depth);
        }
        self.shared.table.store(self.board.hash(), ply, entry);
        best_value
    }

    /// Makes a move and searches it to `node.depth`, in the manner that gives PVS its name.
    #[inline]
    pub fn search_move(&mut self, cell: Cell, node: Node, is_first: bool, reduction: i32) -> i32 {
        use NodeType::{All, Cut, Pv};
        let Node {
            kind,
            alpha,
            beta,
            depth,
        } = node;
        let child_kind = if kind == Cut { All } else { Cut };
        self.make(cell);
        let value = if is_first {
            // The first move gets the full window.
            let child_kind = if kind == Pv { Pv } else { child_kind };
            -self.search(Node::child(child_kind, alpha, beta, depth))
        } else {
            // A later one must beat alpha in a null window: first reduced, then at full depth.
            let reduced = (depth - reduction).max(0);
            // The more it is reduced, the wider a miss may be and still earn the full depth.
            let slack = (depth - reduced).clamp(0, MAX_SLACK_REDUCTION) * self.params.lmr_slack;
            let bar = alpha - i32::from(alpha.abs() <= MAX_SLACK_ALPHA) * slack / PLY;
            let probe =
                (reduced < depth).then(|| -self.search(Node::child(Cut, bar, bar + 1, reduced)));
            // A move that beat alpha by far though it was reduced is worth more than full depth.
            let is_strong = probe.is_some_and(|value| value > alpha + self.params.deeper_margin);
            let depth = depth + i32::from(is_strong) * self.params.deeper_extension;
            let value = probe
                .filter(|&value| value <= bar || is_proven(value))
                .unwrap_or_else(|| -self.search(Node::child(child_kind, alpha, alpha + 1, depth)));
            // Only then is it searched again for an exact value.
            if value > alpha && kind == Pv {
                -self.search(Node::child(Pv, alpha, beta, depth))
            } else {
                value
            }
        };
        self.undo();
        value
    }

    /// A node that faces a four. A parry costs no depth, and a lone one is extended, like a check.
    fn search_parries(&mut self, mut node: Node) -> i32 {
        let ply = self.ply();
        self.stack[ply].static_eval = -self.stack[ply - 1].static_eval;
        self.stack[ply].handicap = -self.stack[ply - 1].handicap;
        let parries = self.board.parries();
        // Caro's choice of parries would make extended fours too many.
        if parries.clone().count() <= 1 {
            node.depth += self.params.parry_extension;
        }
        let mut best_value = loss_in(ply + 2);
        for (i, cell) in parries.enumerate() {
            let value = self.search_move(cell, node, i == 0, 0);
            if value > best_value && node.kind == NodeType::Pv {
                self.update_pv(cell);
            }
            best_value = best_value.max(value);
            node.alpha = node.alpha.max(value);
            if node.alpha >= node.beta || self.stopped {
                break;
            }
        }
        best_value
    }
}

/// `points * 2^(exponent / 256)`.
#[inline]
fn scale(points: i32, exponent: i32) -> i32 {
    points * exp2(exponent) / 256
}
