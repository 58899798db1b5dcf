//! A question in parts, to cross to a browser's worker.

use amoba::{Point, Position};

use super::{Kind, Question};

impl Question {
    pub fn from_parts(kind: Kind, position: Position, known: Vec<Point>) -> Question {
        Question {
            kind,
            position,
            known,
        }
    }

    pub fn into_parts(self) -> (Kind, Position, Vec<Point>) {
        (self.kind, self.position, self.known)
    }
}
