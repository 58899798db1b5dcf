//! Keeps every derived result supported by the records that it names.
//!
//! Each change goes through [`Database::write`], which notes the records that it may have undermined.
//! [`Database::settle`] then derives those anew or withdraws them, and so on back to the first move.

use super::findings::{Derived, Finding, Findings, Source};
use super::key::{Images, Key};
use super::tree::parents;
use super::{Database, Record, Verdict};
use crate::{Point, Position, Score};

impl Database {
    /// Files or deletes a record, and says whether that changed anything. The caller has to settle.
    pub(super) fn write(&mut self, key: Key, body: Option<Vec<u8>>) -> bool {
        let old = self.body(&key);
        if old == body {
            return false;
        }
        let result = |body: &Option<Vec<u8>>| Verdict::parse(body.as_ref()?).result();
        if result(&old).is_some_and(|old| !result(&body).is_some_and(|new| implies(new, old))) {
            for (parent, ..) in key.position().iter().flat_map(parents) {
                self.suspect(parent);
            }
        }
        if (body.as_ref()).is_some_and(|body| Record::parse(&key, body).findings.derived.is_some())
        {
            self.suspects.insert(key.clone());
        }
        self.put(key, old, body);
        true
    }

    /// The latest positions come first, as the earlier ones rest on them.
    pub(super) fn settle(&mut self) {
        while let Some(key) = self.suspects.pop_last() {
            let Some(mut record) = self.record(&key) else {
                continue;
            };
            let position = key.position();
            let is_supported = |derived: &Derived| {
                (position.as_ref()).is_some_and(|it| self.supports(it, derived))
            };
            let withdrawn = record.findings.derived.take_if(|it| !is_supported(it));
            if withdrawn.is_some() {
                if let Some(derived) = position.and_then(|position| self.derive(&position)) {
                    record.findings.offer_derived(derived);
                }
                self.rewrite(key, &record);
            }
        }
    }

    /// A position is won if one move wins, and lost if every move loses.
    pub(super) fn derive(&self, position: &Position) -> Option<Derived> {
        let images = Images::of(position)?;
        let moves: Vec<_> = (self.legal_children(position).into_iter())
            .filter_map(|(point, record)| Some((record.verdict().move_score()?, point)))
            .collect();
        let (score, grounds) = match *moves.iter().max()? {
            best @ (Score::Win(_), _) => (best.0, vec![best]),
            (loss @ Score::Loss(_), _)
                if moves.len() + position.fouls().len() == position.count_free() =>
            {
                (loss, moves)
            }
            _ => return None,
        };
        Some(Derived {
            finding: Finding::new(Verdict::new(score, 0), Source::Unknown),
            moves: grounds
                .iter()
                .map(|&(_, point)| images.place(point))
                .collect(),
        })
    }

    /// The record, with a result that version 1 derived told apart as such.
    pub(super) fn record_with_ground(&self, key: &Key) -> Option<Record> {
        let mut record = self.record(key)?;
        let old = record.verdict();
        if record.findings.looks_derived()
            && let Some(derived) = key.position().and_then(|position| self.derive(&position))
            && (derived.finding.verdict.result().zip(old.result()))
                .is_some_and(|(new, old)| implies(new, old))
        {
            let (_, label) = record.findings.own.without_label();
            let own = label.map_or(Verdict::UNDECIDED, Verdict::of_label);
            record.findings = Findings::plain(own, Source::Unknown);
            record.findings.offer_derived(derived);
        }
        Some(record)
    }

    /// To be called while the child that is about to lose its result still has it.
    fn suspect(&mut self, parent: Key) {
        let Some(record) = self
            .record_with_ground(&parent)
            .filter(|it| it.findings.derived.is_some())
        else {
            return;
        };
        if self.record(&parent).as_ref() != Some(&record) {
            self.rewrite(parent.clone(), &record);
        }
        self.suspects.insert(parent);
    }

    /// `position` is in its key's image.
    fn supports(&self, position: &Position, derived: &Derived) -> bool {
        let (Some(images), claim) = (Images::of(position), derived.finding.verdict.result()) else {
            return false;
        };
        let holds = |&[x, y]: &[u8; 2]| {
            let point = Some(Point::new(x, y)).filter(|&point| position.is_free(point))?;
            let score = Verdict::parse(&self.body(&images.key_after(point)?)?).move_score()?;
            let result = Verdict::new(score, 0).result()?;
            Some(claim.map_or(matches!(result, Score::Loss(_)), |claim| {
                implies(result, claim)
            }))
        };
        !derived.moves.is_empty() && derived.moves.iter().all(|place| holds(place) == Some(true))
    }

    /// For a record whose texts are on file already, and so cannot be too long.
    pub(super) fn rewrite(&mut self, key: Key, record: &Record) {
        match record.to_bytes() {
            Ok(body) => _ = self.write(key, Some(body)),
            Err(error) => log::error!("a record no longer fits: {error}"),
        }
    }
}

/// Whether it is the same result, and comes no later.
fn implies(result: Score, claim: Score) -> bool {
    match (result, claim) {
        (Score::Win(plies), Score::Win(most)) | (Score::Loss(plies), Score::Loss(most)) => {
            plies <= most
        }
        _ => false,
    }
}
