//! Text to lines and numbers, the same way for every format.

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

/// As [`str::strip_prefix`], whatever the case of ASCII letters.
pub(crate) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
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
