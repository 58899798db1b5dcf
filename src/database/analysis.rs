//! Files what a search has found, and what follows from it for the positions before.

use std::iter;

use anyhow::Result;

use super::key::Key;
use super::{Database, Verdict, after, ancestors};
use crate::{Position, Report, Score};

impl Database {
    /// A search that left moves out says what those it tried are worth, but not the position.
    pub fn store(&mut self, position: &Position, report: &Report, is_whole: bool) -> Result<()> {
        let is_finding = |score| report.depth > 0 || !matches!(score, Score::Eval(_));
        if report.internal_error.is_some()
            || Key::of(position).is_none()
            || !is_finding(report.score())
        {
            return Ok(());
        }
        for line in report.lines.iter().filter(|line| is_finding(line.score)) {
            let score = match line.score {
                Score::Win(plies) => Score::Loss(plies.saturating_sub(1)),
                Score::Loss(plies) => Score::Win(plies.saturating_sub(1)),
                Score::Eval(points) => Score::Eval(-points),
            };
            let verdict = Verdict::new(score, report.depth.saturating_sub(1));
            self.offer(&after(position, line.moves[0]), verdict)?;
        }
        if is_whole {
            self.offer(position, Verdict::new(report.score(), report.depth))?;
        }
        self.carry_back(position)
    }

    /// A position is won if one move wins, and lost if every move loses.
    pub fn carry_back(&mut self, position: &Position) -> Result<()> {
        for position in iter::once(position.clone()).chain(ancestors(position)) {
            let fouls = position.fouls();
            let moves =
                (self.children(&position).into_iter()).filter(|(point, _)| !fouls.contains(point));
            let scores: Vec<_> = moves
                .filter_map(|(_, record)| record.verdict.move_score())
                .collect();
            let has_all = scores.len() + fouls.len() == position.count_free();
            match scores.into_iter().max() {
                Some(win @ Score::Win(_)) => self.offer(&position, Verdict::new(win, 0))?,
                Some(loss @ Score::Loss(_)) if has_all => {
                    self.offer(&position, Verdict::new(loss, 0))?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn offer(&mut self, position: &Position, verdict: Verdict) -> Result<()> {
        match Key::of(position) {
            Some(_) => self.edit(position, |record| {
                record.verdict = record.verdict.updated(verdict)
            }),
            None => Ok(()),
        }
    }
}
