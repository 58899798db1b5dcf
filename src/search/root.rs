//! The root: iterative deepening, MultiPV, aspiration windows, and the loop over its moves.

use std::cmp::Reverse;

use super::forced::KnownWin;
use super::late_moves::{self, Pruning};
use super::move_picker::Move;
use super::probes::Probes;
use super::pvs::{Node, NodeType};
use super::threads::{DeferredMoves, Ranked};
use super::time::{Iteration, SoftLimit};
use super::value::{INFINITY, MAX_DEPTH, PLY, is_loss, is_proven, is_win, win_in};
use super::worker::Search;
use super::{Report, Score, Variation};
use crate::game::{Cell, CellSet, Threat};

const ASPIRATION_MIN_DEPTH: i32 = 4;
/// Iterations spent after a proof, looking for a faster win or a longer resistance.
const ITERATIONS_AFTER_PROOF: u32 = 4;
/// A win that comes quickly still gets a look for a shorter one: this many nodes, or one part in
/// the second number of the move's time or nodes, if that is less.
const SHORTER_WIN_EFFORT: (u64, u32) = (20_000, 4);
/// The moves at the front were once best, and are not pruned whatever the policy thinks of them.
const UNPRUNED_MOVES: usize = 3;

#[derive(Clone)]
struct RootMove {
    item: Move,
    /// Exact for the lines being reported; for the other moves no more than a bound.
    value: i32,
    pv: Vec<Cell>,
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
    /// The least value that keeps the win announced a move ago.
    promised: i32,
    /// The last iteration that was completed, its best value, and the longest line until then.
    depth: i32,
    settled_value: i32,
    max_ply: usize,
}

impl Root {
    /// `cells` must hold at least one move, and no fouls unless nothing else is left.
    pub fn new(
        search: &mut Search,
        cells: &CellSet,
        win: Option<KnownWin>,
        promised: Option<u32>,
    ) -> Root {
        let value = search.stack[0].static_eval;
        let moves = search.root_moves(*cells, win.as_ref().map(|win| win.line[0]));
        let mut moves: Vec<_> = (moves.into_iter())
            .map(|item| RootMove {
                item,
                value,
                pv: vec![item.cell],
                raised_at: 0,
                nodes: 0,
            })
            .collect();
        if let Some(KnownWin { plies, line }) = win {
            (moves[0].value, moves[0].pv) = (win_in(plies as usize), line);
        }
        let is_forced = search.board.faces_four()
            && (moves.len() == 1 || search.board.parries().next().is_none());
        Root {
            is_forced: is_forced
                && search.shared.limits.lines <= 1
                && !search.shared.limits.analysis,
            lines: search.shared.limits.lines.clamp(1, moves.len()),
            promised: promised.map_or(-INFINITY, |plies| win_in(plies as usize)),
            depth: 0,
            settled_value: moves[0].value,
            moves,
            max_ply: 0,
        }
    }

    /// Searches ever deeper until a limit is reached. Only the main thread has `on_depth` to
    /// report to, and only it manages the time.
    pub fn iterative_deepening(
        &mut self,
        search: &mut Search,
        mut on_depth: Option<&mut dyn FnMut(&Report)>,
    ) {
        let shared = search.shared;
        let max_depth = (shared.limits.depth.unwrap_or(u32::MAX)).clamp(1, MAX_DEPTH as u32) as i32;
        let (mut soft_limit, mut proofs) = (SoftLimit::default(), 0);
        let mut probes = Probes::new(self.moves.iter().map(|root_move| root_move.item.cell));
        while self.depth < max_depth {
            let (previous_best, previous_value) = (self.best_move(), self.value());
            search.root_depth = self.depth + 1;
            self.multi_pv(search);
            if !search.stopped
                && !is_proven(self.value())
                && let Some(win) = probes.run(search, self.value())
            {
                self.adopt(win);
            }
            if search.stopped {
                return;
            }

            // Whether to go on. Only a limit ends the search for a promised win.
            proofs += u32::from(self.is_solved());
            let mut may_stop = proofs > ITERATIONS_AFTER_PROOF && !self.seeks_shorter_win(search);
            if let Some(on_depth) = &mut on_depth {
                on_depth(&self.report(search));
                let last = Iteration {
                    best_move_changed: self.best_move() != previous_best,
                    score_drop: previous_value - self.value(),
                    best_move_effort: self.best_move_effort(),
                };
                let saves_time = shared.control.clock().has_limit() && !shared.limits.analysis;
                may_stop |= saves_time && self.has_only_move();
                may_stop |= soft_limit.is_reached(last, shared.control.elapsed(), shared.budget());
            }
            if self.is_forced || (may_stop && self.value() >= self.promised) || shared.must_stop() {
                return;
            }
        }
    }

