//! The files that Yixin-Board opens: its own `.sav`, and the binary `.pos`.
//!
//! Both count rows from the top, where Yixin-Board shows the highest number. Rows are turned over
//! here so that each move keeps the name it has in that program.

use anyhow::{Context, Result, bail, ensure};

use crate::sequence::Sequence;
use crate::text::{excerpt, lines, numbers};
use crate::{Record, Size};

const POS_SIDE: u8 = 15;

/// Reads a `.sav`: the height, the width and the number of moves, then a row and a column a move.
pub(crate) fn parse_sav(text: &str) -> Result<Record> {
    let mut fields = Vec::new();
    for (number, line) in lines(text) {
        let values = numbers(line)
            .with_context(|| format!("line {number}: expected numbers, found {}", excerpt(line)))?;
        fields.extend(values.into_iter().map(|value| (number, value)));
    }
    let [
        (size_line, height),
        (_, width),
        (count_line, count),
        ref moves @ ..,
    ] = *fields
    else {
        bail!("line 1: expected the board's height and width, then the number of moves");
    };
    let size = Size::parse(&width.to_string(), &height.to_string())
        .with_context(|| format!("line {size_line}"))?;
    ensure!(
        count.checked_mul(2) == moves.len().try_into().ok(),
        "line {count_line}: {count} moves are announced, but {} numbers follow",
        moves.len()
    );
    let mut game = Sequence::new(Some(size));
    for &[(number, row), (_, column)] in moves.as_chunks().0 {
        let y = (height - 1).saturating_sub(row);
        game.push_at(column, y)
            .with_context(|| format!("line {number}"))?;
    }
    Ok(game.finish())
}

/// Whether the first byte counts the others, as in a binary `.pos`.
pub(crate) fn has_pos_length(bytes: &[u8]) -> bool {
    bytes.first().map(|&count| usize::from(count) + 1) == Some(bytes.len())
}

/// Reads a binary `.pos`: the number of moves, then a byte a move, as 15 * column + row.
pub(crate) fn parse_binary_pos(bytes: &[u8]) -> Result<Record> {
    let (&count, moves) = bytes.split_first().context("the file is empty")?;
    ensure!(
        moves.len() == usize::from(count),
        "{count} moves are announced, but the file ends after move {}",
        moves.len()
    );
    let mut game = Sequence::new(Some(Size::square(POS_SIDE)));
    for cell in moves {
        game.push_at(
            (cell / POS_SIDE).into(),
            (POS_SIDE - 1 - cell % POS_SIDE).into(),
        )?;
    }
    Ok(game.finish())
}
