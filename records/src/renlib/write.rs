//! Writes records as one library.

use amoba::internal::renlib::write_tree;

use super::SIZE;
use super::draft::{Draft, Kind};
use crate::error::{Cause, Result, ensure};
use crate::{Color, Mark, NodeId, Record, board};

pub(crate) fn write(records: &[Record]) -> Result<Vec<u8>> {
    let mut merger = Merger {
        draft: Draft::new(),
        text: String::new(),
    };
    for record in records {
        merger.add(record, records.len() > 1)?;
    }
    Ok(encode(
        &merger.draft.finish(|span| merger.text[span].into()),
    ))
}

/// Reduces records to what a library is: one tree of moves in turn.
struct Merger {
    draft: Draft,
    text: String,
}

impl Merger {
    fn add(&mut self, record: &Record, is_one_of_many: bool) -> Result<()> {
        let size = record.size_or_guess();
        ensure!(size == SIZE, Cause::LibrarySize { size });
        record.line(NodeId::ROOT)?;
        // Each node that is still to come, and the library's node that it hangs from.
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
        let mut first_leaf = None;
        while let Some((node, parent)) = pending.pop() {
            pending.extend(record.next_sibling(node).map(|next| (next, parent)));
            let here = self.place(record, node, parent)?;
            if node != NodeId::ROOT || !is_one_of_many {
                self.note(here, Kind::Comment, &record.comment(node));
            }
            for (point, mark) in record.marks(node) {
                match mark {
                    _ if !SIZE.contains(point) => {}
                    Mark::Label(text) => self.note(here, Kind::Label(point), &text),
                    Mark::Cross => self.draft.note(here, Kind::Cross(point), 0..0),
                    _ => {}
                }
            }
            if record.property(node, "HO").next().is_some() {
                self.draft.note(here, Kind::Start, 0..0);
            }
            match record.first_child(node) {
                Some(child) => pending.push((child, here)),
                None => first_leaf = first_leaf.or(Some(here)),
            }
        }
        // Games share the root, so what is said of each goes to its last move.
        if let Some(end) = first_leaf.filter(|_| is_one_of_many) {
            self.note(end, Kind::Comment, &record.comment(NodeId::ROOT));
        }
        Ok(())
    }

    /// Plays a node's set-up stones and its move, with passes wherever the turn is the other side's.
    fn place(&mut self, record: &Record, node: NodeId, mut here: NodeId) -> Result<NodeId> {
        if record.setup_areas(node).next().is_some() {
            ensure!(here == NodeId::ROOT, Cause::LibrarySetup);
            let stones = record.stones_set_up(node, SIZE)?;
            for index in 0..stones[0].len().max(stones[1].len()) {
                for (side, stones) in Color::BOTH.into_iter().zip(&stones) {
                    if let Some(&stone) = stones.get(index) {
                        here = self.hand_to(side, here);
                        here = self.draft.play(here, Some(stone));
                    }
                }
            }
            if record.first_child(node).is_none() {
                let side = record.stated_turn(node);
                here = self.hand_to(side.unwrap_or(board::turn_by_count(&stones)), here);
            }
        }
        if let Some(step) = record.move_at(node) {
            if let Some(point) = step.point {
                ensure!(SIZE.contains(point), Cause::OffLibrary { point });
            }
            here = self.hand_to(step.side, here);
            here = self.draft.play(here, step.point);
        }
        Ok(here)
    }

    fn hand_to(&mut self, side: Color, node: NodeId) -> NodeId {
        match self.draft.turn_after(node) == side {
            true => node,
            false => self.draft.play(node, None),
        }
    }

    fn note(&mut self, node: NodeId, kind: Kind, text: &str) {
        if !text.is_empty() {
            let start = self.text.len();
            self.text += text;
            self.draft.note(node, kind, start..self.text.len());
        }
    }
}

fn encode(library: &Record) -> Vec<u8> {
    write_tree::<String, _>(NodeId::ROOT, |node, entry, below| {
        entry.comment = library.comment(node).to_string();
        entry.is_start = library.property(node, "HO").next().is_some();
        for child in library.children(node) {
            below.add(library.move_at(child).and_then(|it| it.point), Some(child));
        }
        for (point, mark) in library.marks(node) {
            let entry = below.on(point);
            match mark {
                Mark::Label(text) if entry.text.is_empty() => entry.text = text,
                Mark::Label(text) => entry.text.extend([" ", &text]),
                _ => entry.is_marked = true,
            }
        }
    })
}
