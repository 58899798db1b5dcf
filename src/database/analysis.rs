//! Files what a search has found, and what follows from it for the positions before.

use anyhow::Result;

use super::effort::Effort;
use super::findings::{Derived, Finding, Source};
use super::key::{Images, Key};
use super::{Change, Database, Verdict, after, ancestors, is_past_end};
use crate::{Point, Position, Report, Score};

/// A search, and what it left out.
pub struct Analysis {
    pub report: Report,
    pub threads: usize,
    /// Whether the user ruled no move out.
    pub is_whole: bool,
    /// The moves that were not searched because they are on file as losing, and in how many plies.
    pub known_losses: Vec<(Point, u32)>,
}

impl Database {
    /// Files a search that still goes on. Its next result takes this one's place, so a move that it
    /// comes to think less of keeps no value.
    pub fn store_so_far(&mut self, position: &Position, analysis: &Analysis) -> Result<()> {
        self.take_back_provisional();
        let before: Vec<_> = (analysis.report.lines.iter())
            .filter(|line| matches!(line.score, Score::Eval(_)))
            .filter_map(|line| Key::of(&after(position, line.moves[0])))
            .map(|key| (self.body(&key), key))
            .collect();
        self.store(position, analysis)?;
        for (base, key) in before {
            let body = self.body(&key);
            self.provisional.insert(key, Change { base, body });
        }
        Ok(())
    }

    /// A record that has been changed since stays.
    fn take_back_provisional(&mut self) {
        for (key, Change { base, body }) in std::mem::take(&mut self.provisional) {
            if self.body(&key) == body {
                self.write(key, base);
            }
        }
        self.settle();
    }

    /// A search that left moves out says what those it tried are worth, but not the position. If
    /// they are on file as losing, the position's verdict rests on their records.
    pub fn store(&mut self, position: &Position, analysis: &Analysis) -> Result<()> {
        self.take_back_provisional();
        let (report, losses) = (&analysis.report, &analysis.known_losses);
        let is_finding = |score| report.depth > 0 || !matches!(score, Score::Eval(_));
        let is_sound = report.internal_error.is_none() && is_finding(report.score());
        let Some(images) = Images::of(position).filter(|_| is_sound && is_open(position)) else {
            return Ok(());
        };
        let effort = Effort::of(report, analysis.threads);
        let source = match analysis.is_whole && losses.is_empty() {
            true => Source::Search(effort),
            false => Source::PartialSearch(effort),
        };
        for line in report.lines.iter().filter(|line| is_finding(line.score)) {
            let score = line.score.one_move_later();
            let finding = Finding::new(Verdict::new(score, report.depth.saturating_sub(1)), source);
            if let Some(key) = Key::of(&after(position, line.moves[0])) {
                self.edit_key(key, |record| record.findings.offer(finding))?;
            }
        }
        let score =
            (losses.iter().map(|&(_, plies)| Score::Loss(plies))).fold(report.score(), Score::max);
        let finding = Finding::new(Verdict::new(score, report.depth), Source::Search(effort));
        self.edit(position, |record| match score {
            Score::Win(_) => record.findings.offer(finding),
            _ if !analysis.is_whole => {}
            _ if losses.is_empty() => record.findings.offer(finding),
            _ => record.findings.offer_derived(Derived {
                finding,
                moves: losses
                    .iter()
                    .map(|&(point, _)| images.place(point))
                    .collect(),
            }),
        })?;
        self.carry_back(position)
    }

    /// Derives this position's result from its moves, and goes back along the game while there is one.
    pub fn carry_back(&mut self, position: &Position) -> Result<()> {
        if !is_open(position) {
            return Ok(());
        }
        for position in [position.clone()].into_iter().chain(ancestors(position)) {
            if let Some(derived) = self.derive(&position) {
                self.edit(&position, |record| record.findings.offer_derived(derived))?;
            }
            if (self.get(&position)).is_none_or(|record| record.verdict().result().is_none()) {
                break;
            }
        }
        Ok(())
    }
}

fn is_open(position: &Position) -> bool {
    position.outcome().is_none() && !is_past_end(position)
}
