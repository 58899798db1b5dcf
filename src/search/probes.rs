//! Probes: short searches of the root's moves, each on its own, that look for a proven win.
//!
//! Far ahead, the main search asks of each move only whether it beats a very high estimate. Pruning
//! answers no at once, even for a move that wins by force in a few plies. A probe has a full window.
//!
//! Compressing large evals shows about as many of these wins, but falsifies the scores reported.

use super::forced::KnownWin;
use super::pvs::{Node, NodeType};
use super::value::{INFINITY, MAX_DEPTH, PLY, WIN, is_loss, is_win, log2};
use super::worker::Search;
use crate::game::Cell;

/// A shorter search has no nodes to spare.
const LEAST_SEARCH_NODES: u64 = 5_000;
/// The probes' share of the nodes grows with the lead, from none at the first number of points to
/// three quarters at the second. So they cost nothing while the game is open.
const LEADS: (i32, i32) = (300, 1_068);
const SHARES: u64 = 64;
const MOST_SHARES: i32 = 48;
/// What a probe is taken to have cost before it starts.
const FIRST_NODES: u64 = 50;
/// Beyond this, a higher estimate makes a proof no more likely.
const MOST_POINTS: i32 = 1_000;

struct Probe {
    cell: Cell,
    /// Its place in the policy's order.
    rank: u32,
    depth: i32,
    value: i32,
    nodes: u64,
}

pub struct Probes {
    probes: Vec<Probe>,
    nodes: u64,
}

impl Probes {
    /// `cells` has the likeliest move first.
    pub fn new(cells: impl Iterator<Item = Cell>) -> Probes {
        let probe = |(rank, cell)| Probe {
            cell,
            rank,
            depth: 0,
            value: 0,
            nodes: FIRST_NODES,
        };
        Probes {
            probes: (0..).zip(cells).map(probe).collect(),
            nodes: 0,
        }
    }

    /// Deepens the most promising probe, again and again, until they have had their share of the
    /// nodes. `value` is the main search's.
    pub fn run(&mut self, search: &mut Search, value: i32) -> Option<KnownWin> {
        let shares = (value - LEADS.0) * MOST_SHARES / (LEADS.1 - LEADS.0);
        let shares = shares.clamp(0, MOST_SHARES) as u64;
        while search.nodes >= LEAST_SEARCH_NODES && self.nodes * SHARES < search.nodes * shares {
            let open = self.probes.iter_mut().filter(|probe| probe.is_open());
            let probe = open.min_by_key(|probe| probe.cost())?;
            let nodes_before = search.nodes;
            probe.deepen(search);
            probe.nodes += search.nodes - nodes_before;
            self.nodes += search.nodes - nodes_before;
            if search.stopped {
                return None;
            }
            if is_win(probe.value) {
                search.update_pv(probe.cell);
                return Some(KnownWin {
                    plies: (WIN - probe.value) as u32,
                    line: search.stack[0].pv.clone(),
                });
            }
        }
        None
    }
}

impl Probe {
    fn is_open(&self) -> bool {
        !is_loss(self.value) && self.depth < MAX_DEPTH
    }

    /// The logarithm of its nodes so far, weighted: a move gets half as many for each four times its
    /// rank, and twice as many for about each 300 points of its own value.
    fn cost(&self) -> i32 {
        log2(self.nodes.try_into().unwrap_or(u32::MAX)) + log2(self.rank + 1) / 2
            - self.value.clamp(-MOST_POINTS, MOST_POINTS) * 14 / 16
    }

    fn deepen(&mut self, search: &mut Search) {
        self.depth += 1;
        search.root_depth = self.depth + 1;
        let node = Node {
            kind: NodeType::Pv,
            alpha: -INFINITY,
            beta: INFINITY,
            depth: self.depth * PLY,
        };
        self.value = search.search_move(self.cell, node, true, 0);
    }
}
