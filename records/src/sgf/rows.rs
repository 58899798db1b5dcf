//! Turns rows over, between SGF's count from the top and the names' count from the bottom.

use crate::Point;
use crate::record::properties::{parse_point, point_value, split_properties};

/// The properties whose values are a cell, or two with a colon between them.
const CELL_LISTS: [&str; 16] = [
    "AB", "AW", "AE", "CR", "MA", "SQ", "TR", "SL", "DD", "VW", "TB", "TW", "AR", "LN", "5A", "M",
];

/// A cell that is off the board stays as it is, so turning twice changes nothing.
pub(super) fn turn(point: Point, height: u8) -> Point {
    let y = height.checked_sub(point.y.saturating_add(1));
    Point {
        y: y.unwrap_or(point.y),
        ..point
    }
}

/// Appends a node's properties with their cells turned. Those of unknown meaning stay as they are.
pub(super) fn push_turned(raw: &str, height: u8, text: &mut String) {
    for property in split_properties(raw) {
        text.push_str(property.name);
        let cells = match property.name {
            "LB" => 1,
            name if CELL_LISTS.contains(&name) => 2,
            _ => {
                text.push_str(property.brackets);
                continue;
            }
        };
        for value in property.raw_values() {
            for (index, part) in value.splitn(2, ':').enumerate() {
                text.push(if index == 0 { '[' } else { ':' });
                match (index < cells).then(|| parse_point(part)) {
                    Some(Ok(point)) => text.push_str(&point_value(turn(point, height))),
                    _ => text.push_str(part),
                }
            }
            text.push(']');
        }
    }
}
