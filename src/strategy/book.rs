//! What a database has to say at the root. The tree search knows nothing of it.

use super::{seed_for, seed_with};
use crate::database::{Database, Verdict, label};
use crate::{Point, Position, Report, Score, Variation};

/// A book move may be worth this many points less than the position, or than the best of them.
const MARGIN: i32 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Book<'a> {
    pub database: &'a Database,
    /// Whether an estimate is reason enough to play a move. A proof or a label always is.
    pub trusts_values: bool,
}

/// The book's records for the moves that may be played.
pub(super) struct Page {
    moves: Vec<(Point, Verdict)>,
    /// The least that a move must be worth to be played for its value, if any may be.
    floor: Option<i32>,
    seed: u64,
    free_points: u32,
}

impl Book<'_> {
    pub(super) fn page(self, position: &Position, barred: &[Point], seed: u64) -> Page {
        let (fouls, children) = (position.fouls(), self.database.children(position));
        let moves = (children
            .into_iter()
            .map(|(point, record)| (point, record.verdict)))
        .filter(|(point, _)| !fouls.contains(point) && !barred.contains(point));
        // The best move may be missing, so one on file has to live up to the position.
        let floor = match self
            .database
            .get(position)
            .and_then(|record| record.verdict.score())
        {
            None => Some(-MARGIN),
            Some(Score::Eval(points)) => Some(points - MARGIN),
            Some(_) => None,
        };
        Page {
            moves: moves.collect(),
            floor: floor.filter(|_| self.trusts_values),
            seed: seed_for(position, seed),
            free_points: position.count_free() as u32,
        }
    }
}

impl Page {
    /// A forced move, or else the shortest win, or else one of the best by their values.
    pub fn best_move(&self) -> Option<(Point, Verdict)> {
        let best = self.scored().map(|(_, score)| score).max();
        let is_good = |verdict: Verdict| match (best, verdict.move_score()) {
            (Some(Score::Win(_)), score) => score == best,
            (Some(Score::Eval(best)), Some(Score::Eval(points))) => self
                .floor
                .is_some_and(|floor| points >= floor.max(best - MARGIN)),
            _ => false,
        };
        let is_forced = |verdict: Verdict| verdict.has_label(label::FORCED);
        (self.moves.iter().copied())
            .filter(|&(_, verdict)| !verdict.has_label(label::BLOCKED))
            .filter(|&(_, verdict)| is_forced(verdict) || is_good(verdict))
            .max_by_key(|&(point, verdict)| (is_forced(verdict), seed_with(point, self.seed)))
    }

    pub fn blocked(&self) -> impl Iterator<Item = Point> {
        let moves = self.moves.iter();
        moves.filter_map(|(point, verdict)| verdict.has_label(label::BLOCKED).then_some(*point))
    }

    /// The moves that are known to lose, and in how many plies.
    pub fn losses(&self) -> impl Iterator<Item = (Point, u32)> {
        self.scored().filter_map(|(point, score)| match score {
            Score::Loss(plies) => Some((point, plies.min(self.free_points))),
            _ => None,
        })
    }

    /// If the moves that were searched lose too, one that was left out may hold out for longer.
    pub fn complete(&self, mut report: Report) -> Report {
        if let Some((point, plies)) = self.losses().max_by_key(|&(_, plies)| plies)
            && Score::Loss(plies) > report.score()
        {
            report.lines = vec![Variation::new(Score::Loss(plies), vec![point])];
        }
        report
    }

    fn scored(&self) -> impl Iterator<Item = (Point, Score)> {
        (self.moves.iter())
            .filter(|(_, verdict)| !verdict.has_label(label::BLOCKED))
            .filter_map(|(point, verdict)| Some((*point, verdict.move_score()?)))
    }
}
