//! Opening files: Gomocup offsets or pos strings, one opening a line, or any game record.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::file::read_bytes;
use crate::sequence::Sequence;
use crate::syntax::{Contents, Syntax};
use crate::text::{excerpt, numbers, uncommented_lines};
use crate::{Origin, Point, Record, Size, list, sgf};

/// Reads the openings in a file for a board of the given size. Each game of a record is one.
///
/// `left_out` is told of whatever else in the file might have been meant as an opening.
pub fn read(path: &Path, size: Size, mut left_out: impl FnMut(String)) -> Result<Vec<Vec<Point>>> {
    let bytes = read_bytes(path)?;
    let mut read = || {
        let contents = Contents::new(&bytes, path, None)?;
        if contents.syntax == Syntax::Lines {
            return parse(&contents.text, size);
        }
        let is_sgf = contents.syntax == Syntax::Sgf;
        if let Some(stray) = is_sgf.then(|| sgf::stray_text(&contents.text)).flatten() {
            left_out(format!(
                "text outside its SGF games, such as {}",
                excerpt(stray)
            ));
        }
        let games = contents.parse()?.games;
        let mut branched = (1..).zip(&games).filter(|(_, game)| game.has_variations());
        if let Some((first, _)) = branched.next() {
            left_out(match branched.count() {
                0 => format!("the variations of game {first}, as only a main line is an opening"),
                more => format!(
                    "the variations of game {first} and {more} more, as only a main line is an opening"
                ),
            });
        }
        let fit =
            |(number, game)| fit(game, size, is_sgf).with_context(|| format!("game {number}"));
        (1..).zip(&games).map(fit).collect()
    };
    read().with_context(|| path.display().to_string())
}

/// Reads one opening a line, as offsets from the centre (`0,0, 1,-1`) or as a pos string.
pub fn parse(text: &str, size: Size) -> Result<Vec<Vec<Point>>> {
    let openings = uncommented_lines(text)
        // A spreadsheet writes an empty row as its separators.
        .filter(|(_, line)| !line.chars().all(|c| c == ',' || c == ';'))
        .map(|(number, line)| parse_line(line, size).with_context(|| format!("line {number}")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "the file holds no opening");
    Ok(openings)
}

fn parse_line(line: &str, size: Size) -> Result<Vec<Point>> {
    if line.starts_with(char::is_alphabetic) {
        let game = list::parse_game(line, Some(size))?;
        let points = game.points()?;
        ensure!(
            !points.is_empty() && points.len() == game.moves().count(),
            "expected stones and no pass, found {}",
            excerpt(line)
        );
        return Ok(points);
    }
    let offsets = numbers(line).with_context(|| {
        format!(
            "expected offsets such as \"0,0, 1,-1\" or a pos string, found {}",
            excerpt(line)
        )
    })?;
    let (pairs, odd) = offsets.as_chunks();
    ensure!(
        odd.is_empty() && !pairs.is_empty(),
        "move {} needs an x and a y",
        pairs.len() + 1
    );
    let (centre_x, centre_y) = (i64::from(size.width / 2), i64::from(size.height / 2));
    let mut game = Sequence::new(Some(size));
    for &[x, y] in pairs {
        game.push_at(centre_x.saturating_add(x), centre_y.saturating_add(y))?;
    }
    Ok(game.finish().points()?)
}

/// An opening is balanced by its distance from the edges, so it cannot move to another board.
fn fit(record: &Record, size: Size, is_sgf: bool) -> Result<Vec<Point>> {
    let mut points = record.points()?;
    let stated = record.size.unwrap_or(size);
    ensure!(
        stated == size,
        "the record is for a {stated} board, not {size}"
    );
    let height = record.size_or_guess().height;
    for (number, point) in (1..).zip(&mut points) {
        // A stored tournament resumes only with the cells that it began with, where `aa` is a1.
        if is_sgf && record.origin == Origin::TopLeft {
            point.y = height - 1 - point.y;
        }
        size.check_move(number, *point)?;
    }
    Ok(points)
}
