//! Pos strings such as `h8i9j10`: the moves in turn, Black first.

use crate::error::Result;
use crate::{Point, Record, list};

/// Reads one game's moves: a pos string, or a list with numbers and separators, in any case.
pub fn parse(text: &str) -> Result<Vec<Point>> {
    list::parse_game(text, None)?.points()
}

pub fn write(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect()
}

/// Writes a main line a line.
pub(crate) fn write_lines(records: &[Record]) -> Result<String> {
    let lines = records
        .iter()
        .map(|record| Ok(write(&record.points()?) + "\n"));
    let text = lines.collect::<Result<String>>()?;
    // Very short games would be read back as one.
    Ok(match list::is_one_game(&text) {
        true => format!("# Games, one a line\n{text}"),
        false => text,
    })
}
