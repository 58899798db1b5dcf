//! The rating from puzzles, and which one comes next.
//!
//! Only the first try at a puzzle is rated. One that is missed, at any try, comes back until it is
//! solved without a slip, when its solution is no longer fresh.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::log::Kind;
use super::{Event, History, Log, Outcome, Step};
use crate::puzzles::{self, Puzzle, Sitting};

/// The puzzles' ratings are only estimates.
const PUZZLE_DEVIATION: f64 = 150.0;

/// Estimated from its kind and length, since no people's results are at hand.
pub(super) fn difficulty(puzzle: &Puzzle) -> u16 {
    let by_length = match puzzle.length().min(15) as u16 {
        ..=1 => 600,
        2 => 850,
        length => 1100 + 120 * (length - 3),
    };
    match puzzle.kind {
        puzzles::Kind::Fours => by_length,
        puzzles::Kind::Threats | puzzles::Kind::Defence => by_length + 150,
    }
}

fn has_faded(miss: u64, now: u64) -> bool {
    puzzles::is_forgotten(Duration::from_millis(miss.abs_diff(now)))
}

impl Log {
    /// Notes how the try in hand has gone, once that is clear and if it matters. The event is to be stored.
    pub fn note_puzzle(&mut self, sitting: &mut Sitting, now: u64) -> Option<Event> {
        let (solved, id) = (sitting.take_verdict()?, sitting.puzzle().id());
        let first = !sitting.was_known() && self.about(&id).next().is_none();
        (first || !solved || self.is_due(sitting.puzzle(), now)).then(|| {
            self.added(Event {
                time: now,
                id,
                opponent: difficulty(sitting.puzzle()),
                kind: Kind::Puzzle { solved, first },
            })
        })
    }

    pub fn puzzles(&self) -> History {
        let mut seen = BTreeSet::new();
        let results = self.0.iter().filter_map(|event| match event.kind {
            // Two devices may each have taken theirs for the first.
            Kind::Puzzle { solved, first } if first && seen.insert(&event.id) => {
                Some((event, if solved { Outcome::Win } else { Outcome::Loss }))
            }
            _ => None,
        });
        History::of(results, PUZZLE_DEVIATION)
    }

    /// What this very event has done to the rating from puzzles.
    pub fn puzzle_step(&self, event: &Event) -> Option<Step> {
        let history = self.puzzles();
        (history.step(&event.id).cloned()).filter(|step| step.time == event.time)
    }

    /// By id, when each puzzle that is to come back was last missed.
    fn misses(&self) -> BTreeMap<&str, u64> {
        let mut misses = BTreeMap::new();
        for event in &self.0 {
            match event.kind {
                Kind::Puzzle { solved: true, .. } => misses.remove(&*event.id),
                Kind::Puzzle { solved: false, .. } => misses.insert(&*event.id, event.time),
                Kind::Game { .. } => None,
            };
        }
        misses
    }

    /// Whether it was missed, and has waited long enough.
    fn is_due(&self, puzzle: &Puzzle, now: u64) -> bool {
        (self.misses().get(&*puzzle.id())).is_some_and(|&miss| has_faded(miss, now))
    }

    /// The ids of the puzzles that are due, the oldest miss first, and how many more are still waiting.
    pub fn missed(&self, now: u64) -> (Vec<&str>, usize) {
        let (mut due, waiting): (Vec<_>, Vec<_>) =
            (self.misses().into_iter()).partition(|&(_, miss)| has_faded(miss, now));
        due.sort_by_key(|&(_, miss)| miss);
        (due.into_iter().map(|(id, _)| id).collect(), waiting.len())
    }

    /// Opens a missed puzzle that is due, or else the new one nearest to the rating, of the kind and the
    /// rule in hand while they last. A due one is followed by a new one, and what was skipped comes last.
    pub fn open_next_puzzle(&self, sitting: &mut Sitting, now: u64) {
        let (rating, misses) = (self.puzzles().rating(), self.misses());
        let tried: BTreeSet<_> = self.0.iter().map(|event| &*event.id).collect();
        let wants_new = sitting.was_known() || self.about(&sitting.puzzle().id()).count() > 1;
        sitting.go_on_by(|sitting, puzzle| {
            let id = puzzle.id();
            let due = misses.get(&*id).filter(|&&miss| has_faded(miss, now));
            let is_new = !tried.contains(&*id) && !sitting.progress.knows(puzzle);
            (
                !is_new && due.is_none(),
                puzzle.rule() != sitting.puzzle().rule(),
                puzzle.kind != sitting.puzzle().kind,
                sitting.times_skipped(puzzle),
                is_new != wants_new,
                due.copied(),
                (is_new).then(|| rating.distance(difficulty(puzzle))),
            )
        });
    }
}
