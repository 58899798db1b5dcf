//! Cuts the input's bytes into lines.

use std::io::{BufRead, Bytes};

use anyhow::{Result, ensure};

use super::yixin::EDIT_COMMENT;
use crate::database::MAX_TEXT_BYTES;

const MAX_LINE_BYTES: usize = 4096;

pub(super) struct Line {
    pub(super) bytes: Vec<u8>,
    /// The quoted text that the line ends in, if it edits a comment. It too is cut past its limit.
    pub(super) comment: Option<Vec<u8>>,
}

/// Lines that end in LF, CRLF or CR. One that is too long is cut one byte past the limit.
pub(super) struct Lines<R> {
    bytes: Bytes<R>,
    previous: u8,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            bytes: input.bytes(),
            previous: 0,
        }
    }

    fn next_byte(&mut self) -> Option<u8> {
        let byte = self.bytes.next()?.ok()?;
        // CR ends a line too, so the LF after one must not end another.
        match (std::mem::replace(&mut self.previous, byte), byte) {
            (b'\r', b'\n') => self.next_byte(),
            _ => Some(byte),
        }
    }

    /// Reads past the closing quote, however far that is: no part of a comment may run as a command.
    /// A backslash escapes any byte, whatever the text's encoding.
    fn quoted_text(&mut self) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            let byte = match self.next_byte()? {
                b'"' => return Some(text),
                b'\\' => self.next_byte()?,
                b'\r' => b'\n',
                byte => byte,
            };
            text.extend((text.len() <= MAX_TEXT_BYTES).then_some(byte));
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let (mut bytes, mut comment) = (Vec::new(), None);
        loop {
            match self.next_byte() {
                None if bytes.is_empty() => return None,
                None | Some(b'\n' | b'\r') => break,
                Some(b'"') if is_edit_comment(&bytes) => {
                    comment = self.quoted_text();
                    break;
                }
                Some(byte) if bytes.len() <= MAX_LINE_BYTES => bytes.push(byte),
                Some(_) => {}
            }
        }
        Some(Line { bytes, comment })
    }
}

fn is_edit_comment(line: &[u8]) -> bool {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    (line.trim_ascii()).eq_ignore_ascii_case(EDIT_COMMENT.as_bytes())
}

pub(super) fn check_length(line: &[u8]) -> Result<()> {
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        "the line is longer than {MAX_LINE_BYTES} bytes"
    );
    Ok(())
}

/// Refuses a line that is too long, or is not text.
pub(super) fn check(line: &[u8]) -> Result<()> {
    check_length(line)?;
    ensure!(str::from_utf8(line).is_ok(), "the line is not UTF-8");
    Ok(())
}
