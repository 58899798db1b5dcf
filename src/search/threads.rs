//! Lazy SMP: every thread runs the same search from the root, and they share the table.
//!
//! Left at that, threads would mostly repeat one another's work. Deferred moves, from
//! Jean-Christophe Weill's ABDADA, spread it out. All threads in a node search its first move,
//! which most often settles it. A later move that one thread is in goes to the end of the others'
//! lists, and by then they mostly find its value in the table. No thread ever waits.
//!
//! Each thread completes its own iterations. Taking over the first to finish reaches a depth in
//! fewer nodes, but plays worse with many threads. Shared histories, a vote on the move, and
//! helpers that prune less or search deeper gained nothing.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::table::Table;
use super::time::TimeBudget;
use super::value::PLY;
use super::{Control, Limits, cores};

pub const MAX_SUGGESTED_THREADS: usize = 8;
/// Smaller trees are not worth the traffic between cores.
const DEFER_MIN_DEPTH: i32 = 3 * PLY;

/// A number for [`Engine::set_threads`](crate::Engine::set_threads): one for each core that the
/// process may run on, up to eight.
pub fn suggested_threads() -> usize {
    threads_for(cores::count())
}

fn threads_for(cores: usize) -> usize {
    cores.min(MAX_SUGGESTED_THREADS)
}

/// What the threads of one search share. It is read at every node, so it has cache lines of its own.
#[repr(align(128))]
pub struct Shared<'a> {
    pub table: &'a Table,
    /// None for a thread that is alone.
    pub busy: Option<BusyPositions>,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub empty_cells: usize,
    pub nodes: AtomicU64,
    main_is_done: AtomicBool,
}

impl<'a> Shared<'a> {
    pub fn new(
        table: &'a Table,
        threads: usize,
        limits: &'a Limits,
        control: &'a Control,
        empty_cells: usize,
    ) -> Self {
        Shared {
            table,
            busy: (threads > 1).then(BusyPositions::default),
            limits,
            control,
            empty_cells,
            nodes: 0.into(),
            main_is_done: false.into(),
        }
    }

    pub fn budget(&self) -> TimeBudget {
        self.control.clock().budget(self.empty_cells)
    }

    pub fn must_stop(&self) -> bool {
        self.has_spent(1)
    }

    /// Whether a stop was asked for, or `1 / parts` of the time or the nodes is spent.
    pub fn has_spent(&self, parts: u32) -> bool {
        self.main_is_done.load(Relaxed)
            || self.control.is_stopped()
            || (self.limits.nodes)
                .is_some_and(|limit| self.nodes.load(Relaxed) >= limit / u64::from(parts))
            || self.control.elapsed() >= self.budget().hard / parts
    }
}

/// The threads besides the main one, which is the caller's. They start when first needed.
#[derive(Default)]
pub struct Helpers(Option<ThreadPool>);

impl Helpers {
    /// Starts `wanted` helpers, or as many as the system allows, and says how many there are.
    pub fn start(&mut self, wanted: usize) -> usize {
        let mut count = wanted;
        while count > 0 && self.0.is_none() {
            let mut started = Vec::new();
            let builder = ThreadPoolBuilder::new()
                .num_threads(count)
                .spawn_handler(|helper| {
                    let thread = thread::Builder::new().stack_size(crate::memory::STACK_BYTES);
                    started.push(thread.spawn(|| helper.run())?);
                    Ok(())
                });
            match builder.build() {
                Ok(pool) => self.0 = Some(pool),
                // A pool that fails ends its threads, which makes room for a pool of that many.
                Err(error) => {
                    log::warn!("only {} of {count} helpers started: {error}", started.len());
                    count = started.len();
                    started.into_iter().for_each(|helper| drop(helper.join()));
                }
            }
        }
        let running = self.0.as_ref().map_or(0, ThreadPool::current_num_threads);
        running.min(wanted)
    }

    /// Runs `main` here and each of `jobs` on a helper, which is told to stop when `main` ends.
    pub fn run(
        &self,
        shared: &Shared,
        main: impl FnOnce(),
        jobs: impl ExactSizeIterator<Item = impl FnOnce() + Send>,
    ) {
        /// A guard, so that the helpers stop after a panic too.
        struct StopOnDrop<'a>(&'a AtomicBool);
        impl Drop for StopOnDrop<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }

        let Some(pool) = self.0.as_ref().filter(|_| jobs.len() > 0) else {
            return main();
        };
        pool.in_place_scope(|scope| {
            let _stop = StopOnDrop(&shared.main_is_done);
            jobs.for_each(|job| scope.spawn(|_| job()));
            main();
        });
    }
}

