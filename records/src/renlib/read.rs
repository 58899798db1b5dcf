//! Reads a library.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::draft::{Draft, Kind};
use super::*;
use crate::text::encoding_of;
use crate::{NodeId, Point, Record};

/// The oldest files have no header, and start with this, the centre.
const CENTRE: u8 = 0x78;

pub(crate) fn parse(bytes: &[u8]) -> Result<Record> {
    let mut reader = Reader {
        bytes: bytes.into(),
        at: header_length(bytes)?,
    };
    let draft = reader.tree();
    let draft = draft.with_context(|| format!("byte {}", reader.at))?;
    let bytes = &*reader.bytes;
    let encoding = encoding_of(draft.spans().map(|span| &bytes[span]), None);
    let record = draft.finish(|span| {
        let (text, _) = encoding.decode_without_bom_handling(&bytes[span]);
        match text.contains(char::is_control) {
            true => text.replace("\r\n", "\n").replace(AFTER_TITLE, "\n").into(),
            false => text,
        }
    });
    record.line(record.end())?;
    Ok(record)
}

fn header_length(bytes: &[u8]) -> Result<usize> {
    if bytes.first() == Some(&CENTRE) {
        return Ok(0);
    }
    let header = bytes.get(..HEADER_BYTES);
    let rest = header.and_then(|header| header.strip_prefix(MAGIC));
    let rest = rest.context("it does not start as a RenLib library does")?;
    let ([major, minor], [known_major, known_minor]) = ([rest[0], rest[1]], VERSION);
    ensure!(
        [major, minor] <= VERSION,
        "it has RenLib's version {major}.{minor}, and this program reads up to {known_major}.{known_minor}"
    );
    Ok(HEADER_BYTES)
}

struct Reader<'a> {
    /// Copied only if an old comment's last byte has to be cleaned.
    bytes: Cow<'a, [u8]>,
    at: usize,
}

impl Reader<'_> {
    fn tree(&mut self) -> Result<Draft> {
        let mut draft = Draft::new();
        let start = self.at;
        // The nodes that wait for another child.
        let mut forks = Vec::new();
        let mut next = (start < self.bytes.len()).then_some(NodeId::ROOT);
        while let Some(parent) = next {
            let is_first = self.at == start;
            let [cell, flags] = self.pair()?;
            let has = |flag| flags & flag != 0;
            let has_text = has(IS_EXTENDED) && self.pair()?[1] & HAS_TEXT != 0;
            let point = parse_cell(cell)?;
            let is_root = is_first && point.is_none();
            let node = match is_root || (has(IS_NO_MOVE) && has(IS_LEAF)) {
                true => parent,
                false => draft.play(parent, point),
            };
            if has(HAS_OLD_COMMENT) {
                draft.note(node, Kind::Comment, self.old_text()?);
            } else if has(HAS_COMMENT) {
                draft.note(node, Kind::Comment, self.text()?);
            }
            match (if has_text { self.text()? } else { 0..0 }, point) {
                (text, _) if text.is_empty() => {}
                (text, Some(point)) => draft.note(parent, Kind::Label(point), text),
                (text, None) => draft.note(node, Kind::Comment, text),
            }
            if let Some(point) = point.filter(|_| has(IS_MARKED)) {
                draft.note(parent, Kind::Cross(point), 0..0);
            }
            if has(IS_START) {
                draft.note(node, Kind::Start, 0..0);
            }
            forks.extend(has(HAS_SIBLING).then_some(parent));
            let is_leaf = has(IS_LEAF) || (is_root && self.at == self.bytes.len());
            next = if is_leaf { forks.pop() } else { Some(node) };
        }
        ensure!(
            self.bytes[self.at..].iter().all(|&byte| byte == 0),
            "the library is damaged: more follows its last move"
        );
        Ok(draft)
    }

    fn pair(&mut self) -> Result<[u8; 2]> {
        let pair = self.bytes[self.at..].first_chunk();
        let pair = *pair.context("the library is cut short")?;
        self.at += 2;
        Ok(pair)
    }

    /// It ends with a zero, and is padded to an even length.
    fn text(&mut self) -> Result<Range<usize>> {
        let start = self.at;
        loop {
            if let Some(zero) = self.pair()?.iter().position(|&byte| byte == 0) {
                return Ok(start..self.at - 2 + zero);
            }
        }
    }

    /// It is ASCII, and its last byte has the top bit set.
    fn old_text(&mut self) -> Result<Range<usize>> {
        let start = self.at;
        while self.pair()?.is_ascii() {}
        let last = self.at - 2 + usize::from(self.bytes[self.at - 2].is_ascii());
        let byte = &mut self.bytes.to_mut()[last];
        *byte &= 0x7f;
        Ok(start..last + usize::from(*byte != 0))
    }
}

/// 16 * row + column + 1, with row 0 at the top. 0 is a pass.
fn parse_cell(cell: u8) -> Result<Option<Point>> {
    let (row, column) = (cell / 16, cell % 16);
    ensure!(
        cell == 0 || (column > 0 && row < SIZE.height),
        "the library is damaged: {cell:#04x} is no cell"
    );
    Ok((cell != 0).then(|| Point {
        x: column - 1,
        y: SIZE.height - 1 - row,
    }))
}
