//! A position's verdict together with what it rests on, and the note in which that is filed.

use std::cmp::Ordering;
use std::fmt::Write;

use super::effort::{Allowance, Effort};
use super::key::{Place, place_digits, read_place};
use super::{Verdict, label};

/// Files of version 1 have no notes.
const VERSION: &str = "2";

/// Where a verdict's value comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Source {
    /// Another program, or a file of version 1.
    #[default]
    Unknown,
    /// The user, or the author of a library.
    Given,
    Search(Effort),
    /// A search of the position before, in which some of this move's rivals were left out.
    PartialSearch(Effort),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Finding {
    pub verdict: Verdict,
    pub source: Source,
}

/// A finding that holds only while the records of some moves do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Derived {
    pub finding: Finding,
    /// For a win, the move that wins. Otherwise those that were taken to lose.
    pub moves: Vec<Place>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// What stands without any other record. It has the user's label.
    pub(super) own: Finding,
    /// Always the stronger of the two.
    pub(super) derived: Option<Derived>,
}

impl Finding {
    pub fn new(verdict: Verdict, source: Source) -> Finding {
        Finding { verdict, source }
    }

    /// And the user's label, if it had one.
    pub fn without_label(self) -> (Finding, Option<u8>) {
        match self.verdict.has_own_label() {
            true => (
                Finding::new(self.verdict.unlabelled(), self.source),
                Some(self.verdict.label),
            ),
            false => (self, None),
        }
    }

    /// The stronger of the two, or else the one with more behind it.
    pub fn updated(self, newer: Finding) -> Finding {
        let weight = |finding: Finding| match finding.source {
            Source::Unknown => None,
            Source::Search(effort) | Source::PartialSearch(effort) => Some(effort.nodes),
            Source::Given => Some(u64::MAX),
        };
        let order = newer.verdict.strength_over(self.verdict);
        let takes_newer = self
            .verdict
            .gives_way(order.then(weight(newer).cmp(&weight(self))));
        Finding {
            verdict: self.verdict.joined(newer.verdict, takes_newer),
            source: if takes_newer { newer } else { self }.source,
        }
    }
}

impl Derived {
    pub fn updated(self, newer: Derived) -> Derived {
        match newer.finding.verdict.strength_over(self.finding.verdict) {
            Ordering::Less => self,
            _ => newer,
        }
    }
}

impl Findings {
    pub(super) fn plain(verdict: Verdict, source: Source) -> Findings {
        Findings {
            own: Finding::new(verdict, source),
            derived: None,
        }
    }

    /// What is shown, and played by.
    pub fn verdict(&self) -> Verdict {
        let derived = self.derived.as_ref().map(|derived| derived.finding.verdict);
        derived.map_or(self.own.verdict, |it| self.own.verdict.joined(it, true))
    }

    /// The user's edit. It never touches a derived result, which would pass for the user's own then.
    pub fn edit(&mut self, change: impl FnOnce(&mut Verdict)) {
        let old = self.own.verdict;
        change(&mut self.own.verdict);
        let new = self.own.verdict;
        if new.unlabelled() != old.unlabelled() {
            // A value that is given a depth counts for as much as any other of that depth.
            let has_no_depth = new.depth == old.depth || (new.depth == 0 && new.value != old.value);
            self.own.source = match has_no_depth || new.is_proof() {
                true => Source::Given,
                false => Source::Unknown,
            };
            (self.derived).take_if(|derived| !derived.finding.verdict.is_proof());
        }
        self.tidy();
    }

    /// Whether its value may stand in for a search that starts `plies` earlier.
    pub fn stands_in_for(&self, allowance: Allowance, plies: i32) -> bool {
        let Finding { verdict, source } = self.strongest();
        let depth = i32::from(verdict.depth) + plies;
        match source {
            _ if verdict.is_proof() => true,
            Source::Given => true,
            Source::Search(effort) | Source::PartialSearch(effort) => {
                allowance.is_met_by(depth, effort)
            }
            Source::Unknown => allowance.is_met_by(depth, Effort::guess(depth)),
        }
    }

    /// Whether the move that leads here was only the best of some.
    pub fn is_partial(&self) -> bool {
        matches!(self.strongest().source, Source::PartialSearch(_))
    }

    /// Version 1 filed what it derived as a result of depth 0, with no word on where it came from.
    pub(super) fn looks_derived(&self) -> bool {
        let Finding { verdict, source } = self.own;
        let is_bare = self.derived.is_none() && source == Source::Unknown && verdict.depth == 0;
        is_bare && verdict.unlabelled().result().is_some()
    }