/// A move with its place in the node's order, which deferring it does not change.
#[derive(Clone, Copy)]
pub struct Ranked<Move> {
    pub item: Move,
    /// How many of the node's moves come before it.
    pub rank: usize,
    may_defer: bool,
}

impl<Move> Ranked<Move> {
    #[inline]
    pub fn new(item: Move, rank: usize, may_defer: bool) -> Self {
        Ranked {
            item,
            rank,
            may_defer,
        }
    }
}

/// The moves that one thread has deferred at one node.
pub struct DeferredMoves<'a, Move> {
    busy: Option<&'a BusyPositions>,
    /// Our mark on the move that we are searching.
    mark: Option<BusyMark<'a>>,
    queue: VecDeque<Ranked<Move>>,
}

impl<'a, Move> DeferredMoves<'a, Move> {
    /// Without `busy` nothing is ever deferred.
    #[inline]
    pub fn new(busy: Option<&'a BusyPositions>, depth: i32) -> Self {
        DeferredMoves {
            busy: busy.filter(|_| depth >= DEFER_MIN_DEPTH),
            mark: None,
            queue: VecDeque::new(),
        }
    }

    /// Either defers the move, or marks the position after it as busy until the next call.
    #[inline]
    pub fn defers(&mut self, next: Ranked<Move>, hash_after: u64) -> bool {
        let Some(busy) = self.busy.filter(|_| next.rank > 0) else {
            return false;
        };
        self.mark = None;
        if next.may_defer && busy.contains(hash_after) {
            (self.queue).push_back(Ranked::new(next.item, next.rank, false));
            return true;
        }
        self.mark = busy.mark(hash_after);
        false
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// The best of the deferred moves. It is not deferred again.
    #[inline]
    pub fn pop(&mut self) -> Option<Ranked<Move>> {
        self.queue.pop_front()
    }
}

/// The hashes of the positions that threads are in at this moment. A mark that is lost in a race
/// costs some repeated work, and never a wrong value.
pub struct BusyPositions(Box<[AtomicU64]>);

const BUSY_SLOTS: usize = 1 << 12;
const FREE_SLOT: u64 = 0;

impl Default for BusyPositions {
    fn default() -> BusyPositions {
        BusyPositions((0..BUSY_SLOTS).map(|_| AtomicU64::new(FREE_SLOT)).collect())
    }
}

impl BusyPositions {
    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[hash as usize % BUSY_SLOTS]
    }

    #[inline]
    fn contains(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// Marks a position until the result is dropped, unless its slot is in use.
    #[inline]
    pub fn mark(&self, hash: u64) -> Option<BusyMark<'_>> {
        let slot = self.slot(hash);
        (slot.load(Relaxed) == FREE_SLOT).then(|| {
            slot.store(hash, Relaxed);
            BusyMark(slot)
        })
    }
}

pub struct BusyMark<'a>(&'a AtomicU64);

impl Drop for BusyMark<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(FREE_SLOT, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(rank: usize) -> Ranked<()> {
        Ranked::new((), rank, true)
    }

    #[test]
    fn a_move_that_another_thread_is_in_is_deferred_once() {
        let busy = BusyPositions::default();
        let [mut ours, mut theirs] = [(); 2].map(|()| DeferredMoves::new(Some(&busy), 9 * PLY));
        assert!(!theirs.defers(ranked(0), 70) && !ours.defers(ranked(0), 70));
        assert!(!theirs.defers(ranked(1), 71) && ours.defers(ranked(1), 71));
        assert!(!ours.defers(ranked(2), 72));
        let resumed = ours.pop().unwrap();
        assert!(resumed.rank == 1 && !ours.defers(resumed, 71) && ours.len() == 0);
    }

    #[test]
    fn a_mark_ends_with_its_move_or_its_node() {
        let busy = BusyPositions::default();
        let mut deferred = DeferredMoves::new(Some(&busy), 9 * PLY);
        assert!(!deferred.defers(ranked(1), 71) && !deferred.defers(ranked(2), 72));
        assert!(!busy.contains(71) && busy.contains(72));
        drop(deferred);
        assert!(!busy.contains(72));
    }

    #[test]
    fn a_thread_is_suggested_for_each_core_up_to_eight() {
        assert_eq!([1, 6, 64].map(threads_for), [1, 6, 8]);
    }
}
