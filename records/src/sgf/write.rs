//! Writes a record as SGF.

use std::fmt::Write;

use amoba::internal::column_letter;

use super::{APPLICATION, rows};
use crate::{NodeId, Origin, Record};

const NODES_PER_LINE: usize = 8;

/// Writes one record, ending in a line break. Several in a row make a collection.
pub fn write(record: &Record) -> String {
    if let Some(damage) = record
        .damage
        .as_ref()
        .filter(|damage| !damage.sgf.is_empty())
    {
        return format!("{}\n", damage.sgf.trim_end());
    }
    let size = record.size_or_guess();
    let is_turned = record.origin == Origin::TopLeft;
    let lacks = |name| record.property(NodeId::ROOT, name).next().is_none();
    let mut text = String::from("(;FF[4]");
    if lacks("GM") || !is_turned {
        text += "GM[4]";
    }
    text += "CA[UTF-8]";
    if is_turned && lacks("AP") {
        let _ = write!(text, "AP[{APPLICATION}]");
    }
    let _ = write!(text, "SZ[{}", size.width);
    if size.height != size.width {
        let _ = write!(text, ":{}", size.height);
    }
    text.push(']');

    // For each open variation, the one that comes after it.
    let mut open = Vec::new();
    let (mut node, mut on_line) = (NodeId::ROOT, 0);
    loop {
        if let Some(step) = record.move_at(node) {
            text += ["B[", "W["][step.side as usize];
            if let Some(mut point) = step.point {
                if is_turned {
                    point = rows::turn(point, size.height);
                }
                text.extend([point.x, point.y].map(column_letter));
            }
            text.push(']');
        }
        if is_turned {
            rows::push_turned(record.raw(node), size.height, &mut text);
        } else {
            text += record.raw(node);
        }

        let mut next = record.first_child(node);
        let opens = next.is_none_or(|child| record.next_sibling(child).is_some());
        node = loop {
            if let Some(next) = next {
                break next;
            }
            text.push(')');
            match open.pop() {
                Some(sibling) => next = sibling,
                None => return text + "\n",
            }
        };
        if opens {
            open.push(record.next_sibling(node));
            text += "\n(";
            on_line = 0;
        } else if on_line % NODES_PER_LINE == 0 {
            text.push('\n');
        }
        text.push(';');
        on_line += 1;
    }
}
