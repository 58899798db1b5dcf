//! Boards drawn as text, as problem collections have them: many to a file, each under a caption.

use crate::error::{Cause, Place, Result, ensure};
use crate::text::lines;
use crate::{Color, NodeId, Point, Record, Size, board, limits};

const STONES: [&str; 2] = ["●⚫⬤◆Xx", "○⚪◯〇◇Oo"];
const EMPTY: &str = "┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛┯┠┨┷╔╦╗╠╬╣╚╩╝╤╟╢╧＋+.·・．";
/// What is drawn between cells, or around the board.
const LINES: &str = "─━═－-|│\u{fe0f}";
const SHORTEST_SIDE: usize = 5;
/// How captions say who moves, in lower case.
const TURNS: [[&str; 6]; 2] = [
    [
        "black to ",
        "black first",
        "black plays",
        "黑先",
        "黒先",
        "黒番",
    ],
    [
        "white to ",
        "white first",
        "white plays",
        "白先",
        "白の番",
        "白番",
    ],
];

struct Row {
    line: usize,
    /// The number beside it.
    label: Option<usize>,
    cells: Vec<Option<Color>>,
}

impl Row {
    fn parse((line, text): (usize, &str)) -> Option<Self> {
        let is_margin = |c: char| c.is_numeric() || c.is_whitespace();
        let drawn = text.trim_matches(is_margin).chars();
        let drawn = drawn.filter(|&c| !c.is_whitespace() && !LINES.contains(c));
        let cell = |c| match STONES.iter().position(|stones| stones.contains(c)) {
            Some(side) => Some(Some(Color::BOTH[side])),
            None => EMPTY.contains(c).then_some(None),
        };
        let cells: Vec<_> = drawn.map(cell).collect::<Option<_>>()?;
        let label = text
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|digits| digits.parse().ok());
        (cells.len() >= SHORTEST_SIDE).then_some(Self { line, label, cells })
    }
}

pub(crate) fn has_board(text: &str) -> bool {
    let mut run = 0;
    lines(text).any(|line| {
        run = Row::parse(line).map_or(0, |_| run + 1);
        run == SHORTEST_SIDE
    })
}

/// Each board is a record of set-up stones, with the text above it as its comment.
pub(crate) fn parse(text: &str) -> Result<Vec<Record>> {
    let (mut records, mut caption) = (Vec::<Record>::new(), Vec::new());
    let mut turn = None;
    let mut lines = lines(text)
        .map(|line| (line.1, Row::parse(line)))
        .peekable();
    while let Some((text, row)) = lines.next() {
        let Some(first) = row else {
            caption.extend((!is_column_letters(text)).then_some(text));
            continue;
        };
        let mut rows = vec![first];
        while let Some((_, row)) =
            lines.next_if(|(_, row)| row.as_ref().is_some_and(|row| goes_on(&rows, row)))
        {
            rows.extend(row);
        }
        // A row of dots may only part two problems.
        if rows.len() == 1 && rows[0].label.is_none() {
            continue;
        }
        let caption = std::mem::take(&mut caption).join("\n");
        // A heading speaks for the problems under it that have only a number.
        turn = stated_turn(&caption)
            .or(turn.filter(|_| !caption.is_empty() && !caption.contains(char::is_alphabetic)));
        let mut record = position(&rows, turn).unwrap_or_else(Record::damaged);
        record.set_comment(NodeId::ROOT, &caption);
        records.push(record);
        limits::ensure_game_count(records.len())?;
    }
    // Words under a lone board are its caption too. Under the last of many, they may be the answers.
    let is_alone = records.len() == 1;
    if let Some(last) = records.last_mut().filter(|_| !caption.is_empty()) {
        let words = format!("{}\n{}", last.comment(NodeId::ROOT), caption.join("\n"));
        last.set_comment(NodeId::ROOT, words.trim());
        if let Some(side) = stated_turn(&words).filter(|_| is_alone) {
            last.set_turn(NodeId::ROOT, side);
        }
    }
    Ok(records)
}

/// Boards may follow each other with only a blank line between them, but a damaged one is not split.
fn goes_on(rows: &[Row], next: &Row) -> bool {
    let is_full = rows.len() >= rows[0].cells.len();
    let has_gap = rows.last().is_some_and(|last| next.line > last.line + 1);
    !(is_full && (has_gap || next.label.is_some() && next.label == rows[0].label))
}

fn is_column_letters(text: &str) -> bool {
    let letters: String = text.split_whitespace().collect();
    let letters = letters.to_lowercase();
    letters.starts_with("abcde") || letters.starts_with("ａｂｃｄｅ")
}

fn stated_turn(caption: &str) -> Option<Color> {
    let caption = caption.to_lowercase().replace(char::is_whitespace, " ");
    let said_at = |side: Color| {
        TURNS[side as usize]
            .iter()
            .filter_map(|words| caption.rfind(words))
            .max()
    };
    // The words nearest to the board are its own.
    let side = Color::BOTH.into_iter().max_by_key(|&side| said_at(side))?;
    said_at(side).map(|_| side)
}

fn position(rows: &[Row], turn: Option<Color>) -> Result<Record> {
    let (width, height) = (rows[0].cells.len(), rows.len());
    let start = Place::Line(rows[0].line);
    // The last rows of a board that has other signs higher up must not pass for a low board.
    ensure!(width == height, Cause::RowMissing.at(start));
    let counts_down = rows[0].label != Some(1);
    let size =
        Size::parse(&width.to_string(), &height.to_string()).map_err(|error| error.at(start))?;
    let mut stones = [Vec::new(), Vec::new()];
    for (index, row) in rows.iter().enumerate() {
        let (cells, here) = (row.cells.len(), Place::Line(row.line));
        let y = if counts_down {
            height - 1 - index
        } else {
            index
        };
        ensure!(cells == width, Cause::UnevenRow { cells, width }.at(here));
        ensure!(
            row.label.is_none_or(|label| label == y + 1),
            Cause::RowMissing.at(here)
        );
        for (x, side) in (0..).zip(&row.cells) {
            if let Some(side) = side {
                stones[*side as usize].push(Point { x, y: y as u8 });
            }
        }
    }
    let mut record = Record::new(size);
    let to_move = turn.unwrap_or(board::turn_by_count(&stones));
    record.set_setup(NodeId::ROOT, [&stones[0], &stones[1]], to_move);
    Ok(record)
}
