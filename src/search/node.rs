//! Principal variation search, below the root.
//!
//! Estimates never pass for proofs: a pruned node returns no proven value, and no move is
//! pruned until one has been found that does not lose.

use super::moves::{Move, Picker};
use super::table::{Bound, Entry};
use super::value::{INFINITY, MAX_PLY, PLY, is_loss, is_proven, log2, loss_in, win_in};
use super::worker::Search;
use crate::game::{Cell, Threat};

const DEEPEST_RAZOR: i32 = 5 * PLY;
const SHALLOWEST_SINGULAR: i32 = 6 * PLY;
const SHALLOWEST_UNKNOWN: i32 = 4 * PLY;
const MOST_DEFICIT: i32 = 600;
/// How many failed moves of a node the history hears about.
const MOST_BLAMED: usize = 12;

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
}

/// What is asked of a node.
#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
}

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
struct Facts {
    entry: Option<Entry>,
    is_improving: bool,
    was_pv: bool,
    /// The table move, while the search asks whether any other move is as good.
    excluded: Cell,
}

impl Search<'_> {
    /// The value of the position for the side to move. It may lie outside the window.
    fn search(&mut self, mut node: Node) -> i32 {
        let (ply, is_pv) = (self.ply(), node.kind == Kind::Pv);
        self.frames[ply].line.clear();

        // What the patterns decide.
        if let Some(win) = self.board.quick_win() {
            self.frames[ply].line.push(win.cell);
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
            return entry.value;
        }

        // What the evaluation suggests.
        let eval = entry.map_or_else(|| self.evaluator.value(&self.board), |entry| entry.eval);
        self.frames[ply].eval = eval;
        if node.depth <= 0 {
            let proof = entry.filter(Entry::is_proof);
            return proof.map_or_else(|| self.horizon(eval, node.beta), |entry| entry.value);
        }
        let is_improving = ply < 2 || eval > self.frames[ply - 2].eval;
        if !is_pv && !is_proven(node.beta) {
            let estimate = entry
                .filter(|entry| !is_proven(entry.value) && entry.settles(eval))
                .map_or(eval, |entry| entry.value);
            let doubt = node.depth - PLY / 2 * i32::from(is_improving);
            if estimate - self.params.futility_per_ply * doubt / PLY >= node.beta {
                return (estimate + node.beta) / 2;
            }
            let hope = self.params.razor_base + self.params.razor_per_ply * node.depth / PLY;
            if node.depth <= DEEPEST_RAZOR && estimate.max(eval) + hope <= node.alpha {
                return self.horizon(eval, node.beta);
            }
        }
        if node.depth >= SHALLOWEST_UNKNOWN && entry.is_none_or(|entry| entry.best == Cell::NONE) {
            node.depth -= self.params.unknown_node_reduction;
        }

        // What the moves show.
        let was_pv = is_pv || entry.is_some_and(|entry| entry.was_pv);
        let (value, best) = self.try_moves(
            node,
            Facts {
                entry,
                is_improving,
                was_pv,
                excluded: Cell::NONE,
            },
        );
        if !self.stopped {
            let bound = match value {
                _ if value >= node.beta => Bound::Lower,
                _ if value > node.alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            self.shared.table.store(
                self.board.hash(),
                ply,
                Entry {
                    best,
                    value,
                    eval,
                    depth: node.depth,
                    bound,
                    was_pv,
                },
            );
        }
        value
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
        node.depth += if parries[1] == Cell::NONE {
            self.params.parry_refund
        } else {
            0
        };
        let mut best = loss_in(ply + 2);
        for (i, cell) in parries
            .into_iter()
            .take_while(|&cell| cell != Cell::NONE)
            .enumerate()
        {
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
        let Node {
            kind,
            alpha,
            beta,
            depth,
        } = node;
        self.make(cell);
        let value = if is_first {
            self.reply(kind.of_first_child(), alpha, beta, depth)
        } else {
            let reduced = (depth - reduction.max(0)).max(depth.min(self.params.least_reduced));
            let mut value = self.reply(
                if kind == Kind::Cut && reduced == depth {
                    Kind::All
                } else {
                    Kind::Cut
                },
                alpha,
                alpha + 1,
                reduced,
            );
            if value > alpha && reduced < depth && !is_proven(value) {
                value = self.reply(
                    if kind == Kind::Cut {
                        Kind::All
                    } else {
                        Kind::Cut
                    },
                    alpha,
                    alpha + 1,
                    depth,
                );
            }
            if value > alpha && kind == Kind::Pv {
                value = self.reply(Kind::Pv, alpha, beta, depth);
            }
            value
        };
        self.undo();
        value
    }

    /// The best value among the node's moves, and the move if it raised alpha.
    fn try_moves(&mut self, mut node: Node, facts: Facts) -> (i32, Cell) {
        let (ply, us) = (self.ply(), self.board.to_move());
        let defences = self.board.defences();
        let table_move = facts.entry.map_or(Cell::NONE, |entry| entry.best);
        // The moves outside the defences are never tried, and this is how they lose.
        let mut best_value = match defences {
            Some(_) if self.board.has(!us, Threat::Unstoppable) => loss_in(ply + 4),
            Some(_) => loss_in(ply + 6),
            None => -INFINITY,
        };
        let (mut best_move, mut tried, mut failed) = (Cell::NONE, 0, [Cell::NONE; MOST_BLAMED]);
        let mut tried_before_best = 0;
        // The further a node is from alpha, the less a doubtful move is worth a look.
        let deficit = (node.alpha - self.frames[ply].eval).clamp(-MOST_DEFICIT, MOST_DEFICIT);
        let mut picker = Picker::new(self, table_move, self.most_surprise(node.depth));
        while let Some(next @ Move { cell, .. }) =
            picker.next(self, defences.as_ref(), is_loss(best_value))
        {
            let is_defence = defences.is_some() && !self.board.threat(cell, us).is_four();
            if !is_loss(best_value) && self.is_too_late(next, tried, node.depth, facts.is_improving)
            {
                break;
            }
            if cell == facts.excluded || self.board.is_foul(cell) {
                continue;
            }
            let mut depth = node.depth - PLY
                + if is_defence {
                    self.params.defence_refund
                } else {
                    0
                };
            if cell == table_move
                && let Some((bar, others)) = self.test_other_moves(node, facts)
            {
                if others < bar {
                    depth += self.params.singular_extension;
                } else if bar >= node.beta && node.kind != Kind::Pv {
                    // A second move beats beta too.
                    best_value = bar;
                    break;
                }
            }
            let reduction = self.late_reduction(next, tried, node.depth)
                + i32::from(node.kind == Kind::Cut) * self.params.cut_node_reduction
                + deficit * self.params.deficit_reduction / 256
                - i32::from(facts.was_pv) * self.params.pv_relief;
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
            self.history.learn(
                &self.board,
                best_move,
                &failed[..tried_before_best.min(MOST_BLAMED - 1)],
                node.depth,
            );
        }
        // A side with only fouls left has no move. Managers differ on that, so claim nothing.
        let is_stuck = best_value == -INFINITY && facts.excluded == Cell::NONE;
        (if is_stuck { 0 } else { best_value }, best_move)
    }

    /// Searches all but the table move, shallowly, against a bar a little under its value.
    /// Gives the bar and their value, if the table move is trusted enough to ask.
    fn test_other_moves(&mut self, node: Node, facts: Facts) -> Option<(i32, i32)> {
        let entry = facts.entry?;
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
            (
                bar,
                self.try_moves(
                    probe,
                    Facts {
                        excluded: entry.best,
                        ..facts
                    },
                )
                .0,
            )
        })
    }

    /// Whether a move comes too late, or is too unlikely, to be tried at this depth.
    #[inline]
    pub fn is_too_late(&self, next: Move, tried: usize, depth: i32, is_improving: bool) -> bool {
        let params = &self.params;
        let sixteenths = (params.moves_base + params.moves_per_ply * depth / PLY)
            * (2 + i32::from(is_improving))
            / 3;
        tried as i32 * 16 >= sixteenths || next.surprise > self.most_surprise(depth)
    }

    #[inline]
    fn most_surprise(&self, depth: i32) -> i32 {
        self.params.surprise_base + self.params.surprise_per_ply * depth / PLY
    }

    #[inline]
    pub fn late_reduction(&self, next: Move, tried: usize, depth: i32) -> i32 {
        let doublings = (log2(depth as u32) - log2(PLY as u32)).max(0) * log2(tried as u32 + 1);
        doublings * self.params.late_reduction / (256 * 256)
            + (next.surprise - self.params.free_surprise) * self.params.surprise_reduction / 256
    }
}
