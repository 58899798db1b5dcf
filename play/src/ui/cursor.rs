//! Choosing a point by mouse, by arrow keys or by typing its name.

use amoba::{Point, Size};
use anyhow::Result;

use super::{Areas, Input};

/// A letter and two digits name any point. One more makes a slip an error, not another point.
const LONGEST_TYPED: usize = 4;

pub struct Cursor {
    size: Size,
    point: Point,
    typed: String,
}

impl Cursor {
    pub fn new(size: Size) -> Cursor {
        Cursor {
            size,
            point: size.center(),
            typed: String::new(),
        }
    }

    pub fn point(&self) -> Point {
        self.point
    }

    pub fn move_to(&mut self, point: Point) {
        self.point = point;
        self.typed.clear();
    }

    pub fn take_typed(&mut self) -> String {
        std::mem::take(&mut self.typed)
    }

    /// What to show while a move is being typed.
    pub fn prompt(&self) -> Option<String> {
        (!self.typed.is_empty()).then(|| format!("Move: {}_   Enter plays it.", self.typed))
    }

    /// Gives the point that this input chooses, if it chooses one.
    pub fn handle(&mut self, input: Input, areas: &Areas) -> Result<Option<Point>> {
        match input {
            Input::Enter | Input::Char(' ') => return self.confirm().map(Some),
            Input::Click(position) => {
                return Ok(areas.point_at(position).inspect(|&at| self.move_to(at)));
            }
            Input::Hover(position) if self.typed.is_empty() => {
                self.point = areas.point_at(position).unwrap_or(self.point);
            }
            Input::Left => self.step(-1, 0),
            Input::Right => self.step(1, 0),
            Input::Up => self.step(0, 1),
            Input::Down => self.step(0, -1),
            Input::Char(letter) if letter.is_ascii_alphabetic() => self.typed = letter.into(),
            Input::Char(digit @ '0'..='9') if self.typed.len() < LONGEST_TYPED => {
                self.typed.push(digit);
            }
            Input::Backspace => drop(self.typed.pop()),
            Input::Escape | Input::Command(_) => self.typed.clear(),
            _ => {}
        }
        self.point = self.typed_point().unwrap_or(self.point);
        Ok(None)
    }

    fn step(&mut self, dx: i8, dy: i8) {
        let x = self.point.x.saturating_add_signed(dx);
        let y = self.point.y.saturating_add_signed(dy);
        let (width, height) = (self.size.width(), self.size.height());
        self.move_to(Point::new(x.min(width - 1), y.min(height - 1)));
    }

    fn typed_point(&self) -> Result<Point> {
        let point = self.typed.parse()?;
        self.size.check(point)?;
        Ok(point)
    }

    fn confirm(&mut self) -> Result<Point> {
        let chosen = match self.typed.is_empty() {
            true => Ok(self.point),
            false => self.typed_point(),
        };
        self.typed.clear();
        chosen
    }
}