    /// Makes a probe's win the best line.
    fn adopt(&mut self, KnownWin { plies, line }: KnownWin) {
        let i = self.place_of(line[0]);
        self.moves[..=i].rotate_right(1);
        self.settled_value = win_in(plies as usize);
        (self.moves[0].value, self.moves[0].pv) = (self.settled_value, line);
    }

    fn place_of(&self, cell: Cell) -> usize {
        let place = self.moves.iter().position(|known| known.item.cell == cell);
        place.expect("moves only change places")
    }

    /// One iteration: each line in turn gets the best of the moves that are left. If the search
    /// is stopped, what is sound of it is kept.
    fn multi_pv(&mut self, search: &mut Search) {
        // The pass for one line leaves mere bounds on the later ones, until the iteration ends.
        let settled = (self.lines > 1 && self.depth > 0).then(|| self.moves.clone());
        for line in 0..self.lines {
            self.aspiration_search(search, line);
            if search.stopped {
                match settled.filter(|moves| !self.overturns(moves)) {
                    Some(moves) => self.moves = moves,
                    None => self.discard_partial_loss(line),
                }
                return;
            }
            self.moves[..=line].sort_by_key(|root_move| Reverse(root_move.value));
        }
        (self.depth, self.settled_value) = (search.root_depth, self.value());
        self.max_ply = self.max_ply.max(search.max_ply);
    }

    /// Finds the best move from `line` on, in an aspiration window around its last value.
    /// The window widens after each fail low or fail high.
    fn aspiration_search(&mut self, search: &mut Search, line: usize) {
        let (guess, mut delta) = (
            self.moves[line].value,
            search.params.aspiration_delta.max(1),
        );
        let mut node = Node {
            kind: NodeType::Pv,
            alpha: -INFINITY,
            beta: INFINITY,
            depth: search.root_depth * PLY,
        };
        if search.root_depth >= ASPIRATION_MIN_DEPTH && !is_proven(guess) {
            delta += guess.abs() / 16;
            (node.alpha, node.beta) = (guess - delta, guess + delta);
        }
        loop {
            let value = self.search_moves(search, line, node);
            if search.stopped || (node.alpha < value && value < node.beta) {
                return;
            }
            delta = (delta * 2).min(INFINITY);
            if value <= node.alpha {
                node.alpha = if is_loss(value) {
                    -INFINITY
                } else {
                    (value - delta).max(-INFINITY)
                };
            } else {
                node.beta = if is_win(value) {
                    INFINITY
                } else {
                    (value + delta).min(INFINITY)
                };
            }
        }
    }

