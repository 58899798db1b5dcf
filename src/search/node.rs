//! Principal variation search, below the root: what becomes of one position.
//!
//! Estimates never pass for proofs: a pruned node returns no proven value, and no move is
//! pruned until one has been found that does not lose.

use super::outlook::Outlook;
use super::table::{Bound, Entry};
use super::value::{MAX_PLY, PLY, is_proven, loss_in, win_in};
use super::worker::Search;
use crate::game::Cell;

const SHALLOWEST_UNKNOWN: i32 = 4 * PLY;

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Return an exact value.
    Pv,
    /// Fail high.
    Cut,
    /// Fail low.
    All,
}

impl Kind {
    fn of_first_child(self) -> Kind {
        match self {
            Kind::Pv => Kind::Pv,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        }
    }

    fn of_later_child(self) -> Kind {
        match self {
            Kind::Cut => Kind::All,
            Kind::Pv | Kind::All => Kind::Cut,
        }
    }
}

/// What is asked of a node.
#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
}

impl Search<'_> {
    /// The value of the position for the side to move. It may lie outside the window.
    fn search(&mut self, mut node: Node) -> i32 {
        let (ply, is_pv) = (self.ply(), node.kind == Kind::Pv);
        self.frames[ply].line.clear();

        // What the patterns decide.
        if let Some(win) = self.board.quick_win() {
            self.frames[ply].line.push(win.cell);
            self.frames[ply].killer = win.cell;
            return win_in(ply + usize::from(win.plies));
        }
        if ply >= MAX_PLY || ply == self.shared.empty_cells {
            return 0;
        }
        if self.board.faces_four() {
            return self.parry(node);
        }
        if node.alpha >= win_in(ply + 3) {
            return win_in(ply + 3);
        }

        // What the table remembers.
        let entry = self.shared.table.probe(self.board.hash(), ply);
        if let Some(entry) = entry
            && !is_pv
            && (entry.depth >= node.depth || entry.is_proof())
            && entry.settles(node.beta)
        {
            if entry.value >= node.beta && entry.best != Cell::NONE {
                self.frames[ply].killer = entry.best;
            }
            return entry.value;
        }

        // What the evaluation suggests.
        let outlook = self.outlook(entry, is_pv);
        if node.depth <= self.params.horizon_depth(&outlook) {
            let proof = entry.filter(Entry::is_proof);
            return proof.map_or_else(|| self.horizon(&outlook, node.beta), |entry| entry.value);
        }
        if !is_pv && !is_proven(node.beta) {
            if self.params.is_safe(node, &outlook) {
                return (outlook.estimate + node.beta) / 2;
            }
            if self.params.is_hopeless(node, &outlook) {
                return self.horizon(&outlook, node.beta);
            }
        }
        if node.depth >= SHALLOWEST_UNKNOWN && outlook.table_move() == Cell::NONE {
            node.depth -= self.params.unknown_node_reduction;
        }

        // What the moves show.
        let (value, best) = self.try_moves(node, &outlook, Cell::NONE);
        let value = self.params.tempered(value, node);
        if !self.stopped {
            self.remember(node, &outlook, value, best);
        }
        value
    }

    /// Tells the table and the correction what a node's moves showed.
    #[inline]
    fn remember(&mut self, node: Node, outlook: &Outlook, value: i32, best: Cell) {
        let bound = match value {
            _ if value >= node.beta => Bound::Lower,
            _ if value > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let entry = Entry {
            best,
            value,
            eval: outlook.eval,
            depth: node.depth,
            bound,
            was_pv: outlook.was_pv,
        };
        if entry.settles(outlook.points + 1) {
            let (error, pace) = (value - outlook.points, self.params.correction_pace);
            self.correction.learn(&self.board, error, node.depth, pace);
        }
        let (hash, ply) = (self.board.hash(), self.ply());
        self.shared.table.store(hash, ply, entry);
    }

    /// The value, for the side that has just moved, of the position that it made.
    #[inline]
    fn reply(&mut self, kind: Kind, alpha: i32, beta: i32, depth: i32) -> i32 {
        -self.search(Node {
            kind,
            alpha: -beta,
            beta: -alpha,
            depth,
        })
    }

    /// Answers a four. That costs no depth, and gives a little back.
    fn parry(&mut self, mut node: Node) -> i32 {
        let ply = self.ply();
        self.frames[ply].eval = -self.frames[ply - 1].eval;
        let parries = self.board.parries();
        // Caro's choice of parries would make free fours too many.
        if parries.clone().count() <= 1 {
            node.depth += self.params.parry_refund;
        }
        let mut best = loss_in(ply + 2);
        for (i, cell) in parries.enumerate() {
            let value = self.try_move(cell, node, i == 0, 0);
            if value > best && node.kind == Kind::Pv {
                self.extend_line(cell);
            }
            best = best.max(value);
            node.alpha = node.alpha.max(value);
            if node.alpha >= node.beta || self.stopped {
                break;
            }
        }
        best
    }

    /// Searches a move to `node.depth`. A later move must first beat alpha in a narrow, reduced search.
    #[inline]
    pub fn try_move(&mut self, cell: Cell, node: Node, is_first: bool, reduction: i32) -> i32 {
        self.make(cell);
        let value = if is_first {
            self.reply(
                node.kind.of_first_child(),
                node.alpha,
                node.beta,
                node.depth,
            )
        } else {
            self.challenge(node, reduction)
        };
        self.undo();
        value
    }

    #[inline]
    fn challenge(&mut self, node: Node, reduction: i32) -> i32 {
        let Node { alpha, depth, .. } = node;
        let reduced = (depth - reduction.max(0)).max(depth.min(self.params.least_reduced));
        let mut value = (reduced < depth)
            .then(|| self.reply(Kind::Cut, alpha, alpha + 1, reduced))
            .filter(|&value| value <= alpha || is_proven(value))
            .unwrap_or_else(|| self.reply(node.kind.of_later_child(), alpha, alpha + 1, depth));
        if value > alpha && node.kind == Kind::Pv {
            value = self.reply(Kind::Pv, alpha, node.beta, depth);
        }
        value
    }
}
