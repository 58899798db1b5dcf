//! How a library's move says what is known of it: by the text on its cell and, where that cannot say
//! it all, by a note in the last line of its comment.

use super::findings::{Findings, Source};
use super::renlib::{self, AFTER_TITLE};
use super::{UNKNOWN_PLIES, Verdict};
use crate::Score;
use crate::eval::POINTS_PER_LOGIT;

const NOTE_START: &[u8] = b"[Amoba ";
/// The cell's text is the user's own, and not the verdict.
const UNDER_TEXT: &[u8] = b" under a text";
const NOTE_END: &[u8] = b"]";

/// A move of a library, as the database holds it.
pub(super) struct Reading<'a> {
    pub findings: Findings,
    pub comment: &'a [u8],
    /// What stays on its cell as plain text.
    pub text: &'a [u8],
}

/// Tells a solved library, where `a` wins and `c` loses, from one that letters its variations.
#[derive(Default)]
pub(super) struct Letters {
    results: usize,
    b: usize,
}

impl Letters {
    pub fn count(&mut self, text: &[u8]) {
        self.results += usize::from(text == b"a" || text == b"c");
        self.b += usize::from(text == b"b");
    }

    pub fn are_results(&self) -> bool {
        self.b * 20 < self.results
    }
}

pub(super) fn read<'a>(text: &'a [u8], comment: &'a [u8], is_solved: bool) -> Reading<'a> {
    let (comment, note) = split_note(comment);
    let comment = comment.trim_ascii();
    let comment = comment
        .strip_suffix(&[AFTER_TITLE])
        .filter(|_| note.is_some())
        .unwrap_or(comment);
    let comment = (comment.strip_prefix(&[AFTER_TITLE]).unwrap_or(comment)).trim_ascii();
    let (findings, text) = match note {
        Some((findings, true)) => (findings, text),
        Some((findings, false)) if findings.verdict().cell_text().as_bytes() == text => {
            (findings, &[][..])
        }
        // There is no note, or the cell's text has been changed since it was written.
        _ => match read_mark(text, is_solved) {
            // A letter with a number says more than its result.
            Some(findings) if matches!(text, [b'a' | b'c', _, ..]) => (findings, text),
            Some(findings) => (findings, &[][..]),
            None => (Findings::plain(Verdict::UNDECIDED, Source::Unknown), text),
        },
    };
    Reading {
        findings,
        comment,
        text,
    }
}

/// What [`write`] makes of a move.
pub(super) struct Written {
    pub text: Vec<u8>,
    pub comment: Vec<u8>,
    /// Whether it will come back as a whole percent, without its depth.
    pub is_rounded: bool,
}

/// `own_text` is the user's for the cell. A cell has one text, so that one wins.
pub(super) fn write(findings: &Findings, own_text: Option<&[u8]>, mut comment: Vec<u8>) -> Written {
    let text = own_text.map_or_else(|| findings.verdict().cell_text().into(), Vec::from);
    let (verdict, back) = (findings.verdict(), read(&text, &[], true));
    let comes_back = findings.derived.is_none()
        // What `a12` means depends on the rest of the library.
        && back.findings == read(&text, &[], false).findings
        && back.text == own_text.unwrap_or_default()
        && back.findings.verdict().to_string() == verdict.to_string()
        && split_note(&comment).1.is_none();
    let is_rounded =
        comes_back && !verdict.is_proof() && !findings.is_blank() && back.findings != *findings;
    if !comes_back {
        comment.extend((!comment.is_empty()).then_some(b'\n'));
        let under = own_text.map_or(&[][..], |_| UNDER_TEXT);
        comment.extend([NOTE_START, findings.note().as_bytes(), under, NOTE_END].concat());
    }
    Written {
        text,
        comment,
        is_rounded,
    }
}

/// The comment without its note, and the note's findings with whether they lie under a text.
fn split_note(comment: &[u8]) -> (&[u8], Option<(Findings, bool)>) {
    let comment = comment.trim_ascii_end();
    let is_break = |byte: &u8| [b'\n', AFTER_TITLE].contains(byte);
    let (before, line) =
        comment.split_at(comment.iter().rposition(is_break).map_or(0, |at| at + 1));
    let note = || {
        let note = line.strip_prefix(NOTE_START)?.strip_suffix(NOTE_END)?;
        let under = note.strip_suffix(UNDER_TEXT);
        Some((Findings::from_note(under.unwrap_or(note))?, under.is_some()))
    };
    note().map_or((comment, None), |note| (before, Some(note)))
}

/// A library's author may count a win's plies from the empty board or from the move, so only its
/// result is sure.
fn read_mark(text: &[u8], is_solved: bool) -> Option<Findings> {
    let is_length = |rest: &[u8]| rest == b"*" || rest.iter().all(u8::is_ascii_digit);
    let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse::<i16>().ok();
    let result = |score| Findings::plain(Verdict::new(score, 0), Source::Given);
    let estimate = |verdict| Findings::plain(verdict, Source::Unknown);
    Some(match text {
        [mark @ (b'W' | b'a'), rest @ ..] if is_length(rest) && (is_solved || *mark == b'W') => {
            result(Score::Loss(UNKNOWN_PLIES))
        }
        [mark @ (b'L' | b'c'), rest @ ..] if is_length(rest) && (is_solved || *mark == b'L') => {
            result(Score::Win(UNKNOWN_PLIES))
        }
        [digits @ .., b'%'] => {
            let percent = number(digits).filter(|percent| (0..100).contains(percent))?;
            // The middle of the range that is shown so.
            let chance = (f64::from(percent) + 0.5) / 100.0;
            let points = ((1.0 - chance) / chance).ln() * f64::from(POINTS_PER_LOGIT);
            estimate(Verdict::new(Score::Eval(points as i32), 0))
        }
        // Rapfi's values: `v` for the side that has moved, and `m` for the other. But `m8` is a cell.
        [mark @ (b'v' | b'm'), digits @ ..] => {
            let is_cell = |value| *mark == b'm' && (1..=renlib::SIDE.into()).contains(&value);
            let value = number(digits).filter(|&value| !is_cell(value))?;
            let verdict = Verdict {
                value: if *mark == b'v' {
                    value.saturating_neg()
                } else {
                    value
                },
                ..Verdict::new(Score::Eval(0), 0)
            };
            estimate(Some(verdict).filter(|verdict| !verdict.is_proof())?)
        }
        _ => return None,
    })
}
