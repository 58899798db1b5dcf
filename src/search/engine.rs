//! The engine as its users see it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::claims::Claims;
use super::deepening::{Bulletin, deepen};
use super::root::Root;
use super::shortcut::{forced_win, root_cells};
use super::table::Table;
use super::worker::{Search, Shared, Worker};
use super::{Control, Limits, Params, Report, Score, Variation, cores};
use crate::eval::Model;
use crate::game::{Board, CellSet, Position};

/// The most threads that an engine takes.
pub const MAX_THREADS: usize = 256;
const MOST_SUGGESTED_THREADS: usize = 8;
const DEFAULT_HASH_BYTES: usize = 32 << 20;
const LEAST_USEFUL_HASH_BYTES: u128 = 256 << 10;
const HASH_BYTES_PER_NODE: u128 = 20;
const NODES_PER_MICROSECOND: u128 = 2;

/// A number for [`Engine::set_threads`]: one for each core that the process may run on, up to eight.
pub fn suggested_threads() -> usize {
    cores::count().min(MOST_SUGGESTED_THREADS)
}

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
    // These three are made when a search first needs them.
    table: Option<Table>,
    workers: Vec<Worker>,
    helpers: Option<ThreadPool>,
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
            hash_bytes: DEFAULT_HASH_BYTES,
            model: Model::default(),
            params: Params::default(),
            table: None,
            workers: Vec::new(),
            helpers: None,
        }
    }

    /// Sets the number of threads, which is held to between 1 and 256.
    ///
    /// With one thread, the same searches under node or depth limits give the same results.
    pub fn set_threads(&mut self, threads: usize) {
        let threads = threads.clamp(1, MAX_THREADS);
        if threads != self.threads {
            (self.threads, self.helpers) = (threads, None);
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

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    #[doc(hidden)]
    pub fn set_params(&mut self, params: Params) {
        self.params = params;
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table = None;
        self.workers.clear();
    }

    /// Finds the best move, calling `on_report` after each depth and once with the result.
    ///
    /// It returns when a limit is reached, `control` is stopped, or the position is solved.
    /// A five that is already on the board goes unnoticed.
    ///
    /// The only error is a full board. A panic, in the search or in `on_report`, is logged and
    /// ends the search with the best legal move so far.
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
        let lines = vec![Variation {
            score: Score::Eval(0),
            moves: vec![any_move.point()],
        }];
        let mut latest = Report {
            depth: 0,
            max_ply: 0,
            nodes: 0,
            elapsed: control.elapsed(),
            lines,
        };
        let mut publish = |report: &Report| {
            latest.clone_from(report);
            on_report(report);
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let report = self.think(board, &cells, limits, control, &mut publish);
            publish(&report);
        }));
        if outcome.is_err() {
            log::error!("the search panicked; playing the best move so far");
            self.clear();
        }
        Ok(latest)
    }

    /// A short search cannot fill a large table, yet it pays for each page that it touches first:
    /// on a virtual machine, more than a tenth of a second for 64 MB.
    fn useful_hash_bytes(&self, limits: &Limits, time: Duration) -> usize {
        let nodes = match (limits.nodes, limits.depth) {
            (Some(nodes), _) => nodes.into(),
            // The clock must not decide what a search to a fixed depth finds.
            (None, Some(_)) => return self.hash_bytes,
            (None, None) => time.as_micros() * NODES_PER_MICROSECOND * self.threads as u128,
        };
        let useful = (nodes * HASH_BYTES_PER_NODE).next_power_of_two();
        useful
            .max(LEAST_USEFUL_HASH_BYTES)
            .min(self.hash_bytes as u128) as usize
    }

    fn think(
        &mut self,
        board: Board,
        cells: &CellSet,
        limits: &Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        self.workers
            .resize_with(self.threads, || Worker::new(&self.model));
        let empty_cells = board.empty_cells().len();
        let bytes = self.useful_hash_bytes(limits, control.clock().budget(empty_cells).hard);
        self.table.take_if(|table| table.bytes() < bytes);
        let table = self.table.get_or_insert_with(|| Table::new(bytes));
        table.grow_older();
        let shared = &Shared {
            table,
            claims: (self.threads > 1).then(Claims::default),
            limits,
            control,
            empty_cells,
            nodes: 0.into(),
            completed: 0.into(),
            finished: false.into(),
        };
        let params = self.params;
        let (leader, others) = self
            .workers
            .split_first_mut()
            .expect("there is at least one thread");

        let mut search = Search::new(shared, params, board.clone(), leader);
        if let Some(report) = forced_win(&mut search) {
            return report;
        }
        let root = Root::new(&mut search, cells);
        let wants_help = !others.is_empty() && !root.is_forced() && !shared.must_stop();
        if wants_help && self.helpers.is_none() {
            self.helpers = ThreadPoolBuilder::new()
                .num_threads(others.len())
                .build()
                .inspect_err(|error| log::warn!("searching on one thread: {error}"))
                .ok();
        }
        let pool = self.helpers.as_ref().filter(|_| wants_help);
        let mut roots = vec![root; pool.map_or(1, |_| self.threads)];
        let bulletin = &Bulletin::default();
        let (own_root, other_roots) = roots.split_at_mut(1);
        let mut lead = || {
            let _dismissal = Dismissal(shared);
            deepen(&mut own_root[0], &mut search, bulletin, Some(on_depth));
        };
        match pool {
            None => lead(),
            Some(pool) => pool.in_place_scope(|scope| {
                for (worker, root) in others.iter_mut().zip(other_roots) {
                    let board = &board;
                    scope.spawn(move |_| {
                        let mut search = Search::new(shared, params, board.clone(), worker);
                        deepen(root, &mut search, bulletin, None);
                    });
                }
                lead();
            }),
        }
        (Root::most_credible(&roots).expect("the leader has a root")).report(&search)
    }
}

/// Stops the helpers when the leading thread is done, even if it panics.
struct Dismissal<'a>(&'a Shared<'a>);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}
