//! Files what the growth of a book has found.

use anyhow::{Context, Result};

use super::effort::Effort;
use super::findings::{Derived, Finding, Findings, Source};
use super::key::Images;
use super::{Database, NO_KEY, Record, Verdict};
use crate::{Point, Position};

/// On the file's scale, an opening is level within this many points: from 45% to 55%.
pub const LEVEL: i32 = 40;

impl Verdict {
    pub fn is_level(self) -> bool {
        self.result().is_none() && i32::from(self.value).abs() <= LEVEL
    }
}

impl Record {
    /// Whether a book offers these stones under swap2, if no move on the way to them is blocked.
    pub fn is_level_opening(&self) -> bool {
        self.verdict().is_level() && self.note().is_some()
    }
}

impl Database {
    /// Replaces a position's estimate with a value that `nodes` of search went into, even a shallower
    /// one. The user's label stays. A loss that left out moves that are on file as losing rests on
    /// their records.
    pub fn replace_value(
        &mut self,
        position: &Position,
        verdict: Verdict,
        nodes: u64,
        known_losses: &[Point],
    ) -> Result<()> {
        let images = Images::of(position).context(NO_KEY)?;
        let source = Source::Search(Effort::at_least(nodes, verdict.depth.into()));
        self.edit(position, |record| match known_losses {
            [] => {
                let labelled = record.findings.own.verdict.joined(verdict, true);
                record.findings = Findings::plain(labelled, source);
            }
            _ => record.findings.offer_derived(Derived {
                finding: Finding::new(verdict, source),
                moves: known_losses.iter().map(|&it| images.place(it)).collect(),
            }),
        })
    }
}
