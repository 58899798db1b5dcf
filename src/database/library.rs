//! To and from RenLib's `.lib`, where a verdict is the text on its move's cell.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::key::{Images, Key};
use super::marks::{self, Letters};
use super::record::ensure_texts_fit;
use super::renlib::{self, Flaw, Reader};
use super::{Database, Record, after};
use crate::game::{Board, Cell, Threat};
use crate::{Point, Position, Rule, Size};

/// What an import found.
#[derive(Debug, Default, PartialEq)]
pub struct Imported {
    pub moves: usize,
    /// Moves after a pass, which have no key.
    pub after_pass: usize,
    /// Moves after a five or a foul.
    pub past_end: usize,
    /// Moves on a stone, which real libraries have here and there, and those after them.
    pub occupied: usize,
    /// Texts in a code page that the file does not name. They keep their bytes.
    pub foreign_texts: usize,
    /// Whether the texts `a` and `c` were read as results.
    pub is_solved: bool,
    /// Whether its last moves promise more.
    pub ends_early: bool,
}

pub struct Exported {
    pub bytes: Vec<u8>,
    pub positions: usize,
    /// The values that it holds only as whole percents, with no depth.
    pub rounded: usize,
}

/// What lies below a node of a library.
#[derive(Clone, Copy)]
enum Below {
    /// The position with so many stones.
    Play(usize),
    /// The same, but the game is over.
    End(usize),
    PastEnd,
    Pass,
    Occupied,
}

/// A node, in the position after it.
struct Visit<'a> {
    position: &'a Position,
    /// The root has none.
    point: Option<Point>,
    is_move: bool,
    comment: &'a [u8],
    text: &'a [u8],
}

impl Database {
    /// Merges a library in. One that is damaged changes nothing.
    pub fn import(&mut self, bytes: &[u8], rule: Rule) -> Result<Imported> {
        let mut letters = Letters::default();
        let found = walk(bytes, rule, |node| {
            letters.count(node.text);
            ensure_texts_fit(node.comment.len() + node.text.len())
        })?;
        let is_solved = letters.are_results();
        self.add_many(|add| walk(bytes, rule, |node| file(node, is_solved, add)).map(drop))?;
        Ok(Imported { is_solved, ..found })
    }

    /// The moves to `root` and all below it. A position that several lines reach goes on from the first.
    pub fn export(&self, root: &Position) -> Result<Exported> {
        let size = Size::square(renlib::SIDE)?;
        ensure!(
            root.size() == size,
            "a .lib is for {size}, not {}",
            root.size()
        );
        let (mut seen, mut fouls, mut rounded) = (HashSet::new(), HashSet::new(), 0);
        let empty = (Position::new(root.rule(), size), false);
        let bytes = renlib::write_tree::<Vec<u8>, _>(empty, |(position, is_foul), node, below| {
            let key = Key::of(&position);
            let record = key.as_ref().and_then(|key| self.record_with_ground(key));
            let mut record = record.unwrap_or_default();
            if is_foul {
                fouls.insert(key.clone());
                record = record.after_foul();
            }
            // The root has no cell to show a verdict on.
            let own_text = Some(&node.text[..]).filter(|text| !text.is_empty() || !node.is_move);
            let written = marks::write(&record.findings, own_text, record.comment_lines());
            (node.text, node.comment) = (written.text, written.comment);
            // A foul ends its line, and leaves the position to one that reaches it legally.
            if is_foul || !seen.insert(key) {
                return;
            }
            rounded += usize::from(written.is_rounded);
            let points = match root.stones().get(position.stones().len()) {
                Some(&(only, _)) => vec![only],
                None => Vec::from_iter(self.child_keys(&position).iter().map(|it| it.0)),
            };
            for point in points {
                let reached = (after(&position, point), position.is_foul(point));
                below.add(Some(point), Some(reached));
            }
            for (point, text) in self.cell_texts(&position) {
                below.on(point).text = text;
            }
        });
        Ok(Exported {
            bytes,
            positions: seen.union(&fouls).count() - 1,
            rounded,
        })
    }
}

/// Passes on the node's record, and its cell's text as a record of the position before.
fn file(
    node: Visit,
    is_solved: bool,
    add: &mut dyn FnMut(Key, Vec<u8>) -> Result<()>,
) -> Result<()> {
    let mark = if node.is_move { node.text } else { &[] };
    let reading = marks::read(mark, node.comment, is_solved);
    let text = if node.is_move {
        reading.text
    } else {
        node.text
    };
    if let Some(point) = node.point.filter(|_| !text.is_empty()) {
        let mut before = node.position.clone();
        if node.is_move {
            before.undo();
        }
        if let Some(images) = Images::of(&before) {
            let mut record = Record::default();
            record.set_cell(images.place(point), text);
            add(images.key(), record.to_bytes()?)?;
        }
    }
    let record = Record {
        findings: reading.findings,
        comment: reading.comment.into(),
        ..Record::default()
    };
    match Key::of(node.position).filter(|_| node.is_move || !record.is_blank()) {
        Some(key) => add(key, record.to_bytes()?),
        None => Ok(()),
    }
}

/// Visits the nodes that a database can hold, and counts the rest.
fn walk(bytes: &[u8], rule: Rule, mut visit: impl FnMut(Visit) -> Result<()>) -> Result<Imported> {
    let mut position = Position::new(rule, Size::square(renlib::SIDE)?);
    ensure!(Key::of(&position).is_some(), super::NO_KEY);
    let (mut board, mut found) = (Board::new(&position), Imported::default());
    let walked = Reader::new(bytes)?.walk(Below::Play(0), |parent, node, bytes| {
        let point = node.cell;
        let stones = match parent {
            Below::Play(stones) if point.is_some() || !node.is_move => stones,
            Below::End(stones) if !node.is_move => stones,
            Below::Play(_) | Below::Pass => {
                found.after_pass += 1;
                return Ok(Below::Pass);
            }
            Below::End(_) | Below::PastEnd => {
                found.past_end += 1;
                return Ok(Below::PastEnd);
            }
            Below::Occupied => {
                found.occupied += 1;
                return Ok(Below::Occupied);
            }
        };
        (stones..position.stones().len()).for_each(|_| _ = position.undo());
        (stones..board.ply()).for_each(|_| board.undo());
        let mut below = parent;
        if let Some(point) = point.filter(|_| node.is_move) {
            if position.play(point).is_err() {
                found.occupied += 1;
                return Ok(Below::Occupied);
            }
            found.moves += 1;
            let cell = Cell::at(point);
            below = Below::End(stones + 1);
            if board.threat(cell, board.to_move()) != Threat::Five && !board.is_foul(cell) {
                board.make(cell);
                below = Below::Play(stones + 1);
            }
        }
        let (comment, text) = (&bytes[node.comment], &bytes[node.text]);
        let is_foreign = |text: &&[u8]| str::from_utf8(text).is_err();
        found.foreign_texts += [comment, text].into_iter().filter(is_foreign).count();
        let (position, is_move) = (&position, node.is_move);
        visit(Visit {
            position,
            point,
            is_move,
            comment,
            text,
        })?;
        Ok(below)
    });
    match walked {
        Err(error) if error.downcast_ref() == Some(&Flaw::OpenEnd) => found.ends_early = true,
        walked => walked?,
    }
    Ok(found)
}
