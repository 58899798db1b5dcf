//! The loop over a node's moves.

use super::agenda::{Agenda, Turn};
use super::moves::Picker;
use super::node::{Kind, Node};
use super::outlook::Outlook;
use super::table::Bound;
use super::value::{INFINITY, PLY, is_loss, is_proven, loss_in};
use super::worker::Search;
use crate::game::{Cell, Threat};

const SHALLOWEST_SINGULAR: i32 = 6 * PLY;
/// How many failed moves of a node the history hears about.
const MOST_BLAMED: usize = 12;

impl Search<'_> {
    /// The best value among the node's moves but `excluded`, and the move if it raised alpha.
    pub fn try_moves(&mut self, mut node: Node, outlook: &Outlook, excluded: Cell) -> (i32, Cell) {
        let (ply, us) = (self.ply(), self.board.to_move());
        let (defences, table_move) = (self.board.defences(), outlook.table_move());
        // The moves outside the defences are never tried, and this is how they lose.
        let mut best_value = match defences {
            Some(_) if self.board.has(!us, Threat::Unstoppable) => loss_in(ply + 4),
            Some(_) => loss_in(ply + 6),
            None => -INFINITY,
        };
        let (mut best_move, mut tried, mut failed) = (Cell::NONE, 0, [Cell::NONE; MOST_BLAMED]);
        let mut tried_before_best = 0;
        let (full_depth, shared_reduction) = self.params.allowance(node, outlook);
        self.frames[ply + 1].killer = Cell::NONE;
        let mut picker = Picker::new(self, table_move, self.params.most_surprise(node.depth));
        let mut agenda = Agenda::new(self.shared.claims.as_ref(), node.depth);
        loop {
            let (is_lost, rank) = (is_loss(best_value), tried + agenda.count_waiting());
            let fresh = picker
                .next(self, defences.as_ref(), is_lost)
                .filter(|&next| {
                    is_lost
                        || !(self.params).is_too_late(next, rank, node.depth, outlook.is_improving)
                });
            // No move is put off while all lose, or the picker would run through the whole board first.
            let fresh = fresh.map(|next| Turn::new(next, rank, !is_lost));
            let Some(turn) = fresh.or_else(|| agenda.resume()) else {
                break;
            };
            let cell = turn.choice.cell;
            if cell == excluded
                || self.board.is_foul(cell)
                || !agenda.admits(turn, self.board.hash_after(cell))
            {
                continue;
            }
            let is_four = self.board.threat(cell, us).is_four();
            let is_defence = defences.is_some() && !is_four;
            let mut depth = full_depth + i32::from(is_defence) * self.params.defence_refund;
            if cell == table_move
                && let Some((bar, others)) = self.test_other_moves(node, outlook)
            {
                if others < bar {
                    depth += self.params.singular_extension;
                } else if bar >= node.beta && node.kind != Kind::Pv {
                    // A second move beats beta too.
                    best_value = bar;
                    break;
                }
            }
            let reduction = shared_reduction
                + self
                    .params
                    .late_reduction(turn.choice, turn.rank, node.depth)
                + i32::from(best_move != Cell::NONE) * self.params.raised_reduction
                + i32::from(is_four) * self.params.four_reduction;
            let value = self.try_move(cell, Node { depth, ..node }, tried == 0, reduction);
            if self.stopped {
                break;
            }
            best_value = best_value.max(value);
            if value > node.alpha {
                (best_move, tried_before_best, node.alpha) = (cell, tried, value);
                if node.kind == Kind::Pv {
                    self.extend_line(cell);
                }
                if value >= node.beta {
                    break;
                }
            }
            failed[tried.min(MOST_BLAMED - 1)] = cell;
            tried += 1;
        }
        picker.finish(self);
        if best_move != Cell::NONE {
            self.frames[ply].killer = best_move;
            self.history.learn(
                &self.board,
                best_move,
                &failed[..tried_before_best.min(MOST_BLAMED - 1)],
                node.depth,
            );
        }
        // A side with only fouls left has no move. Managers differ on that, so claim nothing.
        let is_stuck = best_value == -INFINITY && excluded == Cell::NONE;
        (if is_stuck { 0 } else { best_value }, best_move)
    }

    /// Searches all but the table move, shallowly, against a bar a little under its value.
    /// Gives the bar and their value, if the table move is trusted enough to ask.
    fn test_other_moves(&mut self, node: Node, outlook: &Outlook) -> Option<(i32, i32)> {
        let entry = outlook.entry?;
        let is_trusted = entry.bound != Bound::Upper
            && entry.depth >= node.depth - 3 * PLY
            && !is_proven(entry.value);
        let has_room = (self.ply() as i32) < 2 * self.root_depth;
        (node.depth >= SHALLOWEST_SINGULAR && is_trusted && has_room).then(|| {
            let bar = entry.value - self.params.singular_margin * node.depth / PLY;
            let kind = if node.kind == Kind::Cut {
                Kind::Cut
            } else {
                Kind::All
            };
            let probe = Node {
                kind,
                alpha: bar - 1,
                beta: bar,
                depth: node.depth / 2,
            };
            (bar, self.try_moves(probe, outlook, entry.best).0)
        })
    }
}
