//! Stones on a board.

use amoba::{Color, Point, Rule, Size};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Stone {
    pub at: Point,
    pub color: Color,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    pub rule: Rule,
    pub width: u8,
    pub height: u8,
    /// The oldest first.
    pub stones: Vec<Stone>,
    pub to_move: Color,
}

impl From<&amoba::Position> for Position {
    fn from(position: &amoba::Position) -> Position {
        let stone = |&(at, color): &_| Stone { at, color };
        Position {
            rule: position.rule(),
            width: position.size().width(),
            height: position.size().height(),
            stones: position.stones().iter().map(stone).collect(),
            to_move: position.to_move(),
        }
    }
}

impl Position {
    pub fn build(&self) -> Result<amoba::Position> {
        let mut position = amoba::Position::new(self.rule, Size::new(self.width, self.height)?);
        for stone in &self.stones {
            position.place(stone.at, stone.color)?;
        }
        position.set_to_move(self.to_move);
        Ok(position)
    }
}
