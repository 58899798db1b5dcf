//! One thread's state during a search, and what all threads share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};

use super::claims::Claims;
use super::clock::TimeBudget;
use super::correction::Correction;
use super::history::History;
use super::table::Table;
use super::value::MAX_PLY;
use super::{Control, Limits, Params};
use crate::eval::{Evaluator, Model, Rated};
use crate::game::{Board, Cell};

/// How many nodes pass between looks at the clock: about a tenth of a millisecond's worth.
const POLL_INTERVAL: u64 = 128;

/// What the threads of one search share. It is read at every node, so it has cache lines of its own.
#[repr(align(128))]
pub struct Shared<'a> {
    pub table: &'a Table,
    /// None for a thread that is alone.
    pub claims: Option<Claims>,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub empty_cells: usize,
    pub nodes: AtomicU64,
    /// The deepest iteration that any thread has completed.
    pub completed: AtomicI32,
    pub finished: AtomicBool,
}

impl Shared<'_> {
    pub fn budget(&self) -> TimeBudget {
        self.control.clock().budget(self.empty_cells)
    }

    pub fn must_stop(&self) -> bool {
        self.has_spent(1)
    }

    /// Whether a stop was asked for, or one part in `parts` of the time or the nodes is spent.
    pub fn has_spent(&self, parts: u32) -> bool {
        self.finished.load(Relaxed)
            || self.control.is_stopped()
            || self
                .limits
                .nodes
                .is_some_and(|limit| self.nodes.load(Relaxed) >= limit / u64::from(parts))
            || self.control.elapsed() >= self.budget().hard / parts
    }
}

/// What a thread keeps from move to move, on cache lines that no other thread's writes disturb.
#[repr(align(128))]
pub struct Worker {
    pub history: Box<History>,
    pub correction: Box<Correction>,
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
    pub eval: i32,
    /// The move that last was best at this distance from the root.
    pub killer: Cell,
    /// The best play from here, kept at PV nodes only.
    pub line: Vec<Cell>,
}

pub struct Search<'a> {
    pub shared: &'a Shared<'a>,
    pub params: Params,
    pub board: Board,
    pub history: &'a mut History,
    pub correction: &'a mut Correction,
    pub evaluator: &'a mut Evaluator,
    pub frames: Vec<Frame>,
    /// The untried moves of every node on the way from the root.
    pub moves: Vec<i32>,
    /// Scratch space for the policy.
    pub rated: Vec<Rated>,
    pub root_ply: usize,
    /// The iteration under way.
    pub root_depth: i32,
    pub max_ply: usize,
    pub nodes: u64,
    /// Set at a limit, or when another thread has completed the iteration. From then on all
    /// values are meaningless and the search unwinds.
    pub stopped: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        shared: &'a Shared<'a>,
        params: Params,
        board: Board,
        worker: &'a mut Worker,
    ) -> Search<'a> {
        worker.history.fade();
        worker.correction.fade(params.correction_memory);
        worker.evaluator.start(&board);
        let mut frames = vec![Frame::default(); MAX_PLY + 2];
        frames[0].eval = worker.evaluator.value(&board).points;
        Search {
            shared,
            params,
            history: &mut worker.history,
            correction: &mut worker.correction,
            evaluator: &mut worker.evaluator,
            frames,
            moves: Vec::new(),
            rated: Vec::new(),
            root_ply: board.ply(),
            board,
            root_depth: 0,
            max_ply: 0,
            nodes: 0,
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
        self.stopped |= self.shared.completed.load(Relaxed) >= self.root_depth;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.shared.nodes.fetch_add(POLL_INTERVAL, Relaxed);
            self.stopped |= self.shared.must_stop();
        }
    }

    #[inline]
    pub fn undo(&mut self) {
        self.board.undo();
        self.evaluator.retreat(self.board.ply());
    }

    /// The nodes of all threads, exact for this one.
    pub fn total_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % POLL_INTERVAL
    }

    /// Makes `cell`, and the line that the search found after it, the best play from here.
    pub fn extend_line(&mut self, cell: Cell) {
        let ply = self.ply();
        if let [here, next, ..] = &mut self.frames[ply..] {
            here.line.clear();
            here.line.push(cell);
            here.line.extend(&next.line);
        }
    }
}
