//! The root's moves, and one iteration over them.

use std::cmp::Reverse;

use super::agenda::{Agenda, Turn};
use super::moves::Move;
use super::node::{Kind, Node};
use super::value::{INFINITY, PLY, is_loss, is_proven, is_win, win_in};
use super::worker::Search;
use super::{Report, Score, Variation};
use crate::game::{Cell, CellSet, Threat};

const SHALLOWEST_ASPIRATION: i32 = 4;

#[derive(Clone)]
struct RootMove {
    choice: Move,
    /// Exact for the lines being reported; for the other moves no more than a bound.
    value: i32,
    line: Vec<Cell>,
    /// The last iteration in which it raised alpha.
    raised_at: i32,
    nodes: u64,
}

/// One thread's moves at the root, best first.
#[derive(Clone)]
pub struct Root {
    moves: Vec<RootMove>,
    /// How many of them get an exact value.
    lines: usize,
    /// Whether the move answers a four and there is no choice to make.
    is_forced: bool,
    /// The last iteration that was completed, its best value, and the longest line until then.
    depth: i32,
    settled_value: i32,
    max_ply: usize,
}

impl Root {
    /// `cells` must hold at least one move, and no fouls unless nothing else is left.
    pub fn new(search: &mut Search, cells: &CellSet) -> Root {
        let value = search.frames[0].eval;
        let table_move = search
            .shared
            .table
            .probe(search.board.hash(), 0)
            .map_or(Cell::NONE, |entry| entry.best);
        let moves = search.ordered(cells, table_move).into_iter();
        let moves: Vec<_> = moves
            .map(|choice| RootMove {
                choice,
                value,
                line: vec![choice.cell],
                raised_at: 0,
                nodes: 0,
            })
            .collect();
        let is_forced = search.board.faces_four()
            && (moves.len() == 1 || search.board.parries().next().is_none());
        Root {
            is_forced: is_forced
                && search.shared.limits.lines <= 1
                && !search.shared.limits.analysis,
            lines: search.shared.limits.lines.clamp(1, moves.len()),
            moves,
            depth: 0,
            settled_value: value,
            max_ply: 0,
        }
    }

    pub fn is_forced(&self) -> bool {
        self.is_forced
    }

    pub fn depth(&self) -> i32 {
        self.depth
    }

    pub fn best_move(&self) -> Cell {
        self.moves[0].choice.cell
    }

    pub fn value(&self) -> i32 {
        self.moves[0].value
    }

