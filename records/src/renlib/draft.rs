//! A library while it is put together. A move that comes twice under one parent is merged, so
//! notes arrive in any order, and wait in a list until the tree is whole.

use std::borrow::Cow;
use std::ops::Range;

use super::SIZE;
use crate::record::properties::{point_value, push_property};
use crate::record::stored_comment;
use crate::{Color, Move, NodeId, Point, Record};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Comment,
    Label(Point),
    Cross(Point),
    Start,
}

struct Note {
    node: NodeId,
    kind: Kind,
    /// Where its text lies, in a buffer of the caller's.
    span: [u32; 2],
}

pub(super) struct Draft {
    record: Record,
    notes: Vec<Note>,
}

impl Draft {
    pub fn new() -> Self {
        Self {
            record: Record::new(SIZE),
            notes: Vec::new(),
        }
    }

    /// Colours follow from depth.
    pub fn turn_after(&self, node: NodeId) -> Color {
        let last = self.record.move_at(node);
        last.map_or(Color::Black, |step| !step.side)
    }

    pub fn play(&mut self, parent: NodeId, point: Option<Point>) -> NodeId {
        let side = self.turn_after(parent);
        self.record.play(parent, Move { side, point })
    }

    pub fn note(&mut self, node: NodeId, kind: Kind, span: Range<usize>) {
        let span = [span.start as u32, span.end as u32];
        self.notes.push(Note { node, kind, span });
    }

    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.notes.iter().map(Note::span)
    }

    pub fn finish<'a>(mut self, mut text: impl FnMut(Range<usize>) -> Cow<'a, str>) -> Record {
        (self.notes).sort_unstable_by_key(|note| (note.node, note.kind, note.span));
        let mut raw = String::new();
        for notes in self.notes.chunk_by(|a, b| a.node == b.node) {
            let (mut comments, mut labels, mut crosses) = (Vec::new(), Vec::new(), Vec::new());
            for note in notes {
                match note.kind {
                    Kind::Comment => comments.push(text(note.span())),
                    Kind::Label(point) => {
                        labels.push(point_value(point) + ":" + &text(note.span()))
                    }
                    Kind::Cross(point) => crosses.push(point_value(point)),
                    Kind::Start => {}
                }
            }
            comments.dedup();
            labels.dedup();
            crosses.dedup();
            let comment = comments.join("\n");
            let is_start = notes.iter().any(|note| note.kind == Kind::Start);
            raw.clear();
            push_property(
                &mut raw,
                "C",
                Some(stored_comment(comment.trim())).filter(|c| !c.is_empty()),
            );
            push_property(&mut raw, "LB", labels);
            push_property(&mut raw, "MA", crosses);
            push_property(&mut raw, "HO", is_start.then_some("1"));
            self.record.set_raw(notes[0].node, &raw);
        }
        self.record.shrink();
        self.record
    }
}

impl Note {
    fn span(&self) -> Range<usize> {
        self.span[0] as usize..self.span[1] as usize
    }
}
