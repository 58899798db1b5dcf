//! A book as a tree of moves, and a tree as a book.

use std::collections::HashMap;

use amoba::internal::{Database, Verdict};
use amoba::{Point, Position, Rule, Size};
use amoba_records::{Format, Mark, NodeId, Record};
use amoba_study::notation::spaced;
use amoba_study::record;
use anyhow::{Context, Result};

use super::Note;
use crate::symmetry::Key;
use crate::{after, walk};

/// An SGF property of our own: a position's verdict in full, as `label,value,depth,bound`, and then
/// its note, if it has been searched.
const PROPERTY: &str = "AMOBABOOK";

pub struct Tree {
    pub record: Record,
    pub positions: usize,
    /// Texts that are not UTF-8, and so cannot be shown.
    pub damaged_texts: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Each move's value is on its cell, and all comes back through [`add_tree`].
    Keeping,
    /// For a board with room for one character: the cells have ranks, and the comment the values.
    Reading,
}

/// The moves to `from` and all that follows, best first. A position that several lines reach goes
/// on from the first.
pub fn to_tree(database: &Database, from: &Position, purpose: Purpose) -> Tree {
    let mut record = record::empty(from.rule(), from.size());
    let (mut first_nodes, mut damaged_texts) = (HashMap::new(), 0);
    let mut text = |bytes: &[u8]| {
        damaged_texts += usize::from(str::from_utf8(bytes).is_err());
        String::from_utf8_lossy(bytes).into_owned()
    };
    let mut pending = vec![(NodeId::ROOT, Position::new(from.rule(), from.size()))];
    while let Some((node, position)) = pending.pop() {
        let first = *first_nodes.entry(Key::of(&position)).or_insert(node);
        if first != node {
            if purpose == Purpose::Reading && record.first_child(first).is_some() {
                let steps = record.path(first).into_iter();
                let line = spaced(&Vec::from_iter(
                    steps.filter_map(|it| record.move_at(it)?.point),
                ));
                record.set_comment(node, &format!("The book has this position after {line}."));
            }
            continue;
        }
        let entry = database.get(&position);
        let comment = entry.as_ref().map_or(Vec::new(), |it| it.comment_lines());
        if let Some(entry) = entry.filter(|_| purpose == Purpose::Keeping) {
            let Verdict {
                label,
                value,
                depth,
                bound,
            } = entry.verdict();
            let note = Note::read(&comment).map(|note| note.to_string());
            let fields = format!("{label},{value},{depth},{bound}");
            record.set_property(node, PROPERTY, [fields].into_iter().chain(note));
        }
        let mut moves = super::moves(database, &position);
        moves.retain(|_| position.outcome().is_none());
        let points: Vec<Point> = match from.stones().get(position.stones().len()) {
            Some(&(point, _)) => vec![point],
            None => moves.iter().map(|it| it.point).collect(),
        };
        let mut comment = text(&Note::strip(&comment));
        if purpose == Purpose::Reading {
            let valued = moves.iter().filter(|it| it.score.is_some());
            let values: Vec<_> = valued.map(|it| format!("{} {it}", it.point)).collect();
            comment = format!("{}\n{comment}", values.join(", ")).trim().into();
        }
        record.set_comment(node, &comment);

        let own = database.cell_texts(&position).into_iter();
        let mut labels: Vec<_> = own.map(|(point, own)| (point, text(&own))).collect();
        let waiting = pending.len();
        for (rank, point) in (1..).zip(points) {
            let next = after(&position, point);
            let label = database.get(&next).map(|it| it.verdict().cell_text());
            let label =
                label.filter(|it| !it.is_empty() && labels.iter().all(|own| own.0 != point));
            labels.extend(label.and_then(|label| match purpose {
                Purpose::Keeping => Some((point, label)),
                Purpose::Reading => Some((point, char::from_digit(rank, 10)?.into())),
            }));
            let step = record::step(position.to_move(), Some(point));
            pending.push((record.play(node, step), next));
        }
        pending[waiting..].reverse();
        let labels = labels.iter().map(|(at, text)| (*at, &**text));
        record.set_labels(node, labels);
    }
    Tree {
        record,
        positions: first_nodes.len() - 1,
        damaged_texts,
    }
}

/// Adds a tree's positions, comments and texts. Gives how many of its moves had to be left out.
///
/// One that [`to_tree`] made brings its values back whole. In any other, the texts on the cells are
/// read as a library's are.
pub fn add_tree(database: &mut Database, tree: &Record, rule: Rule) -> Result<usize> {
    let is_ours = (tree.nodes()).any(|node| tree.property(node, PROPERTY).next().is_some());
    if !is_ours && record::size(tree)? == Size::default() {
        let library = Format::Lib.write(std::slice::from_ref(tree))?;
        let imported = database.import(&library, rule)?;
        return Ok(imported.after_pass + imported.past_end + imported.occupied);
    }
    let mut texts = Vec::new();
    let empty = Position::new(rule, record::size(tree)?);
    let left_out = walk::each_position(tree, &empty, |node, position| {
        let mut values = tree.property(node, PROPERTY);
        if let Some(fields) = values.next() {
            let verdict = parse(&fields);
            let verdict = verdict.with_context(|| format!("{PROPERTY} cannot be {fields:?}"))?;
            super::set_verdict(database, position, verdict)?;
        }
        let mut comment = tree.comment(node).into_bytes();
        if let Some(note) = values.next().and_then(|note| Note::read(note.as_bytes())) {
            comment = note.added_to(&comment);
        }
        if !comment.is_empty() || !position.stones().is_empty() {
            database.edit(position, |entry| {
                let is_second = !entry.comment.is_empty() && !comment.is_empty();
                entry.comment.extend(is_second.then_some(b'\n'));
                entry.comment.extend(comment);
            })?;
        }
        for (cell, mark) in tree.marks(node) {
            if let Mark::Label(text) = mark {
                texts.push((position.clone(), cell, text));
            }
        }
        Ok(true)
    })?;
    for (position, point, text) in texts.into_iter().filter(|it| it.0.is_free(it.1)) {
        let next = database.get(&after(&position, point));
        if next.is_none_or(|it| it.verdict().cell_text() != text) {
            database.set_cell_text(&position, point, text.as_bytes())?;
        }
    }
    Ok(left_out)
}

fn parse(fields: &str) -> Option<Verdict> {
    let mut fields = fields.split(',').map(str::trim);
    Some(Verdict {
        label: fields.next()?.parse().ok()?,
        value: fields.next()?.parse().ok()?,
        depth: (fields.next()?.parse().ok()).filter(|it| Verdict::DEPTHS.contains(it))?,
        bound: (fields.next()?.parse().ok()).filter(|&bound| bound <= Verdict::EXACT)?,
    })
}