    /// The part of the work that went into the best move.
    pub fn best_share(&self) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        self.moves[0].nodes as f64 / total.max(1) as f64
    }

    pub fn is_solved(&self) -> bool {
        (self.moves[..self.lines].iter()).all(|root_move| is_proven(root_move.value))
    }

    /// Whether one move is asked for and all others lose.
    pub fn has_only_move(&self) -> bool {
        self.lines == 1
            && !is_loss(self.value())
            && self.moves[1..].iter().all(|other| is_loss(other.value))
    }

    fn has_refuted(&self, cell: Cell) -> bool {
        (self.moves.iter()).any(|known| known.choice.cell == cell && is_loss(known.value))
    }

    /// Chooses among the threads, which were stopped at different points of an iteration. What
    /// any of them has proven comes first, then the deeper test of the move, then the higher value.
    pub fn most_credible(roots: &[Root]) -> Option<&Root> {
        roots.iter().max_by_key(|root| {
            let RootMove {
                value, raised_at, ..
            } = root.moves[0];
            let is_refuted = roots.iter().any(|any| any.has_refuted(root.best_move()));
            let proofs = (is_win(value).then_some(value), !is_refuted, is_loss(value));
            (proofs, root.depth, raised_at, value)
        })
    }

    pub fn report(&self, search: &Search) -> Report {
        let variation = |root_move: &RootMove| Variation {
            score: Score::from_value(root_move.value),
            moves: root_move.line.iter().map(|cell| cell.point()).collect(),
        };
        Report {
            depth: self.depth as u32,
            max_ply: search.max_ply.max(self.max_ply) as u32,
            nodes: search.total_nodes(),
            elapsed: search.shared.control.elapsed(),
            lines: self.moves[..self.lines].iter().map(variation).collect(),
        }
    }

    /// Searches one ply deeper. If the search is stopped, what is sound of it is kept.
    pub fn iterate(&mut self, search: &mut Search) {
        search.root_depth = self.depth + 1;
        // The pass for one line leaves mere bounds on the later ones, until the iteration ends.
        let settled = (self.lines > 1 && self.depth > 0).then(|| self.moves.clone());
        for line in 0..self.lines {
            self.aspire(search, line);
            if search.stopped {
                match settled.filter(|moves| !self.overturns(moves)) {
                    Some(moves) => self.moves = moves,
                    None => self.discard_half_truths(line),
                }
                return;
            }
            self.moves[..=line].sort_by_key(|root_move| Reverse(root_move.value));
        }
        (self.depth, self.settled_value) = (search.root_depth, self.value());
        self.max_ply = self.max_ply.max(search.max_ply);
    }

    /// Takes over another thread's deeper result, unless a proof of our own makes it wrong.
    pub fn adopt(&mut self, deeper: &Root) {
        if self.overturns(&deeper.moves) {
            self.depth = deeper.depth;
        } else {
            self.clone_from(deeper);
        }
    }

    /// Whether a proof has turned up that makes the lines of `earlier` wrong.
    fn overturns(&self, earlier: &[RootMove]) -> bool {
        let is_refuted = |old: &RootMove| !is_loss(old.value) && self.has_refuted(old.choice.cell);
        earlier[..self.lines].iter().any(is_refuted)
            || (is_win(self.value()) && !is_win(earlier[0].value))
    }

    /// Tidies up after an interrupted pass: one lost move is no lost game.
    fn discard_half_truths(&mut self, line: usize) {
        if line == 0 && is_loss(self.value()) && !is_loss(self.settled_value) {
            if let Some(i) = self.moves.iter().position(|other| !is_loss(other.value)) {
                self.moves[..=i].rotate_right(1);
            }
            self.moves[0].value = self.settled_value;
        }
        self.moves[..self.lines].sort_by_key(|root_move| Reverse(root_move.value));
    }

    /// Finds the best move from `line` on, in a window around its last value that widens as needed.
    fn aspire(&mut self, search: &mut Search, line: usize) {
        let (guess, mut width) = (self.moves[line].value, search.params.aspiration.max(1));
        let mut node = Node {
            kind: Kind::Pv,
            alpha: -INFINITY,
            beta: INFINITY,
            depth: search.root_depth * PLY,
        };
        if search.root_depth >= SHALLOWEST_ASPIRATION && !is_proven(guess) {
            width += guess.abs() / 16;
            (node.alpha, node.beta) = (guess - width, guess + width);
        }
        loop {
            let value = self.try_moves(search, line, node);
            if search.stopped || (node.alpha < value && value < node.beta) {
                return;
            }
            width = (width * 2).min(INFINITY);
            if value <= node.alpha {
                node.alpha = if is_loss(value) {
                    -INFINITY
                } else {
                    (value - width).max(-INFINITY)
                };
            } else {
                node.beta = if is_win(value) {
                    INFINITY
                } else {
                    (value + width).min(INFINITY)
                };
            }
        }
    }

    /// One pass over the moves from `line` on. A move that raises alpha goes to their front at once,
    /// so an interrupted pass loses nothing.
    fn try_moves(&mut self, search: &mut Search, line: usize, mut node: Node) -> i32 {
        let mut best = -INFINITY;
        let mut agenda = Agenda::new(search.shared.claims.as_ref(), node.depth);
        let mut places = line..self.moves.len();
        while let Some(turn @ Turn { choice, rank, .. }) = (places.next())
            .map(|i| Turn::new(self.moves[i].choice, i - line, !is_loss(best)))
            .or_else(|| agenda.resume())
        {
            // Moves that were once best stand at the front, whatever the policy thinks of them.
            let is_too_late =
                rank > 2 && (search.params).is_too_late(choice, rank / 2, node.depth, true);
            if (is_too_late && !is_loss(best))
                || !agenda.admits(turn, search.board.hash_after(choice.cell))
            {
                continue;
            }
            let nodes_before = search.nodes;
            let reduction =
                search.params.late_reduction(choice, rank, node.depth) - search.params.pv_relief;
            let value = if search.board.threat(choice.cell, search.board.to_move()) == Threat::Five
            {
                search.frames[1].line.clear();
                win_in(1)
            } else {
                search.try_move(
                    choice.cell,
                    Node {
                        depth: node.depth - PLY,
                        ..node
                    },
                    rank == 0,
                    reduction,
                )
            };
            if search.stopped {
                break;
            }
            let i = (self.moves.iter())
                .position(|known| known.choice.cell == choice.cell)
                .expect("moves only change places");
            let root_move = &mut self.moves[i];
            root_move.nodes += search.nodes - nodes_before;
            // A win that fails low is only a ceiling, and proves nothing.
            if value > node.alpha || !is_win(value) {
                root_move.value = value;
            }
            if value > node.alpha {
                root_move.raised_at = search.root_depth;
            }
            let takes_over_from_loser = rank > 0 && is_loss(best) && !is_loss(value);
            // A move that beats beta comes back with no line, and its old one is better than none.
            if value > node.alpha && (value < node.beta || !search.frames[1].line.is_empty()) {
                search.extend_line(choice.cell);
                root_move.line.clone_from(&search.frames[0].line);
            }
            if value > node.alpha || takes_over_from_loser {
                self.moves[line..=i].rotate_right(1);
            }
            best = best.max(value);
            node.alpha = node.alpha.max(value);
            if value >= node.beta {
                break;
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::super::value::loss_in;
    use super::*;

    /// A root that has completed `depth`, with these cells and values.
    fn root(depth: i32, moves: [(usize, i32); 2]) -> Root {
        let moves = moves.map(|(index, value)| RootMove {
            choice: Move {
                cell: Cell::from_index(index),
                surprise: 0,
            },
            value,
            line: Vec::new(),
            raised_at: depth,
            nodes: 0,
        });
        Root {
            settled_value: moves[0].value,
            moves: moves.into(),
            lines: 1,
            is_forced: false,
            depth,
            max_ply: 0,
        }
    }

    fn verdict(root: &Root) -> (usize, i32) {
        (root.best_move().index(), root.value())
    }

    #[test]
    fn a_deeper_result_replaces_estimates_but_not_proofs() {
        let deeper = root(6, [(1, 30), (2, 0)]);
        for (moves, expected) in [
            ([(2, 90), (1, 0)], (1, 30)),
            ([(2, -90), (1, loss_in(8))], (2, -90)),
            ([(2, win_in(9)), (1, 0)], (2, win_in(9))),
        ] {
            let mut ours = root(5, moves);
            ours.adopt(&deeper);
            assert_eq!((verdict(&ours), ours.depth), (expected, 6));
        }
    }

    #[test]
    fn a_proof_is_more_credible_than_a_deeper_estimate() {
        for (moves, expected) in [
            ([(2, 90), (1, 0)], (1, 30)),
            ([(2, -90), (1, loss_in(8))], (2, -90)),
            ([(2, win_in(9)), (1, 0)], (2, win_in(9))),
            ([(2, loss_in(12)), (1, loss_in(8))], (2, loss_in(12))),
        ] {
            let roots = [root(6, [(1, 30), (2, 0)]), root(5, moves)];
            assert_eq!(Root::most_credible(&roots).map(verdict), Some(expected));
        }
    }
}