    /// One pass over the moves from `line` on. A move that raises alpha goes to their front at once,
    /// so an interrupted pass loses nothing.
    fn search_moves(&mut self, search: &mut Search, line: usize, mut node: Node) -> i32 {
        let mut best_value = -INFINITY;
        let mut deferred = DeferredMoves::new(search.shared.busy.as_ref(), node.depth);
        let pruning = Pruning {
            depth: node.depth,
            improving: true,
            alpha_gap: 0,
        };
        let mut places = line..self.moves.len();
        while let Some(next @ Ranked { item, rank, .. }) = (places.next())
            .map(|i| Ranked::new(self.moves[i].item, i - line, !is_loss(best_value)))
            .or_else(|| deferred.pop())
        {
            // Late move pruning and reduction, as at a PV node, but with twice the moves.
            let is_late = !pruning.allows_rank(&search.params, rank / 2)
                || item.surprise > pruning.most_surprise(&search.params);
            let is_pruned = is_late && rank >= UNPRUNED_MOVES && !is_loss(best_value);
            if is_pruned || deferred.defers(next, search.board.hash_after(item.cell)) {
                continue;
            }
            let reduction = late_moves::reduction(&search.params, item, rank, node.depth)
                - search.params.lmr_root;

            let nodes_before = search.nodes;
            let mut value =
                if search.board.threat(item.cell, search.board.to_move()) == Threat::Five {
                    search.stack[1].pv.clear();
                    win_in(1)
                } else {
                    let depth = node.depth - PLY;
                    search.search_move(item.cell, Node { depth, ..node }, rank == 0, reduction)
                };
            if search.stopped {
                break;
            }

            let i = self.place_of(item.cell);
            let root_move = &mut self.moves[i];
            root_move.nodes += search.nodes - nodes_before;
            // A win once proven stands, though this search may have pruned its way.
            let keeps_old_win = is_win(root_move.value) && value < root_move.value;
            if keeps_old_win {
                value = root_move.value;
            }
            // A win that fails low is only a ceiling, and proves nothing.
            if value > node.alpha || !is_win(value) {
                root_move.value = value;
            }
            if value > node.alpha {
                root_move.raised_at = search.root_depth;
            }
            let takes_over_from_loser = rank > 0 && is_loss(best_value) && !is_loss(value);
            // A move that beats beta comes back with no line, and its old one is better than none.
            let has_line = value < node.beta || !search.stack[1].pv.is_empty();
            if value > node.alpha && has_line && !keeps_old_win {
                search.update_pv(item.cell);
                root_move.pv.clone_from(&search.stack[0].pv);
            }
            if value > node.alpha || takes_over_from_loser {
                self.moves[line..=i].rotate_right(1);
            }
            best_value = best_value.max(value);
            node.alpha = node.alpha.max(value);
            if value >= node.beta {
                break;
            }
        }
        best_value
    }

    /// Tidies up after an interrupted pass: one lost move is no lost game.
    fn discard_partial_loss(&mut self, line: usize) {
        if line == 0 && is_loss(self.value()) && !is_loss(self.settled_value) {
            if let Some(i) = self.moves.iter().position(|other| !is_loss(other.value)) {
                self.moves[..=i].rotate_right(1);
            }
            self.moves[0].value = self.settled_value;
        }
        self.moves[..self.lines].sort_by_key(|root_move| Reverse(root_move.value));
    }

    /// Whether a proof has turned up that makes the lines of `earlier` wrong.
    fn overturns(&self, earlier: &[RootMove]) -> bool {
        let is_refuted = |old: &RootMove| !is_loss(old.value) && self.has_refuted(old.item.cell);
        earlier[..self.lines].iter().any(is_refuted)
            || (is_win(self.value()) && self.value() > earlier[0].value)
    }

    /// Chooses among the threads, which were stopped at different points of an iteration. What
    /// any of them has proven comes first, then the deeper test of the move, then the higher value.
    pub fn best_thread(roots: &[Root]) -> &Root {
        let best = roots.iter().max_by_key(|root| {
            let RootMove {
                value, raised_at, ..
            } = root.moves[0];
            let is_refuted = roots.iter().any(|any| any.has_refuted(root.best_move()));
            let proofs = (is_win(value).then_some(value), !is_refuted, is_loss(value));
            (proofs, root.depth, raised_at, value)
        });
        best.expect("the main thread has a root")
    }

    pub fn report(&self, search: &Search) -> Report {
        let variation = |root_move: &RootMove| {
            let moves = root_move.pv.iter().map(|cell| cell.point());
            Variation::new(Score::from_value(root_move.value), moves.collect())
        };
        Report {
            depth: self.depth as u32,
            max_ply: search.max_ply.max(self.max_ply) as u32,
            nodes: search.total_nodes(),
            elapsed: search.shared.control.elapsed(),
            lines: self.moves[..self.lines].iter().map(variation).collect(),
            internal_error: None,
        }
    }

