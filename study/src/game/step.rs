//! Referees a line of a record, one position after another.

use std::iter::successors;

use amoba::{Color, Outcome, Point, Position, Rule, Size};
use amoba_records::{NodeId, Record};
use anyhow::{Result, anyhow, ensure};

use super::main_line::is_end_mark;
use super::record;
use crate::notation::move_name;

/// A full board has 484 moves. Only passes and notes can make a line longer.
const LONGEST_LINE: usize = 2_000;

/// A position of a line.
///
/// It takes in the nodes without a move that follow it, unless they start variations.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) first: NodeId,
    pub(super) last: NodeId,
    /// Who moved, and where or `None` for a pass. The start, or a set-up, has no move.
    pub played: Option<(Color, Option<Point>)>,
    /// The moves so far, passes included.
    pub number: usize,
    pub position: Position,
    pub ending: Option<Outcome>,
    /// Whether the record has other moves in its place.
    pub has_rivals: bool,
    /// Whether it only marks where the game stopped, beside variations that go on from there.
    pub is_end_mark: bool,
}

impl Step {
    pub fn name(&self) -> String {
        name(self.played.map(|it| it.1), self.is_end_mark)
    }
}

/// A move's point or "pass", or else what stands in its place.
pub(super) fn name(played: Option<Option<Point>>, is_end_mark: bool) -> String {
    played.map_or_else(
        || ["set-up", "end"][usize::from(is_end_mark)].into(),
        move_name,
    )
}

/// A move of a record that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun {
    pub number: usize,
    pub point: Point,
    /// Or else it is on a stone, off the board or out of turn.
    pub is_past_end: bool,
}

pub(super) fn overrun(record: &Record, previous: &Step, node: NodeId) -> Option<Overrun> {
    let (rule, size) = (previous.position.rule(), previous.position.size());
    Some(Overrun {
        number: previous.number + 1,
        point: record.move_at(node)?.point?,
        is_past_end: previous.ending.is_some(),
    })
    .filter(|it| it.is_past_end || record::position(record, node, rule, size).is_err())
}

/// Only the stone that was just `played` can be a foul, and never one that was set up.
pub(super) fn ending_by(played: Option<Point>, position: &Position) -> Option<Outcome> {
    (position.outcome()).filter(|end| !matches!(end, Outcome::Foul(at) if Some(*at) != played))
}

pub(super) fn ensure_one_winner(position: &Position) -> Result<()> {
    let winners = record::sides_with_five(position);
    ensure!(winners < 2, "both sides have five in a row");
    Ok(())
}

/// Referees the steps from `start`, which follows `previous`, to the end of its variation.
pub(super) fn walk(
    record: &Record,
    previous: Option<&Step>,
    start: NodeId,
    rule: Rule,
    size: Size,
) -> Result<Vec<Step>> {
    ensure!(
        record.continuation(start).nth(LONGEST_LINE).is_none(),
        "a line has more than {LONGEST_LINE} moves and notes"
    );
    let (mut steps, mut next) = (Vec::<Step>::new(), Some(start));
    while let Some(first) = next {
        let previous = steps.last().or(previous);
        let is_note =
            |&node: &_| record.move_at(node).is_none() && record.next_sibling(node).is_none();
        let notes = successors(Some(first), |&node| {
            record.first_child(node).filter(is_note)
        });
        let last = notes.last().unwrap_or(first);
        let played = (record.move_at(first)).map(|step| (step.side, step.point));
        let number = previous.map_or(0, |step| step.number) + usize::from(played.is_some());
        let stone = played.and_then(|(_, point)| point);
        let ended = previous.and_then(|step| step.ending.as_ref());
        let position = match stone.filter(|_| ended.is_some()) {
            Some(point) => Err(anyhow!(
                "move {number}: {point} comes after the end of the game"
            )),
            None => record::position(record, last, rule, size),
        };
        // In a tree, all that branches off this line is sound, so the line just stops.
        let is_overrun = |previous| overrun(record, previous, first).is_some();
        if position.is_err() && record.has_variations() && steps.last().is_some_and(is_overrun) {
            break;
        }
        let position = position?;
        let ending = match (played, ended) {
            (Some((_, None)), Some(ending)) => Some(ending.clone()),
            _ => ending_by(stone, &position),
        };
        if matches!(ending, Some(Outcome::Five { .. })) {
            ensure_one_winner(&position)?;
        }
        let has_rivals = previous.is_some_and(|step| record.children(step.last).nth(1).is_some());
        steps.push(Step {
            first,
            last,
            played,
            number,
            position,
            ending,
            has_rivals,
            is_end_mark: has_rivals && is_end_mark(record, first),
        });
        next = record.first_child(last);
    }
    Ok(steps)
}
