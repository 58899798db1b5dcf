//! The words and numbers that commands are made of.

use std::num::IntErrorKind;

use anyhow::{Result, bail};

use crate::Point;

/// Splits off the first word, in lower case.
pub(super) fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

/// Splits at commas, or else at spaces.
pub(super) fn fields(text: &str) -> Vec<&str> {
    if text.contains(',') {
        text.split(',').map(str::trim).collect()
    } else {
        text.split_whitespace().collect()
    }
}

/// A whole number. One with too many digits counts as the largest there is.
pub(super) fn number(text: &str) -> Result<i128> {
    text.parse()
        .or_else(|error: std::num::ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow => Ok(i128::MAX),
            IntErrorKind::NegOverflow => Ok(i128::MIN),
            _ => bail!("'{}' is not a whole number", excerpt(text)),
        })
}

/// The start of some input, in characters that any manager can read and show.
pub(super) fn excerpt(text: &str) -> String {
    let printable = |c: char| {
        if c.is_ascii_graphic() || c == ' ' {
            c
        } else {
            '?'
        }
    };
    text.chars().take(40).map(printable).collect()
}

pub(super) fn point(x: &str, y: &str) -> Result<Point> {
    match (number(x)?.try_into(), number(y)?.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point { x, y }),
        _ => bail!("{},{} is off the board", excerpt(x), excerpt(y)),
    }
}
