//! The engine as its users see it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, Result};

use super::forced::{Promise, known_win, root_cells};
use super::root::Root;
use super::table::Table;
use super::threads::{Helpers, Shared};
use super::twins::Twins;
use super::worker::{Search, Worker};
use super::{Control, Limits, Params, Report, Score, Variation};
use crate::eval::Model;
use crate::game::{Board, CellSet, Position};
use crate::memory::{self, MAX_THREADS};

const LEAST_USEFUL_HASH_BYTES: u128 = 256 << 10;
const HASH_BYTES_PER_NODE: u128 = 20;
/// More than nearly any search takes. Each further ply is allowed twice as many.
const NODES_AT_DEPTH_20: u128 = 3_000_000;
const NODES_PER_MICROSECOND: u128 = 2;

/// Searches for the best move. It keeps its threads and what it has learned from one search to the next.
///
/// ```
/// use amoba::{Control, Engine, Limits, Position, Rule, Size};
///
/// let moves = ["h8", "a1", "i8", "a3", "j8", "a5"].map(|name| name.parse().unwrap());
/// let position = Position::from_moves(Rule::Freestyle, Size::default(), moves)?;
/// let mut limits = Limits::default();
/// limits.depth = Some(8);
/// let report = Engine::new().search(&position, &limits, &Control::default(), |_| {})?;
/// assert_eq!(report.score().to_string(), "+M3");
/// # anyhow::Ok(())
/// ```
pub struct Engine {
    threads: usize,
    hash_bytes: usize,
    model: Model,
    params: Params,
    /// The last win that it announced.
    promise: Option<Promise>,
    internal_error: Option<String>,
    // These three are made when a search first needs them.
    table: Option<Table>,
    workers: Vec<Worker>,
    helpers: Helpers,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// An engine with one thread and a 32 MB table.
    pub fn new() -> Engine {
        Engine {
            threads: 1,
            hash_bytes: memory::LIBRARY_HASH,
            model: Model::default(),
            params: Params::default(),
            promise: None,
            internal_error: None,
            table: None,
            workers: Vec::new(),
            helpers: Helpers::default(),
        }
    }

    /// Sets the number of threads, which is held to between 1 and 256.
    ///
    /// It uses fewer if the system has no more threads or memory to give.
    /// With one thread, the same searches under node or depth limits give the same results.
    pub fn set_threads(&mut self, threads: usize) {
        let threads = threads.clamp(1, MAX_THREADS);
        if threads != self.threads {
            (self.threads, self.helpers) = (threads, Helpers::default());
            self.workers.truncate(self.threads);
        }
    }

