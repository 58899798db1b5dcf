//! One thread's state during a search.

use std::sync::atomic::Ordering::Relaxed;

use super::Params;
use super::correction::CorrectionHistory;
use super::history::History;
use super::threads::Shared;
use super::value::MAX_PLY;
use crate::eval::{Detail, Eval, Evaluator, Model, Rated};
use crate::game::{Board, Cell};

/// How many nodes pass between looks at the clock: about a tenth of a millisecond's worth.
const POLL_INTERVAL: u64 = 128;
/// The time that a value takes, in nodes that ask the net nothing.
const VALUE_WORK: u64 = 3;

/// The same for a policy.
pub fn policy_work(evaluator: &Evaluator, detail: Detail) -> u64 {
    match detail {
        _ if !evaluator.has_quick_policy() => 4,
        Detail::Quick => 2,
        Detail::Full => 7,
    }
}

/// What a thread keeps from move to move, on cache lines that no other thread's writes disturb.
#[repr(align(128))]
pub struct Worker {
    pub history: Box<History>,
    pub correction: Box<CorrectionHistory>,
    pub evaluator: Evaluator,
}

impl Worker {
    pub fn new(model: &Model) -> Worker {
        Worker {
            history: Box::default(),
            correction: Box::default(),
            evaluator: Evaluator::new(model),
        }
    }
}

/// What the search remembers about each position on the way from the root.
#[derive(Clone, Default)]
pub struct Frame {
    pub static_eval: i32,
    /// What the move being searched is taken to cost its player, beyond what the net sees.
    pub handicap: i32,
    /// The move that last was best at this distance from the root.
    pub killer: Cell,
    /// The principal variation from here, kept at PV nodes only.
    pub pv: Vec<Cell>,
}

/// One thread's search. Its steps are in `pvs` and `quiescence`.
pub struct Search<'a> {
    pub shared: &'a Shared<'a>,
    pub params: Params,
    pub board: Board,
    pub history: &'a mut History,
    pub correction: &'a mut CorrectionHistory,
    pub evaluator: &'a mut Evaluator,
    pub stack: Vec<Frame>,
    /// The untried moves of every node on the way from the root.
    pub moves: Vec<i32>,
    /// Scratch space for the policy.
    pub rated: Vec<Rated>,
    pub root_ply: usize,
    /// The iteration under way.
    pub root_depth: i32,
    /// The selective depth: the farthest that any line has gone.
    pub max_ply: usize,
    pub nodes: u64,
    /// What the net has cost, in nodes.
    pub net_work: u64,
    /// Set at a limit. From then on all values are meaningless and the search unwinds.
    pub stopped: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        shared: &'a Shared<'a>,
        params: Params,
        board: Board,
        worker: &'a mut Worker,
    ) -> Search<'a> {
        worker.history.decay();
        worker.evaluator.start(&board);
        let mut stack = vec![Frame::default(); MAX_PLY + 2];
        stack[0].static_eval = worker.evaluator.value(&board).points;
        Search {
            shared,
            params,
            history: &mut worker.history,
            correction: &mut worker.correction,
            evaluator: &mut worker.evaluator,
            stack,
            moves: Vec::new(),
            rated: Vec::new(),
            root_ply: board.ply(),
            board,
            root_depth: 0,
            max_ply: 0,
            nodes: 0,
            net_work: 0,
            stopped: false,
        }
    }

    /// The distance from the root.
    #[inline]
    pub fn ply(&self) -> usize {
        self.board.ply() - self.root_ply
    }

    /// Enters the position after a move, and counts it.
    #[inline]
    pub fn make(&mut self, cell: Cell) {
        self.shared.table.prefetch(self.board.hash_after(cell));
        self.board.make(cell);
        self.max_ply = self.max_ply.max(self.ply());
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.shared.nodes.fetch_add(POLL_INTERVAL, Relaxed);
            let work = self.nodes + self.net_work;
            self.stopped |= self.shared.must_stop()
                || self.shared.limits.work.is_some_and(|limit| work >= limit);
        }
    }

    #[inline]
    pub fn undo(&mut self) {
        self.board.undo();
        self.evaluator.retreat(self.board.ply());
    }

    #[inline]
    pub fn evaluate(&mut self) -> Eval {
        self.net_work += VALUE_WORK;
        if let Some(sampler) = &self.shared.limits.sampler {
            sampler.offer(&self.board, self.ply());
        }
        self.evaluator.value(&self.board)
    }

    /// The nodes of all threads, exact for this one.
    pub fn total_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % POLL_INTERVAL
    }

    /// Makes `cell`, and the line that the search found after it, the principal variation.
    pub fn update_pv(&mut self, cell: Cell) {
        let ply = self.ply();
        if let [here, next, ..] = &mut self.stack[ply..] {
            here.pv.clear();
            here.pv.push(cell);
            here.pv.extend(&next.pv);
        }
    }
}
