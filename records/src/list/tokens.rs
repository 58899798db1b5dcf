//! Splits a line of a move list into moves and what stands between them.

use crate::record::{SCORES, parse_outcome};
use crate::text::strip_word;
use crate::{Color, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    /// A column and a row, from 0.
    Cell(i64, i64),
    Pass,
    Number(usize),
    /// The colour of the next move, swap2's choice of colour, or a plain swap.
    Choice(Option<Color>),
    /// `(` or `[`.
    Open,
    Close,
    /// `--`, PlayOK's turn with no stone.
    EmptyTurn,
    /// `*` is a game with no result.
    Result(Option<Outcome>),
    /// `[Name "value"]`
    Tag(&'a str, &'a str),
    /// `{words}` about the last move.
    Comment(&'a str),
    /// From `#` to the end of the line.
    Remark(&'a str),
    Unknown,
}

const SEPARATORS: &str = ",;:._-/\\|>=+\"'`!?，；：、。–—→•·…“”\u{feff}\u{200b}";
/// A word comes before any that it starts with.
const WORDS: [(&str, Token); 14] = [
    ("pass", Token::Pass),
    ("black", Token::Choice(Some(Color::Black))),
    ("white", Token::Choice(Some(Color::White))),
    ("swap", Token::Choice(None)),
    ("--", Token::EmptyTurn),
    ("*", Token::Result(None)),
    ("resigned", Token::Result(None)),
    ("resigns", Token::Result(None)),
    ("resign", Token::Result(None)),
    ("(", Token::Open),
    ("（", Token::Open),
    (")", Token::Close),
    ("）", Token::Close),
    ("]", Token::Close),
];

/// Each token, with the text from its start. Nothing follows an unknown one.
pub(super) fn tokens(mut line: &str) -> impl Iterator<Item = (Token<'_>, &str)> {
    std::iter::from_fn(move || {
        loop {
            let (start, first) = (line, line.chars().next()?);
            line = &line[first.len_utf8()..];
            if first.is_whitespace() {
                continue;
            }
            let known = split_token(start);
            if known.is_some() || !SEPARATORS.contains(first) {
                let (token, rest) = known.unwrap_or((Token::Unknown, ""));
                line = rest;
                return Some((token, start));
            }
        }
    })
}

fn split_token(text: &str) -> Option<(Token<'_>, &str)> {
    match text.as_bytes() {
        [column, b'0'..=b'9', ..] if column.is_ascii_alphabetic() => {
            let (row, rest) = split_number(&text[1..])?;
            let column = column.to_ascii_lowercase() - b'a';
            Some((Token::Cell(column.into(), i64::from(row) - 1), rest))
        }
        [b'#', ..] => Some((Token::Remark(text[1..].trim()), "")),
        [b'{', ..] => {
            let (words, rest) = text[1..].split_once('}')?;
            Some((Token::Comment(words), rest))
        }
        [b'[', ..] => {
            let inside = text[1..].trim_start();
            let after_name = inside.trim_start_matches(char::is_alphabetic);
            let name = &inside[..inside.len() - after_name.len()];
            let value = after_name.trim_start().strip_prefix('"');
            let Some(value) = value.filter(|_| !name.is_empty()) else {
                return Some((Token::Open, &text[1..]));
            };
            Some(match value.split_once("\"]") {
                Some((value, rest)) => (Token::Tag(name, value), rest),
                None => (Token::Unknown, ""),
            })
        }
        [b'-', b'-', b'>', ..] => None,
        _ => split_word(text).or_else(|| {
            let (number, rest) = split_number(text)?;
            Some((Token::Number(number as usize), rest))
        }),
    }
}

fn split_word(text: &str) -> Option<(Token<'_>, &str)> {
    let after = |word| strip_word(text, word);
    let mut scores = SCORES.iter().flat_map(|it| it.0).copied();
    let result = |score| after(score).map(|rest| (Token::Result(parse_outcome(score)), rest));
    let word = |(word, token)| after(word).map(|rest| (token, rest));
    (scores.find_map(result)).or_else(|| WORDS.into_iter().find_map(word))
}

fn split_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