    pub(super) fn offer(&mut self, finding: Finding) {
        self.own = self.own.updated(finding);
        self.tidy();
    }

    pub(super) fn offer_derived(&mut self, newer: Derived) {
        self.derived = Some(match self.derived.take() {
            Some(older) => older.updated(newer),
            None => newer,
        });
        self.tidy();
    }

    pub(super) fn tidy(&mut self) {
        let own = self.own;
        self.derived.take_if(|Derived { finding, .. }| {
            match finding.verdict.strength_over(own.verdict) {
                Ordering::Equal => own.verdict.is_proof() || own.updated(*finding) == own,
                order => order.is_lt(),
            }
        });
    }

    /// Whether the verdict's own bytes say all that there is.
    pub(super) fn needs_no_note(&self) -> bool {
        self.derived.is_none() && self.own.source == Source::Unknown
    }

    /// One word: `2;VERDICT;SOURCE`, and for a derived one `;OWN_VERDICT;OWN_SOURCE;MOVES` after that.
    pub(super) fn note(&self) -> String {
        let mut note = String::from(VERSION);
        let shown = Finding::new(self.verdict(), self.strongest().source);
        for finding in [shown]
            .into_iter()
            .chain(self.derived.as_ref().map(|_| self.own))
        {
            let [a, b, c, d, e] = finding.verdict.to_bytes();
            let number = u64::from_be_bytes([0, 0, 0, a, b, c, d, e]);
            let source = match finding.source {
                Source::Unknown => String::new(),
                Source::Given => "g".into(),
                Source::Search(Effort { nodes, millis }) => format!("s{nodes},{millis}"),
                Source::PartialSearch(Effort { nodes, millis }) => format!("p{nodes},{millis}"),
            };
            write!(note, ";{number:x};{source}").expect("a string takes any text");
        }
        if let Some(derived) = &self.derived {
            note.push(';');
            for &place in &derived.moves {
                note.extend(place_digits(place).map(char::from));
            }
        }
        note
    }

    /// Whether a text has as many fields as a derived result's note.
    pub(super) fn may_be_derived(text: &[u8]) -> bool {
        text.iter().filter(|&&byte| byte == b';').count() >= 5
    }

    pub(super) fn from_note(note: &[u8]) -> Option<Findings> {
        let finding = |number: &str, source: &str| {
            let bytes = u64::from_str_radix(number, 16).ok()?.to_be_bytes();
            let effort = || {
                let (nodes, millis) = source.get(1..)?.split_once(',')?;
                let (nodes, millis) = (nodes.parse().ok()?, millis.parse().ok()?);
                Some(Effort { nodes, millis })
            };
            let source = match source.as_bytes() {
                [] => Source::Unknown,
                [b'g'] => Source::Given,
                [b's', ..] => Source::Search(effort()?),
                [b'p', ..] => Source::PartialSearch(effort()?),
                _ => return None,
            };
            Some(Finding::new(Verdict::parse(&bytes[3..]), source))
        };
        match *str::from_utf8(note).ok()?.split(';').collect::<Vec<_>>() {
            [VERSION, verdict, source] => {
                finding(verdict, source).map(|own| Findings { own, derived: None })
            }
            [VERSION, verdict, source, own_verdict, own_source, moves] => {
                let Finding { verdict, source } = finding(verdict, source)?;
                let moves = moves.as_bytes().as_chunks().0.iter().copied();
                Some(Findings {
                    own: finding(own_verdict, own_source)?,
                    derived: Some(Derived {
                        finding: Finding::new(verdict.unlabelled(), source),
                        moves: moves.map(read_place).collect::<Option<_>>()?,
                    }),
                })
            }
            _ => None,
        }
    }

    /// Another program may have changed the verdict and kept our note, which then tells of another.
    pub(super) fn as_filed(verdict: Verdict, note: Option<&[u8]>) -> Findings {
        let noted = note.and_then(Findings::from_note);
        match noted.filter(|noted| noted.verdict().unlabelled() == verdict.unlabelled()) {
            None => Findings::plain(verdict, Source::Unknown),
            Some(mut noted) => {
                if noted.verdict().label != verdict.label {
                    noted.edit(|own| own.label = verdict.label);
                }
                noted
            }
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        let verdict = self.verdict();
        [label::NULL, label::UNDECIDED].contains(&verdict.label)
            && verdict.unlabelled() == Verdict::UNDECIDED
    }

    fn strongest(&self) -> Finding {
        (self.derived.as_ref()).map_or(self.own, |derived| derived.finding)
    }
}
