//! What a record says about one node: comment, thinking time and marks.

use std::time::Duration;

use super::properties::{Area, cells, parse_point, point_value, unescape};
use super::{NodeId, Record};
use crate::Point;
use crate::board::MAX_SIDE;

/// What is drawn on a cell while a node's position is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Circle,
    Cross,
    Square,
    Triangle,
    Label(String),
}

const SHAPES: [(&str, Mark); 4] = [
    ("CR", Mark::Circle),
    ("MA", Mark::Cross),
    ("SQ", Mark::Square),
    ("TR", Mark::Triangle),
];

impl Record {
    /// The comment, or nothing. The root's is about the whole game.
    pub fn comment(&self, node: NodeId) -> String {
        self.timed_comment(node).1
    }

    pub fn set_comment(&mut self, node: NodeId, comment: &str) {
        self.set_timed_comment(node, self.time(node), comment);
    }

    /// How long a move took. Files keep whole milliseconds.
    pub fn time(&self, node: NodeId) -> Option<Duration> {
        self.timed_comment(node).0
    }

    pub fn set_time(&mut self, node: NodeId, time: Option<Duration>) {
        self.set_timed_comment(node, time, &self.comment(node));
    }

    /// A move's time leads its comment, as `120ms`, which is where c-gomoku-cli keeps it.
    fn timed_comment(&self, node: NodeId) -> (Option<Duration>, String) {
        let mut whole = String::new();
        for part in self.property(node, "C") {
            whole.extend([&part, "\n"]);
        }
        let whole = whole.trim();
        let (first, rest) = whole.split_once(' ').unwrap_or((whole, ""));
        match first.strip_suffix("ms").map(str::parse) {
            Some(Ok(millis)) if self.move_at(node).is_some() => {
                (Some(Duration::from_millis(millis)), rest.into())
            }
            _ => (None, whole.into()),
        }
    }

    fn set_timed_comment(&mut self, node: NodeId, time: Option<Duration>, comment: &str) {
        let time = time.map_or(String::new(), |time| format!("{}ms ", time.as_millis()));
        self.set_text(node, "C", (time + comment).trim_end());
    }

    /// The marks on a node's position. A cell may have several, and may be off the board.
    pub fn marks(&self, node: NodeId) -> Vec<(Point, Mark)> {
        let mut marks = Vec::new();
        let mut seen = [[0; MAX_SIDE as usize]; SHAPES.len()];
        for property in self.properties(node) {
            let values = property.raw_values();
            if let Some(shape) = SHAPES.iter().position(|(name, _)| *name == property.name) {
                for (y, columns) in values.flat_map(Area::parse).flat_map(Area::rows) {
                    let seen = &mut seen[shape][usize::from(y)];
                    let fresh = cells(y, columns & !*seen);
                    marks.extend(fresh.map(|point| (point, SHAPES[shape].1.clone())));
                    *seen |= columns;
                }
            } else if property.name == "LB" {
                marks.extend(values.filter_map(|value| {
                    let (point, text) = value.split_once(':')?;
                    Some((parse_point(point).ok()?, Mark::Label(unescape(text).into())))
                }));
            }
        }
        marks
    }

    /// Replaces all of a node's marks.
    pub fn set_marks(&mut self, node: NodeId, marks: &[(Point, Mark)]) {
        for (name, shape) in SHAPES {
            let marked = marks.iter().filter(|(_, mark)| *mark == shape);
            self.set_property(node, name, marked.map(|(point, _)| point_value(*point)));
        }
        let labels = marks.iter().filter_map(|(point, mark)| match mark {
            Mark::Label(text) => Some(format!("{}:{text}", point_value(*point))),
            _ => None,
        });
        self.set_property(node, "LB", labels);
    }
}