    pub fn is_forced(&self) -> bool {
        self.is_forced
    }

    fn best_move(&self) -> Cell {
        self.moves[0].item.cell
    }

    fn value(&self) -> i32 {
        self.moves[0].value
    }

    /// The part of the work that went into the best move.
    fn best_move_effort(&self) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        self.moves[0].nodes as f64 / total.max(1) as f64
    }

    fn is_solved(&self) -> bool {
        (self.moves[..self.lines].iter()).all(|root_move| is_proven(root_move.value))
    }

    fn seeks_shorter_win(&self, search: &Search) -> bool {
        let (nodes, parts) = SHORTER_WIN_EFFORT;
        is_win(self.value())
            && self.value() < win_in(self.depth.max(5) as usize)
            && search.total_nodes() < nodes
            && !search.shared.has_spent(parts)
    }

    /// Whether one move is asked for and all others lose.
    fn has_only_move(&self) -> bool {
        self.lines == 1
            && !is_loss(self.value())
            && self.moves[1..].iter().all(|other| is_loss(other.value))
    }

    fn has_refuted(&self, cell: Cell) -> bool {
        (self.moves.iter()).any(|known| known.item.cell == cell && is_loss(known.value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Model;
    use crate::game::reference::position;
    use crate::game::{Board, Rule};
    use crate::search::table::Table;
    use crate::search::threads::Shared;
    use crate::search::value::loss_in;
    use crate::search::worker::Worker;
    use crate::search::{Control, Limits, Params};

    /// A root that has completed `depth`, with these cells and values.
    fn root(depth: i32, moves: [(usize, i32); 2]) -> Root {
        let moves = moves.map(|(index, value)| RootMove {
            item: Move {
                cell: Cell::from_index(index),
                surprise: 0,
            },
            value,
            pv: Vec::new(),
            raised_at: depth,
            nodes: 0,
        });
        Root {
            settled_value: moves[0].value,
            moves: moves.into(),
            lines: 1,
            is_forced: false,
            promised: -INFINITY,
            depth,
            max_ply: 0,
        }
    }

    fn verdict(root: &Root) -> (usize, i32) {
        (root.best_move().index(), root.value())
    }

    #[test]
    fn only_a_refutation_or_a_shorter_win_overturns_earlier_lines() {
        for (value, moves, expected) in [
            (30, [(2, 90), (1, 0)], false),
            (30, [(2, -90), (1, loss_in(8))], true),
            (30, [(2, win_in(9)), (1, 0)], true),
            (win_in(11), [(2, win_in(9)), (1, 0)], true),
            (win_in(7), [(2, win_in(9)), (1, 0)], false),
        ] {
            let earlier = root(5, [(1, value), (2, 0)]);
            assert_eq!(root(5, moves).overturns(&earlier.moves), expected);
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
            assert_eq!(verdict(Root::best_thread(&roots)), expected);
        }
    }

    /// With `are_busy`, another thread is forever busy with every move of the root.
    fn lines_and_nodes(are_busy: bool) -> (Vec<Variation>, u64) {
        let board = Board::new(&position(Rule::Freestyle, "h8h7i9k7"));
        let limits = Limits {
            depth: Some(4),
            ..Limits::default()
        };
        let (table, control) = (Table::new(1 << 18, 0), Control::default());
        let (threads, empty_cells) = (1 + usize::from(are_busy), board.empty_cells().len());
        let shared = Shared::new(&table, threads, &limits, &control, empty_cells);
        let cells = board.candidates();
        let _marks: Vec<_> = (cells.iter())
            .filter_map(|cell| shared.busy.as_ref()?.mark(board.hash_after(cell)))
            .collect();
        let mut worker = Worker::new(&Model::default());
        let mut search = Search::new(&shared, Params::default(), board, &mut worker);
        let mut root = Root::new(&mut search, &cells, None, None);
        root.iterative_deepening(&mut search, None);
        (root.report(&search).lines, search.nodes)
    }

    #[test]
    fn deferred_moves_are_searched_all_the_same() {
        assert_eq!(lines_and_nodes(true), lines_and_nodes(false));
    }
}
