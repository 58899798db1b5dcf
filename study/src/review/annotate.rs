//! Writes a review into its game's record.

use amoba_records::{NodeId, Record};

use super::Review;
use crate::game::record::fill_in_rule;

/// Starts each line of ours in a comment, so that a later review can replace it.
const SIGNATURE: &str = "Amoba: ";

impl Review {
    /// The record with all that it held, each remark as a comment, and each better line as a variation.
    pub fn annotated(&self) -> Record {
        let mut record = self.game.record().clone();
        fill_in_rule(&mut record, self.game.position().rule());
        // Some files tell their opening only by which moves have comments.
        let imposed = record.imposed();
        let remarks = self.remarks();
        for turn in &self.turns {
            let remark = remarks.iter().find(|remark| remark.ply == turn.ply);
            sign(
                &mut record,
                turn.node,
                remark.map(|remark| remark.describe()),
            );
            let remark = remark.filter(|it| it.is_replaceable);
            let (Some(remark), Some(node)) = (remark, record.parent(turn.node)) else {
                continue;
            };
            let better = remark.better.moves.iter().copied().map(Some);
            record.play_in_turn(node, remark.side, better);
        }
        sign(&mut record, NodeId::ROOT, self.summary());
        if record.imposed() != imposed {
            record.set_imposed(imposed);
        }
        record
    }
}

/// Replaces our part of a node's comment, and marks a bad move as SGF does.
fn sign(record: &mut Record, node: NodeId, text: Option<String>) {
    let old = record.comment(node);
    let (ours, mut lines): (Vec<_>, Vec<_>) =
        old.lines().partition(|line| line.starts_with(SIGNATURE));
    if ours.is_empty() && text.is_none() {
        return;
    }
    if record.move_at(node).is_some() {
        let has_own_mark = ours.is_empty() && record.property(node, "BM").next().is_some();
        if !has_own_mark {
            record.set_property(node, "BM", text.as_ref().map(|_| "1"));
        }
    }
    let signed = text.map(|text| format!("{SIGNATURE}{text}"));
    lines.extend(signed.as_deref());
    record.set_comment(node, &lines.join("\n"));
}
