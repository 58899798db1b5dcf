//! All that is filed for one position, its bytes, and how two versions of it are merged.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};

use super::Verdict;

/// The label, the value, and the depth with the bound.
const VERDICT_BYTES: usize = 5;
const MAX_BYTES: usize = u16::MAX as usize;
/// Starts a text that has texts on cells, one a line, before its comment.
const CELLS_START: &[u8] = b"@BTXT@";
/// Ends them. In a comment it is a line break.
const CELLS_END: u8 = 0x08;

/// Texts stay bytes: an old file has them in a code page that it does not name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub verdict: Verdict,
    pub comment: Vec<u8>,
    /// By x and y in the key's image.
    pub(super) cells: BTreeMap<[u8; 2], Vec<u8>>,
}

impl Record {
    pub(super) fn parse(body: &[u8]) -> Record {
        let number = |at: usize| {
            body.get(at..at + 2)
                .map_or(0, |n| i16::from_le_bytes([n[0], n[1]]))
        };
        let text = body.get(VERDICT_BYTES..).unwrap_or_default();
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
            let (&[x, y], text) = line.split_first_chunk()?;
            let [x, y] = [x, y].map(|digit| char::from(digit).to_digit(36));
            Some(([x? as u8, y? as u8], without_zero(text)))
        };
        Record {
            verdict: Verdict {
                label: body.first().copied().unwrap_or_default(),
                value: number(1),
                depth: number(3) >> 2,
                bound: number(3) as u8 & 3,
            },
            comment: without_zero(comment),
            cells: cells
                .split(|&byte| byte == b'\n')
                .filter_map(cell)
                .collect(),
        }
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>> {
        let Verdict {
            label,
            value,
            depth,
            bound,
        } = self.verdict;
        let mut body = vec![label];
        body.extend(value.to_le_bytes());
        body.extend((depth << 2 | i16::from(bound)).to_le_bytes());
        // A comment that looks like texts on cells needs an empty list of them before it.
        if !self.cells.is_empty() || self.comment.starts_with(CELLS_START) {
            let digit = |number: u8| number + if number < 10 { b'0' } else { b'A' - 10 };
            let lines =
                (self.cells.iter()).map(|(cell, text)| [&cell.map(digit), &text[..]].concat());
            body.extend(CELLS_START);
            body.extend(lines.collect::<Vec<_>>().join(&b'\n'));
            body.extend((!self.comment.is_empty()).then_some(CELLS_END));
        }
        body.extend(&self.comment);
        ensure!(
            body.len() <= MAX_BYTES,
            "a position's texts may have {} bytes in all",
            MAX_BYTES - VERDICT_BYTES
        );
        Ok(body)
    }

    /// `places` are one cell's. Its text is one word, and an empty one clears it.
    pub(super) fn set_cell(&mut self, places: &[[u8; 2]], text: &[u8]) {
        self.cells.retain(|place, _| !places.contains(place));
        let word: Vec<u8> = text.iter().copied().filter(|&byte| byte > b' ').collect();
        if let Some(&place) = places.iter().min().filter(|_| !word.is_empty()) {
            self.cells.insert(place, word);
        }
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
        Record {
            verdict: changed(versions.map(|one| one.verdict), Verdict::updated),
            comment: changed(versions.map(Record::comment_lines), |a, b| {
                union(a, b, b'\n')
            }),
            cells: cells.filter(|(_, text)| !text.is_empty()).collect(),
        }
    }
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
