//! All that is filed for one position, its bytes, and how two versions of it are merged.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};

use super::findings::{Derived, Finding, Findings};
use super::key::{Images, Key, Place, place_digits, read_place};
use super::{Note, Verdict, label};
use crate::{Point, Score};

const MAX_BYTES: usize = u16::MAX as usize;
/// For a position's comment and the texts on its cells together.
pub const MAX_TEXT_BYTES: usize = MAX_BYTES - Verdict::BYTES;
/// Starts a text that has texts on cells, one a line, before its comment.
const CELLS_START: &[u8] = b"@BTXT@";
/// Ends them. In a comment it is a line break.
pub const CELLS_END: u8 = 0x08;
/// What a verdict rests on is the text on this cell. It is off every board, so Rapfi keeps the text
/// and never shows it.
const NOTE_PLACE: Place = [26, 26];
const _: () = assert!(NOTE_PLACE[0] >= crate::Size::MAX_SIDE);

pub(super) fn ensure_texts_fit(bytes: usize) -> Result<()> {
    ensure!(
        bytes <= MAX_TEXT_BYTES,
        "a position's texts may have {MAX_TEXT_BYTES} bytes in all"
    );
    Ok(())
}

/// Texts stay bytes: an old file has them in a code page that it does not name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub findings: Findings,
    pub comment: Vec<u8>,
    pub(super) cells: BTreeMap<Place, Vec<u8>>,
}

impl Record {
    pub fn verdict(&self) -> Verdict {
        self.findings.verdict()
    }

    /// What the growth of a book has left in the comment.
    pub fn note(&self) -> Option<Note> {
        Note::read(&self.comment_lines())
    }

    /// A test that is far quicker than parsing, and misses no derived result.
    pub(super) fn may_be_derived(body: &[u8]) -> bool {
        let text = body.get(Verdict::BYTES..).unwrap_or_default();
        text.starts_with(CELLS_START) && Findings::may_be_derived(text)
    }

    /// As the record of a foul. The same stones may be reached by a legal move, and what is known
    /// of that game says nothing of this one.
    pub fn after_foul(mut self) -> Record {
        let verdict = self.verdict();
        if !verdict.has_own_label() && !matches!(verdict.score(), Some(Score::Win(_))) {
            self.findings = Findings::default();
        }
        self
    }

    pub(super) fn parse(key: &Key, body: &[u8]) -> Record {
        let text = body.get(Verdict::BYTES..).unwrap_or_default();
        let (cells, comment) = match text.strip_prefix(CELLS_START) {
            None => (&[][..], text),
            Some(rest) => {
                let mut parts = rest.splitn(2, |&byte| byte == CELLS_END);
                (
                    parts.next().unwrap_or_default(),
                    parts.next().unwrap_or_default(),
                )
            }
        };
        let cell = |line: &[u8]| {
            let (&digits, text) = line.split_first_chunk()?;
            Some((read_place(digits)?, without_zero(text)))
        };
        let lines = cells.split(|&byte| byte == b'\n');
        let mut cells: BTreeMap<_, _> = lines.filter_map(cell).collect();
        let note = cells.remove(&NOTE_PLACE);
        Record {
            findings: Findings::as_filed(Verdict::parse(body), note.as_deref()),
            comment: without_zero(comment),
            cells: in_their_places(key, cells),
        }
    }

