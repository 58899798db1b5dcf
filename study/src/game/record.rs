//! The boards and positions of records.

use amoba::{Color, Point, Position, Rule, Size};
use amoba_records::{self as records, Info, Move, NodeId, Record};
use anyhow::{Context, Result, bail, ensure};

use crate::notation::counted;

pub fn step(side: Color, point: Option<Point>) -> Move {
    Move { side, point }
}

pub fn empty(rule: Rule, size: Size) -> Record {
    let mut record = Record::default();
    set_size(&mut record, size);
    record.set_rule(rule.number());
    record
}

/// A record that has words of its own for a rule keeps them.
pub(crate) fn fill_in_rule(record: &mut Record, rule: Rule) {
    if record.info(Info::Rule).is_empty() {
        record.set_rule(rule.number());
    }
}

/// Whether a game with this rule's number, if it states one, counts as played under `rule`.
pub fn suits(stated: Option<u32>, rule: Rule) -> bool {
    stated.is_none_or(|number| number == rule.number())
}

/// A record that a front end has stored. Any reader but SGF's would bring the character sets with it.
pub fn of_sgf(text: &str) -> Result<Record> {
    records::sgf::parse(text)?.pop().context("it holds no game")
}

pub fn set_size(record: &mut Record, size: Size) {
    record.size = Some(records::Size {
        width: size.width(),
        height: size.height(),
    });
}

/// The board of a record on its own, which is guessed if it states none. The explorer lists a game
/// under this one, since the game opens on it.
pub fn size(record: &Record) -> Result<Size> {
    let size = record.size_or_guess();
    Size::new(size.width, size.height)
}

/// The board of a record that is read for a `given` one, such as a repertoire's. Nothing is guessed.
pub fn size_or(record: &Record, given: Size) -> Result<Size> {
    record.size.map_or(Ok(given), |_| size(record))
}

/// The stones at a node, and the side to move. Fives and fouls on the way go unnoticed.
pub fn position(record: &Record, node: NodeId, rule: Rule, size: Size) -> Result<Position> {
    let (line, mut position) = (record.line(node)?, Position::new(rule, size));
    for (stones, color) in line.setup.iter().zip(Color::BOTH) {
        for &stone in stones {
            (position.place(stone, color)).context("a set-up stone")?;
        }
    }
    position.set_to_move(line.first);
    for (number, &(_, played)) in (1..).zip(&line.moves) {
        match played {
            Some(at) => position
                .play(at)
                .with_context(|| format!("move {number}"))?,
            None => position.set_to_move(!position.to_move()),
        }
    }
    Ok(position)
}

pub(crate) fn sides_with_five(position: &Position) -> usize {
    let has_five =
        |&side: &Color| (position.stones_of(side)).any(|at| position.winning_line(at).is_some());
    Color::BOTH.into_iter().filter(has_five).count()
}

/// The position after so many moves, or all. A composed problem lists its stones in any order, so
/// only that position is refereed. `advice` follows the news that a move has won already.
pub fn problem(
    record: &Record,
    rule: Rule,
    after: Option<usize>,
    advice: &str,
) -> Result<Position> {
    let moves: Vec<_> = record.moves().collect();
    let (count, total) = (after.unwrap_or(moves.len()), moves.len());
    ensure!(
        count <= total,
        "the game has only {}",
        counted(total, "move")
    );
    let position = position(record, record.node_after(count), rule, size(record)?)?;
    let in_a_five = |point: &Point| position.winning_line(*point).is_some();
    for (index, (_, step)) in moves[..count].iter().enumerate().rev() {
        if let Some(point) = step.point.filter(in_a_five) {
            let number = index + 1;
            bail!("move {number} ({point}) has already won the game. {advice}");
        }
    }
    let has_five = sides_with_five(&position) > 0;
    ensure!(!has_five, "the set-up stones already hold a five");
    Ok(position)
}
