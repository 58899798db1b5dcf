//! Stones on a board.

use amoba::{Point, Rule, Size};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Word;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    Black,
    White,
}

impl From<amoba::Color> for Color {
    fn from(color: amoba::Color) -> Color {
        [Color::Black, Color::White][color as usize]
    }
}

impl From<Color> for amoba::Color {
    fn from(color: Color) -> amoba::Color {
        amoba::Color::BOTH[color as usize]
    }
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Stone {
    pub at: Word<Point>,
    pub color: Color,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    pub rule: Word<Rule>,
    pub width: u8,
    pub height: u8,
    /// The oldest first.
    pub stones: Vec<Stone>,
    pub to_move: Color,
}

impl From<&amoba::Position> for Position {
    fn from(position: &amoba::Position) -> Position {
        let stone = |&(at, color): &(Point, amoba::Color)| Stone {
            at: Word(at),
            color: color.into(),
        };
        Position {
            rule: Word(position.rule()),
            width: position.size().width(),
            height: position.size().height(),
            stones: position.stones().iter().map(stone).collect(),
            to_move: position.to_move().into(),
        }
    }
}

impl Position {
    pub fn build(&self) -> Result<amoba::Position> {
        let mut position = amoba::Position::new(self.rule.0, Size::new(self.width, self.height)?);
        for stone in &self.stones {
            position.place(stone.at.0, stone.color.into())?;
        }
        position.set_to_move(self.to_move.into());
        Ok(position)
    }
}