    /// The user's texts come first: if they leave no room for the note, what needs one is left out.
    pub(super) fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut findings = self.findings.clone();
        // Rapfi takes a null record for an empty one.
        if findings.own.verdict.label == label::NULL {
            findings.own.verdict.label = label::UNDECIDED;
        }
        let note = (!findings.needs_no_note()).then(|| findings.note().into_bytes());
        let mut body = self.bytes_with(findings.verdict(), note);
        if body.len() > MAX_BYTES {
            body = self.bytes_with(findings.own.verdict, None);
        }
        ensure_texts_fit(body.len().saturating_sub(Verdict::BYTES))?;
        Ok(body)
    }

    fn bytes_with(&self, verdict: Verdict, note: Option<Vec<u8>>) -> Vec<u8> {
        let mut body = verdict.to_bytes().to_vec();
        let cells = (self.cells.iter()).chain(note.as_ref().map(|note| (&NOTE_PLACE, note)));
        let lines: Vec<_> = cells
            .map(|(&place, text)| [&place_digits(place), &text[..]].concat())
            .collect();
        // A comment that looks like texts on cells needs an empty list of them before it.
        if !lines.is_empty() || self.comment.starts_with(CELLS_START) {
            body.extend(CELLS_START);
            body.extend(lines.join(&b'\n'));
            body.extend((!self.comment.is_empty()).then_some(CELLS_END));
        }
        body.extend(&self.comment);
        body
    }

    /// The text is one word, and an empty one clears the cell.
    pub(super) fn set_cell(&mut self, place: Place, text: &[u8]) {
        let word: Vec<u8> = text.iter().copied().filter(|&byte| byte > b' ').collect();
        match word.is_empty() {
            true => self.cells.remove(&place),
            false => self.cells.insert(place, word),
        };
    }

    pub(super) fn is_blank(&self) -> bool {
        self.findings.is_blank() && self.comment.is_empty() && self.cells.is_empty()
    }

    /// The comment with each kind of line break as LF.
    pub fn comment_lines(&self) -> Vec<u8> {
        let bytes = self.comment.iter().filter(|&&byte| byte != b'\r');
        (bytes.map(|&byte| if byte == CELLS_END { b'\n' } else { byte })).collect()
    }

    /// Keeps what either side has changed since `base`. Where both have, it keeps the stronger
    /// verdict and both texts.
    pub(super) fn merged(&self, theirs: &Record, base: &Record) -> Record {
        let cells = (self.cells.keys().chain(theirs.cells.keys())).map(|&cell| {
            let texts = [self, theirs, base].map(|one| one.cells.get(&cell).cloned());
            let texts = texts.map(Option::unwrap_or_default);
            (cell, changed(texts, |a, b| union(a, b, b'/')))
        });
        let versions = [self, theirs, base];
        // Apart, so that one side's label does not save a result that the other has taken back.
        let owns = versions.map(|one| one.findings.own.without_label());
        let mut own = changed(owns.map(|(own, _)| own), Finding::updated);
        if let Some(label) = changed(owns.map(|(_, label)| label), Option::or) {
            own.verdict = own.verdict.joined(Verdict::of_label(label), false);
        }
        let mut findings = Findings {
            own,
            derived: changed(versions.map(|one| one.findings.derived.clone()), |a, b| {
                a.into_iter().chain(b).reduce(Derived::updated)
            }),
        };
        findings.tidy();
        Record {
            findings,
            comment: changed(versions.map(Record::comment_lines), |a, b| {
                union(a, b, b'\n')
            }),
            cells: cells.filter(|(_, text)| !text.is_empty()).collect(),
        }
    }
}

/// Version 1 filed a cell of a symmetric position under another of its images than Rapfi does.
fn in_their_places(key: &Key, cells: BTreeMap<Place, Vec<u8>>) -> BTreeMap<Place, Vec<u8>> {
    let position = (!cells.is_empty()).then(|| key.position()).flatten();
    let images = position.as_ref().and_then(Images::of);
    let Some((position, images)) = position.zip(images.filter(|images| images.key() == *key))
    else {
        return cells;
    };
    let mut placed = BTreeMap::<_, Vec<u8>>::new();
    for ([x, y], text) in cells {
        let point = Some(Point::new(x, y)).filter(|&point| position.size().contains(point));
        let known = (placed.entry(point.map_or([x, y], |point| images.place(point)))).or_default();
        *known = union(std::mem::take(known), text, b'/');
    }
    placed
}

/// Some writers end a text as C does.
fn without_zero(text: &[u8]) -> Vec<u8> {
    text.strip_suffix(b"\0").unwrap_or(text).to_vec()
}

fn changed<T: PartialEq>([ours, theirs, base]: [T; 3], both: impl FnOnce(T, T) -> T) -> T {
    match () {
        () if theirs == base => ours,
        () if ours == base => theirs,
        () => both(ours, theirs),
    }
}

/// Our parts, and then those of theirs that we lack.
fn union(ours: Vec<u8>, theirs: Vec<u8>, separator: u8) -> Vec<u8> {
    if ours.is_empty() {
        return theirs;
    }
    let mut parts: Vec<_> = ours.split(|&byte| byte == separator).collect();
    let known: HashSet<_> = parts.iter().copied().collect();
    let theirs = theirs.split(|&byte| byte == separator);
    parts.extend(theirs.filter(|part| !part.is_empty() && !known.contains(part)));
    parts.join(&separator)
}
