//! Iterative deepening over the root's moves.

use std::cmp::Reverse;

use super::moves::Move;
use super::node::{Kind, Node};
use super::value::{INFINITY, MAX_DEPTH, PLY, is_loss, is_proven, is_win, win_in};
use super::worker::Search;
use super::{Report, Score, Variation};
use crate::game::{Cell, CellSet, Point, Threat};

const SHALLOWEST_ASPIRATION: i32 = 4;
/// Iterations spent after a proof, looking for a faster win or a longer resistance.
const ITERATIONS_AFTER_PROOF: u32 = 4;

#[derive(Clone)]
struct RootMove {
    choice: Move,
    /// Exact for the lines being reported; for the other moves no more than a bound.
    value: i32,
    line: Vec<Cell>,
    nodes: u64,
}

/// One thread's moves at the root, best first.
pub struct Root {
    moves: Vec<RootMove>,
    /// How many of them get an exact value.
    lines: usize,
    /// Whether the move answers a four and there is no choice to make.
    is_forced: bool,
    /// The last iteration that was completed, and its best value.
    depth: i32,
    settled_value: i32,
}

impl Root {
    /// `cells` must hold at least one move, and no fouls unless nothing else is left.
    pub fn new(search: &mut Search, cells: &CellSet) -> Root {
        let value = search.evaluator.value(&search.board).points;
        search.frames[0].eval = value;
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
                nodes: 0,
            })
            .collect();
        let is_forced = search.board.faces_four()
            && (moves.len() == 1 || search.board.parries().next().is_none());
        Root {
            is_forced: is_forced && search.shared.limits.lines <= 1,
            lines: search.shared.limits.lines.clamp(1, moves.len()),
            moves,
            depth: 0,
            settled_value: value,
        }
    }

    pub fn is_forced(&self) -> bool {
        self.is_forced
    }

    pub fn has_refuted(&self, point: Point) -> bool {
        (self.moves.iter()).any(|known| known.choice.cell.point() == point && is_loss(known.value))
    }

    fn value(&self) -> i32 {
        self.moves[0].value
    }

    pub fn report(&self, search: &Search) -> Report {
        let variation = |root_move: &RootMove| Variation {
            score: Score::from_value(root_move.value),
            moves: root_move.line.iter().map(|cell| cell.point()).collect(),
        };
        Report {
            depth: self.depth as u32,
            max_ply: search.max_ply as u32,
            nodes: search.total_nodes(),
            elapsed: search.shared.control.elapsed(),
            lines: self.moves[..self.lines].iter().map(variation).collect(),
        }
    }

    /// Searches ever deeper until a limit is reached. Thread 0 alone decides to stop early.
    pub fn deepen(
        &mut self,
        search: &mut Search,
        thread: usize,
        on_depth: &mut dyn FnMut(&Report),
    ) {
        let deepest = search
            .shared
            .limits
            .depth
            .map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH as u32) as i32);
        let (mut unrest, mut proofs) = (0.0, 0);
        // Helpers run a fraction of a ply ahead, so that they do not all walk the same tree.
        let lead = (thread as i32 * 13) % PLY;
        for depth in 1..=deepest {
            let (previous_best, previous_value) = (self.moves[0].choice.cell, self.value());
            search.root_depth = depth;
            // The pass for one line leaves mere bounds on the later ones, until the iteration ends.
            let settled = (self.lines > 1 && depth > 1).then(|| self.moves.clone());
            for line in 0..self.lines {
                self.aspire(search, line, depth * PLY + lead);
                if search.stopped {
                    match settled.filter(|moves| !self.overturns(moves)) {
                        Some(moves) => self.moves = moves,
                        None => self.discard_half_truths(line),
                    }
                    return;
                }
                self.moves[..=line].sort_by_key(|root_move| Reverse(root_move.value));
            }
            (self.depth, self.settled_value) = (depth, self.value());
            on_depth(&self.report(search));
            unrest = unrest / 2.0 + f64::from(u8::from(self.moves[0].choice.cell != previous_best));
            proofs += u32::from(
                self.moves[..self.lines]
                    .iter()
                    .all(|root_move| is_proven(root_move.value)),
            );
            let is_out_of_time =
                || self.has_thought_enough(search, unrest, previous_value - self.value());
            if self.is_forced
                || proofs > ITERATIONS_AFTER_PROOF
                || search.shared.must_stop()
                || (thread == 0 && is_out_of_time())
            {
                return;
            }
        }
    }

    /// Whether a proof has turned up that makes the lines of `earlier` wrong.
    fn overturns(&self, earlier: &[RootMove]) -> bool {
        let is_refuted =
            |old: &RootMove| !is_loss(old.value) && self.has_refuted(old.choice.cell.point());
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

    /// Hard moves get more time: those where the choice wavers, the score drops, or rivals take work.
    fn has_thought_enough(&self, search: &Search, unrest: f64, drop: i32) -> bool {
        let is_only_move = self.lines == 1
            && !is_loss(self.value())
            && self.moves[1..].iter().all(|other| is_loss(other.value));
        if is_only_move && search.shared.control.clock().has_limit() {
            return true;
        }
        let share = self.moves[0].nodes as f64 / search.nodes.max(1) as f64;
        let effort =
            (1.0 + 0.6 * unrest) * (1.0 + f64::from(drop.clamp(-20, 120)) / 150.0) * (1.5 - share);
        search.shared.control.elapsed().as_secs_f64()
            > search.shared.budget().soft.as_secs_f64() * effort
    }

    /// Finds the best move from `line` on, in a window around its last value that widens as needed.
    fn aspire(&mut self, search: &mut Search, line: usize, depth: i32) {
        let (guess, mut width) = (self.moves[line].value, search.params.aspiration.max(1));
        let mut node = Node {
            kind: Kind::Pv,
            alpha: -INFINITY,
            beta: INFINITY,
            depth,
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
        for i in line..self.moves.len() {
            let (choice, tried, nodes_before) = (self.moves[i].choice, i - line, search.nodes);
            // Moves that were once best stand at the front, whatever the policy thinks of them.
            if !is_loss(best)
                && tried > 2
                && search
                    .params
                    .is_too_late(choice, tried / 2, node.depth, true)
            {
                continue;
            }
            let reduction =
                search.params.late_reduction(choice, tried, node.depth) - search.params.pv_relief;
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
                    tried == 0,
                    reduction,
                )
            };
            if search.stopped {
                break;
            }
            let root_move = &mut self.moves[i];
            root_move.nodes += search.nodes - nodes_before;
            // A win that fails low is only a ceiling, and proves nothing.
            if value > node.alpha || !is_win(value) {
                root_move.value = value;
            }
            let takes_over_from_loser = tried > 0 && is_loss(best) && !is_loss(value);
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