    /// Sets the most that the table may take; short searches use less. A new size empties it.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        if bytes != self.hash_bytes {
            (self.hash_bytes, self.table) = (bytes, None);
        }
    }

    /// Plays with other weights from now on.
    pub fn set_model(&mut self, model: Model) {
        self.model = model;
        self.clear();
    }

    pub(crate) fn free_table(&mut self) {
        self.table = None;
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    #[doc(hidden)]
    pub fn set_params(&mut self, params: Params) {
        self.params = params;
    }

    /// Whether the patterns show a win, or one that it has announced goes on from here.
    pub(crate) fn is_winning(&self, position: &Position) -> bool {
        self.promised(position).is_some() || Board::new(position).quick_win().is_some()
    }

    /// The plies that are left of a win that it has announced.
    pub(crate) fn promised(&self, position: &Position) -> Option<u32> {
        self.promise.as_ref()?.plies_left(&Board::new(position))
    }

    /// The first [`Report::internal_error`] since this was last called. It serves where one call makes
    /// many searches and returns no report, as the decisions of an opening do.
    pub fn take_internal_error(&mut self) -> Option<String> {
        self.internal_error.take()
    }

    pub(crate) fn note_internal_error(&mut self, report: &Report) {
        if self.internal_error.is_none() {
            self.internal_error.clone_from(&report.internal_error);
        }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        (self.table, self.promise) = (None, None);
        self.workers.clear();
    }

    /// Finds the best move, calling `on_report` after each depth and once with the result.
    ///
    /// It returns when a limit is reached, `control` is stopped, or the position is solved.
    /// After it has announced a win and the opponent has replied, it searches until it has found
    /// the rest of that win again, so the win gets no longer. A five that is already on the board goes
    /// unnoticed.
    ///
    /// The only error is a full board. A panic, in the search or in `on_report`, ends the search
    /// with the best legal move so far, and its cause is the report's [`Report::internal_error`].
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report),
    ) -> Result<Report> {
        let board = Board::new(position);
        let cells = root_cells(&board, limits);
        let any_move = cells.iter().next().context("the board is full")?;
        let lines = vec![Variation::new(Score::Eval(0), vec![any_move.point()])];
        let mut latest = Report::unsearched(lines, control.elapsed());
        let twins = Twins::new(position, limits);
        let mut publish = |report: &Report| {
            latest.clone_from(report);
            twins.list_in(&mut latest);
            on_report(&latest);
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let report = self.think(&board, &cells, &twins, limits, control, &mut publish);
            publish(&report);
        }));
        if let Err(panic) = outcome {
            let cause = cause_of(&*panic);
            #[cfg(test)]
            assert!(cause.contains("deliberate"), "the search panicked: {cause}");
            latest.internal_error = Some(cause.into());
            self.note_internal_error(&latest);
            self.clear();
        }
        // A search for the other side, as in pondering, leaves the promise standing.
        self.promise = Promise::of(&latest, board).or(self.promise.take());
        Ok(latest)
    }

    fn think(
        &mut self,
        board: &Board,
        cells: &CellSet,
        twins: &Twins,
        limits: &Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        // The table, and each thread's state.
        let empty_cells = board.empty_cells().len();
        self.allocate(self.useful_hash_bytes(limits, control.clock().budget(empty_cells).hard));
        let table = self.table.as_mut().expect("it was just allocated");
        table.new_search();
        let shared = &Shared::new(table, self.workers.len(), limits, control, empty_cells);
        let params = self.params;
        let (main_worker, helper_workers) = self.workers.split_at_mut(1);
        let mut search = Search::new(shared, params, board.clone(), &mut main_worker[0]);

        // The forced-four check, and what is left of a win that was announced a move ago.
        let promise = self.promise.as_ref().filter(|_| limits.barred.is_empty());
        let promised = promise.and_then(|promise| promise.plies_left(board));
        let win = known_win(&mut search, promised);
        if let Some(win) = &win
            && limits.lines <= 1
            && win.needs_no_search(promised)
        {
            return win.report(&search);
        }

        // Lazy SMP: every thread deepens its own copy of the root.
        let cells = twins.one_of_each(cells, win.as_ref().map(|win| win.line[0]));
        let root = Root::new(&mut search, &cells, win, promised);
        let helpers = match root.is_forced() || shared.must_stop() {
            true => 0,
            false => self.helpers.start(helper_workers.len()),
        };
        let mut roots = vec![root; 1 + helpers];
        let (main_root, helper_roots) = roots.split_at_mut(1);
        let main = || main_root[0].iterative_deepening(&mut search, Some(on_depth));
        let jobs = (helper_roots.iter_mut().zip(helper_workers)).map(|(root, worker)| {
            move || {
                let mut search = Search::new(shared, params, board.clone(), worker);
                root.iterative_deepening(&mut search, None);
            }
        });
        self.helpers.run(shared, main, jobs);
        Root::best_thread(&roots).report(&search)
    }

    /// Makes the workers and a table of `hash_bytes`, or as much of them as there is memory for.
    fn allocate(&mut self, hash_bytes: usize) {
        self.table.take_if(|table| table.bytes() < hash_bytes);
        let threads = memory::threads_with_room(self.threads, self.workers.len());
        let spare_bytes = memory::bytes_beside_table(threads);
        (self.table).get_or_insert_with(|| Table::new(hash_bytes, spare_bytes));
        (self.workers).resize_with(threads, || Worker::new(&self.model));
    }

    /// A short search cannot fill a large table, yet it pays for each page that it touches first:
    /// on a virtual machine, more than a tenth of a second for 64 MB.
    fn useful_hash_bytes(&self, limits: &Limits, time: Duration) -> usize {
        let nodes = match (limits.nodes, limits.depth) {
            (Some(nodes), _) => nodes.into(),
            // The clock must not decide what a search to a fixed depth finds.
            (None, Some(depth)) => NODES_AT_DEPTH_20 << (depth.clamp(20, 60) - 20),
            (None, None) => time.as_micros() * NODES_PER_MICROSECOND * self.threads as u128,
        };
        let useful = (nodes * HASH_BYTES_PER_NODE).next_power_of_two();
        useful
            .max(LEAST_USEFUL_HASH_BYTES)
            .min(self.hash_bytes as u128) as usize
    }
}

fn cause_of(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    (text.or(panic.downcast_ref().copied())).unwrap_or("the search panicked")
}
