//! The rules of the game. Stones are counted one by one, with no tables and no rule taken from the
//! engine, so that one mistake cannot hide in both.

mod grid;
mod renju;
mod rule;
#[cfg(test)]
mod tests;

use amoba::{Color, Point};
use anyhow::{Result, bail};

pub use grid::mover_of;
use grid::{Cell, DIRECTIONS, Grid, Run, spot};
pub use renju::Foul;
pub use rule::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Five(Color),
    Foul(Foul),
    FullBoard,
}

impl Ending {
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Five(color) => Some(color),
            Self::Foul(_) => Some(Color::White),
            Self::FullBoard => None,
        }
    }
}

#[derive(Clone)]
pub struct Board {
    rule: Rule,
    grid: Grid,
    moves: Vec<Point>,
}

impl Board {
    pub fn new(rule: Rule, size: u8) -> Self {
        Self {
            rule,
            grid: Grid::new(size),
            moves: Vec::new(),
        }
    }

    /// The board after `moves`, which must be legal and leave the game open.
    pub fn after(rule: Rule, size: u8, moves: &[Point]) -> Result<Self> {
        let mut board = Self::new(rule, size);
        for &point in moves {
            if board.play(point)?.is_some() {
                bail!("{point} ends the game");
            }
        }
        Ok(board)
    }

    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    pub fn to_move(&self) -> Color {
        mover_of(self.moves.len())
    }

    /// Places the next stone, and tells whether that ends the game.
    pub fn play(&mut self, point: Point) -> Result<Option<Ending>> {
        let (at, color) = (spot(point), self.to_move());
        match self.grid.get(at) {
            Cell::Outside => bail!("{},{} is off the board", point.x, point.y),
            Cell::Stone(_) => bail!("{point} is taken"),
            Cell::Empty => {}
        }
        let can_foul = self.rule == Rule::Renju && color == Color::Black;
        let foul = if can_foul {
            renju::foul(&mut self.grid, at)
        } else {
            None
        };
        self.grid.set(at, Cell::Stone(color));
        self.moves.push(point);

        Ok(
            if DIRECTIONS
                .iter()
                .any(|&direction| self.wins(&self.grid.run(at, direction, color), color))
            {
                Some(Ending::Five(color))
            } else if let Some(foul) = foul {
                Some(Ending::Foul(foul))
            } else {
                (self.moves.len() == self.grid.area()).then_some(Ending::FullBoard)
            },
        )
    }

    fn wins(&self, run: &Run, color: Color) -> bool {
        let five = run.length == 5;
        let overline = run.length > 5;
        let enclosed = run
            .ends
            .iter()
            .all(|&end| self.grid.get(end) == Cell::Stone(!color));
        match self.rule {
            Rule::Freestyle => five || overline,
            Rule::Standard => five,
            Rule::Renju => five || (overline && color == Color::White),
            Rule::Caro => (five && !enclosed) || overline,
            Rule::CaroExact => five && !enclosed,
        }
    }
}
