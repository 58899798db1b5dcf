//! What a database has to say at the root. The tree search knows nothing of it.

use super::{seed_for, seed_with};
use crate::database::{Allowance, Database, Record, Verdict, label};
use crate::{Point, Position, Report, Score, Variation};

/// A book move may be worth this many points less than the position, or than the best of them.
const MARGIN: i32 = 20;

/// A database's records for the moves that may be played.
pub(crate) struct Page {
    moves: Vec<(Point, Verdict)>,
    /// The least that a move must be worth to be played for its value, if any may be.
    floor: Option<i32>,
    seed: u64,
    free_points: u32,
}

impl Page {
    /// A proof or a label always counts. A value does only with an `allowance`, and only if as much work
    /// went into it as the move could do.
    pub fn new(
        database: &Database,
        position: &Position,
        barred: &[Point],
        allowance: Option<Allowance>,
        seed: u64,
    ) -> Page {
        let counts = |record: &Record, plies| {
            allowance.is_some_and(|allowance| record.findings.stands_in_for(allowance, plies))
        };
        // The best move may be missing, so one on file has to live up to the position.
        let own = database.get(position).unwrap_or_default();
        let has_value = own.verdict().score().is_some() && counts(&own, 0);
        let floor = match own.verdict().score() {
            None => Some(-MARGIN),
            Some(Score::Eval(points)) if has_value => Some(points - MARGIN),
            Some(Score::Eval(points)) => Some(points.max(0) - MARGIN),
            Some(_) => None,
        };
        let moves = (database.legal_children(position).into_iter())
            .filter(|(point, _)| !barred.contains(point))
            .map(|(point, record)| {
                let mut verdict = record.verdict();
                let has_rivals = has_value || !record.findings.is_partial();
                if verdict.result().is_none() && !(counts(&record, 1) && has_rivals) {
                    verdict.bound = 0;
                }
                (point, verdict)
            });
        Page {
            moves: moves.collect(),
            floor: floor.filter(|_| allowance.is_some()),
            seed: seed_for(position, seed),
            free_points: position.count_free() as u32,
        }
    }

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
        let mut moves = self.moves.clone();
        let are_forced = label::narrow(&mut moves, |it| label::standing(it.1.label));
        moves.retain(|&(_, verdict)| are_forced || is_good(verdict));
        moves
            .into_iter()
            .max_by_key(|it| seed_with(it.0, self.seed))
    }

    pub fn blocked(&self) -> impl Iterator<Item = Point> {
        let moves = self.moves.iter();
        moves.filter_map(|(point, verdict)| verdict.has_label(label::BLOCKED).then_some(*point))
    }

    /// The moves that are known to lose, and in how many plies.
    pub fn losses(&self) -> impl Iterator<Item = (Point, u32)> {
        self.scored().filter_map(|(point, score)| match score {
            Score::Loss(plies) => Some((point, plies)),
            _ => None,
        })
    }

    /// If the moves that were searched lose too, one that was left out may hold out for longer.
    pub fn complete(&self, mut report: Report) -> Report {
        let losses = (self.losses()).map(|(point, plies)| (point, plies.min(self.free_points)));
        if let Some((point, plies)) = losses.max_by_key(|&(_, plies)| plies)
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
