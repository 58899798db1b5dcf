//! Bytes to text and text to lines, the same way for every format.

use encoding_rs::{Encoding, GBK, UTF_8, WINDOWS_1252};

/// Decodes by byte order mark, as UTF-8, by the `declared` character set, or by a guess.
///
/// Valid UTF-8 comes before the declaration because programs often declare the wrong one.
pub fn decode(bytes: &[u8], declared: Option<&[u8]>) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let declared = declared
            .and_then(Encoding::for_label)
            .filter(|&named| named != UTF_8);
        declared.unwrap_or_else(|| guess(bytes))
    };
    let (text, ..) = encoding.decode(bytes);
    // DOS tools end a file with Ctrl-Z.
    text.trim_end_matches('\x1a')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Chinese takes two high bytes a character. Accented letters pair up too, but inside a Latin word.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let is_chinese = bytes.windows(4).any(|around| {
        let is_pair = !around[1].is_ascii() && !around[2].is_ascii();
        is_pair && !around.iter().any(u8::is_ascii_alphabetic)
    });
    if is_chinese { GBK } else { WINDOWS_1252 }
}

/// The lines that say something, trimmed, each with its number from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let trimmed = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

/// As [`lines`], without `#` comments.
pub(crate) fn uncommented_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()))
        .filter(|(_, line)| !line.is_empty())
}

/// The whole numbers on a line, if it holds nothing else but separators.
pub(crate) fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split(|c: char| c == ',' || c == ';' || c.is_whitespace())
        .filter(|field| !field.is_empty())
        .map(|field| field.parse().ok())
        .collect()
}

/// The start of `text`, quoted and escaped for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{more}")
}
