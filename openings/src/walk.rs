//! The positions of a record's tree.

use amoba::Position;
use amoba_records::{NodeId, Record};
use amoba_study::record;
use anyhow::Result;

/// Visits each node before its children, with its position, and goes on below it if `visit` says so.
/// `empty` gives the rule, and the size if the tree states none.
///
/// A line stops at a pass, at a move out of turn or on a stone, at stones that are set up after the
/// start, and after the end of its game. Gives the number of nodes that were not visited.
pub fn each_position(
    tree: &Record,
    empty: &Position,
    mut visit: impl FnMut(NodeId, &Position) -> Result<bool>,
) -> Result<usize> {
    let size = record::size_or(tree, empty.size())?;
    let start = record::position(tree, NodeId::ROOT, empty.rule(), size)?;
    let (mut pending, mut visited) = (vec![(NodeId::ROOT, start)], 0);
    while let Some((node, position)) = pending.pop() {
        visited += 1;
        if !visit(node, &position)? || position.outcome().is_some() {
            continue;
        }
        let enter = |child: NodeId| {
            let mut next = position.clone();
            if let Some(step) = tree.move_at(child) {
                let point = step.point.filter(|_| step.side == next.to_move())?;
                next.play(point).ok()?;
            }
            (!tree.sets_up(child)).then_some((child, next))
        };
        let waiting = pending.len();
        pending.extend(tree.children(node).filter_map(enter));
        pending[waiting..].reverse();
    }
    Ok(tree.nodes().count() - visited)
}
