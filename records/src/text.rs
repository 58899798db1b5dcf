//! Bytes to text and text to lines, the same way for every format.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Decodes text in any usual encoding, and makes every line end in a line feed.
///
/// The `declared` character set is only a hint, because programs often declare the wrong one.
pub fn decode<'a>(bytes: &'a [u8], declared: Option<&[u8]>) -> Cow<'a, str> {
    let words = bytes.split_inclusive(|&byte| byte < b'0' || byte == b';');
    let (text, ..) = encoding_of(words, declared).decode(bytes);
    // DOS tools end a file with Ctrl-Z.
    if !text.contains('\r') && !text.ends_with('\x1a') {
        return text;
    }
    let text = text.trim_end_matches('\x1a').replace("\r\n", "\n");
    match text.contains('\r') {
        true => text.replace('\r', "\n").into(),
        false => text.into(),
    }
}

/// Asks the detector, which is slow, about the first pieces that are not ASCII.
pub(crate) fn encoding_of<'a>(
    pieces: impl Iterator<Item = &'a [u8]>,
    declared: Option<&[u8]>,
) -> &'static Encoding {
    const SAMPLE_BYTES: usize = 1 << 16;
    let pieces = pieces.filter(|piece| !piece.is_ascii());
    let sample = pieces.flat_map(|piece| piece.iter().chain(b" ").copied());
    let sample: Vec<_> = sample.take(SAMPLE_BYTES).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    detector.guess(declared.and_then(country), Utf8Detection::Allow)
}

/// The detector takes its hint as the domain of a country that uses the character set.
fn country(charset: &[u8]) -> Option<&'static [u8]> {
    Some(match Encoding::for_label(charset)?.name() {
        "GBK" | "gb18030" => b"cn",
        "Big5" => b"tw",
        "Shift_JIS" | "EUC-JP" => b"jp",
        "EUC-KR" => b"kr",
        "windows-1250" => b"cz",
        "ISO-8859-2" => b"hu",
        "windows-1251" | "KOI8-R" => b"ru",
        "windows-1252" => b"fr",
        "windows-1257" => b"lv",
        "windows-1258" => b"vn",
        _ => return None,
    })
}

/// The lines that say something, trimmed, each with its number from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let trimmed = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    // Text copied from a chat may come between Markdown's fences.
    let is_fence = |line: &str| line.trim_end_matches(char::is_alphabetic) == "```";
    (1..)
        .zip(trimmed)
        .filter(move |(_, line)| !line.is_empty() && !is_fence(line))
}

/// As [`lines`], without `#` comments.
pub(crate) fn uncommented_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()))
        .filter(|(_, line)| !line.is_empty())
}

/// The whole numbers on a line, if it holds nothing else but separators.
pub(crate) fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split(|c: char| matches!(c, ',' | ';' | '"') || c.is_whitespace())
        .filter(|field| !field.is_empty())
        .map(|field| field.replace('−', "-").parse().ok())
        .collect()
}

/// The start of `text`, quoted and escaped for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{more}")
}
