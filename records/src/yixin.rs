//! The files that Yixin-Board opens: its own `.sav`, and the binary `.pos`, which RenLib writes too.
//!
//! Both count rows from the top, where Yixin-Board shows the highest number. Rows are turned over
//! here so that each move keeps the name it has in that program.

use crate::error::{Cause, Expected, Place, Result, ensure, on_line};
use crate::sequence::Sequence;
use crate::text::{lines, numbers};
use crate::{Record, Size};

const POS_SIDE: u8 = 15;
/// RenLib writes it.
const POS_PASS: u8 = 0xf0;

/// Reads a `.sav`: the height, the width and the number of moves, then a row and a column a move.
pub(crate) fn parse_sav(text: &str) -> Result<Record> {
    let mut fields = Vec::new();
    for (number, line) in lines(text) {
        let values =
            numbers(line).ok_or_else(|| Expected::Numbers.found(line).at(Place::Line(number)))?;
        fields.extend(values.into_iter().map(|value| (number, value)));
    }
    let [
        (size_line, height),
        (_, width),
        (count_line, count),
        ref moves @ ..,
    ] = *fields
    else {
        return Err(Expected::SavHeader.found(text).at(Place::Line(1)));
    };
    let size = Size::parse(&width.to_string(), &height.to_string()).map_err(on_line(size_line))?;
    ensure!(
        count.checked_mul(2) == moves.len().try_into().ok(),
        Cause::WrongCount {
            announced: count,
            numbers: moves.len()
        }
        .at(Place::Line(count_line))
    );
    let mut game = Sequence::new(Some(size));
    for &[(number, row), (_, column)] in moves.as_chunks().0 {
        let y = (height - 1).saturating_sub(row);
        game.push_at(column, y).map_err(on_line(number))?;
    }
    Ok(game.finish())
}

/// Whether the first byte counts the others, as in a binary `.pos`.
pub(crate) fn has_pos_length(bytes: &[u8]) -> bool {
    bytes.first().map(|&count| usize::from(count) + 1) == Some(bytes.len())
}

/// Reads a binary `.pos`: the number of moves, then a byte a move, as 15 * column + row.
pub(crate) fn parse_binary_pos(bytes: &[u8]) -> Result<Record> {
    let (&count, moves) = bytes.split_first().ok_or(Cause::Empty)?;
    ensure!(
        moves.len() == usize::from(count),
        Cause::EndsAfter {
            announced: count,
            number: moves.len()
        }
    );
    let mut game = Sequence::new(Some(Size::square(POS_SIDE)));
    for &cell in moves {
        let (x, y) = (cell / POS_SIDE, POS_SIDE - 1 - cell % POS_SIDE);
        match cell {
            POS_PASS => game.push(None)?,
            _ => game.push_at(x.into(), y.into())?,
        }
    }
    Ok(game.finish())
}
