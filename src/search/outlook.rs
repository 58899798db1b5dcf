//! What is known of a node before its moves are tried.

use super::table::Entry;
use super::value::is_proven;
use super::worker::Search;
use crate::eval::Eval;
use crate::game::Cell;

pub struct Outlook {
    pub entry: Option<Entry>,
    /// As the model gave it.
    pub eval: Eval,
    /// The evaluation with its correction.
    pub points: i32,
    /// That, or what the table knows better.
    pub estimate: i32,
    pub is_improving: bool,
    pub was_pv: bool,
}

impl Outlook {
    #[inline]
    pub fn table_move(&self) -> Cell {
        self.entry.map_or(Cell::NONE, |entry| entry.best)
    }
}

impl Search<'_> {
    #[inline]
    pub fn outlook(&mut self, entry: Option<Entry>, is_pv: bool) -> Outlook {
        let eval = entry.map_or_else(|| self.evaluator.value(&self.board), |entry| entry.eval);
        let correction = self.correction.points(&self.board) * self.params.correction_weight / 16;
        let (points, ply) = (eval.points + correction, self.ply());
        self.frames[ply].eval = points;
        let better = entry.filter(|entry| !is_proven(entry.value) && entry.settles(points));
        Outlook {
            entry,
            eval,
            points,
            estimate: better.map_or(points, |entry| entry.value),
            is_improving: ply < 2 || points > self.frames[ply - 2].eval,
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
        }
    }
}
