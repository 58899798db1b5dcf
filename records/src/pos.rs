//! Pos strings such as `h8i9j10`: the moves in turn, Black first.

use anyhow::{Context, Result, bail};

use crate::sequence::Sequence;
use crate::text::{excerpt, uncommented_lines};
use crate::{Point, Record, Size};

/// Reads a pos string. Case does not matter, and spaces or commas may part the moves.
pub fn parse(text: &str) -> Result<Vec<Point>> {
    parse_game(text, None)?.points()
}

pub fn write(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect()
}

pub(crate) fn write_lines(records: &[Record]) -> Result<String> {
    let lines = records
        .iter()
        .map(|record| Ok(write(&record.points()?) + "\n"));
    lines.collect()
}

pub(crate) fn parse_game(text: &str, size: Option<Size>) -> Result<Record> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut game = Sequence::new(size);
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let Some((x, y, after)) = split_move(rest) else {
            let number = game.count() + 1;
            bail!(
                "move {number}: expected a letter and a number such as h8, found {}",
                excerpt(rest)
            );
        };
        game.push_at(x, y)?;
        rest = after.trim_start_matches(is_separator);
    }
    Ok(game.finish())
}

/// Reads a file with one pos string a line.
pub(crate) fn parse_lines(text: &str) -> Result<Vec<Record>> {
    uncommented_lines(text)
        .map(|(number, line)| parse_game(line, None).with_context(|| format!("line {number}")))
        .collect()
}

/// The coordinates of the move that `text` starts with, and the text after it.
fn split_move(text: &str) -> Option<(i64, i64, &str)> {
    let column = text
        .bytes()
        .next()
        .filter(u8::is_ascii_alphabetic)?
        .to_ascii_lowercase();
    let digits = text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (row, rest) = text[1..].split_at(digits);
    Some((i64::from(column - b'a'), row.parse::<i64>().ok()? - 1, rest))
}
