//! Iterative deepening, with all threads on the same iteration.
//!
//! The first to finish it posts its result. Those still at it drop it, and go on from there.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::Report;
use super::root::Root;
use super::value::MAX_DEPTH;
use super::worker::Search;

/// Iterations spent after a proof, looking for a faster win or a longer resistance.
const ITERATIONS_AFTER_PROOF: u32 = 4;

/// The root after each completed iteration. A thread that is behind goes through them all, so
/// that every depth is reported.
#[derive(Default)]
pub struct Bulletin(Mutex<Vec<Root>>);

impl Bulletin {
    /// Posts an iteration that is new, or completes a stopped one from the post. That lifts the
    /// search's stop, so the caller must look at the limits again.
    fn exchange(&self, root: &mut Root, search: &mut Search) {
        let mut posted = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let depth = root.depth() as usize;
        if depth > posted.len() {
            posted.push(root.clone());
            search.shared.completed.store(root.depth(), Relaxed);
        } else if let Some(next) = posted.get(depth).filter(|_| search.stopped) {
            root.adopt(next);
            search.stopped = false;
        }
    }
}

/// Searches ever deeper until a limit is reached. Only the leader, which is the thread with
/// somebody to report to, decides to save time.
pub fn deepen(
    root: &mut Root,
    search: &mut Search,
    bulletin: &Bulletin,
    mut on_depth: Option<&mut dyn FnMut(&Report)>,
) {
    let limit = search.shared.limits.depth.unwrap_or(u32::MAX);
    let deepest = limit.clamp(1, MAX_DEPTH as u32) as i32;
    let (mut unrest, mut proofs) = (0.0, 0);
    while root.depth() < deepest {
        let (previous_best, previous_value) = (root.best_move(), root.value());
        root.iterate(search);
        bulletin.exchange(root, search);
        if search.stopped {
            return;
        }
        if let Some(on_depth) = &mut on_depth {
            on_depth(&root.report(search));
            unrest = unrest / 2.0 + f64::from(u8::from(root.best_move() != previous_best));
            if has_thought_enough(root, search, unrest, previous_value - root.value()) {
                return;
            }
        }
        proofs += u32::from(root.is_solved());
        if root.is_forced() || proofs > ITERATIONS_AFTER_PROOF || search.shared.must_stop() {
            return;
        }
    }
}

/// Hard moves get more time: those where the choice wavers, the score drops, or rivals take work.
fn has_thought_enough(root: &Root, search: &Search, unrest: f64, drop: i32) -> bool {
    let shared = search.shared;
    if root.has_only_move() && shared.control.clock().has_limit() && !shared.limits.analysis {
        return true;
    }
    let effort = (1.0 + 0.6 * unrest)
        * (1.0 + f64::from(drop.clamp(-20, 120)) / 150.0)
        * (1.5 - root.best_share());
    shared.control.elapsed().as_secs_f64() > shared.budget().soft.as_secs_f64() * effort
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Model;
    use crate::game::reference::position;
    use crate::game::{Board, Rule};
    use crate::search::claims::Claims;
    use crate::search::table::Table;
    use crate::search::worker::{Shared, Worker};
    use crate::search::{Control, Limits, Params};

    /// Runs `threads` to `depth` one after another, and gives each one's report and nodes.
    /// With `are_claimed`, somebody else is forever busy with every move of the root.
    fn in_turn(threads: usize, depth: u32, are_claimed: bool) -> Vec<(Report, u64)> {
        let board = Board::new(&position(Rule::Freestyle, "h8h7i9k7"));
        let shared = Shared {
            table: &Table::new(1 << 18),
            claims: are_claimed.then(Claims::default),
            limits: &Limits {
                depth: Some(depth),
                ..Limits::default()
            },
            control: &Control::default(),
            empty_cells: board.empty_cells().len(),
            nodes: 0.into(),
            completed: 0.into(),
            finished: false.into(),
        };
        let cells = board.candidates();
        let _claims: Vec<_> = (cells.iter())
            .filter_map(|cell| shared.claims.as_ref()?.take(board.hash_after(cell)))
            .collect();
        let bulletin = Bulletin::default();
        let run = || {
            let mut worker = Worker::new(&Model::default());
            let mut search = Search::new(&shared, Params::default(), board.clone(), &mut worker);
            let mut root = Root::new(&mut search, &cells);
            deepen(&mut root, &mut search, &bulletin, None);
            (root.report(&search), search.nodes)
        };
        (0..threads).map(|_| run()).collect()
    }

    #[test]
    fn a_thread_that_is_behind_takes_over_the_posted_iterations() {
        let threads = in_turn(2, 6, false);
        let ((first, work), (second, nodes)) = (&threads[0], &threads[1]);
        assert_eq!((&second.lines, second.depth), (&first.lines, 6));
        assert!(nodes * 10 < *work, "{nodes} against {work}");
    }

    #[test]
    fn moves_that_are_put_off_are_searched_all_the_same() {
        let [free, claimed] = [false, true].map(|are_claimed| {
            let (report, nodes) = in_turn(1, 4, are_claimed).remove(0);
            (report.lines, nodes)
        });
        assert_eq!(claimed, free);
    }
}
