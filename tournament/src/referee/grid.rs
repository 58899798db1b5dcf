//! Stones on a square, and the runs they form.

use amoba::{Color, Point};

/// Who places the stone with this index, counted from 0.
pub fn mover_of(index: usize) -> Color {
    Color::BOTH[index % 2]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Stone(Color),
    Outside,
}

/// Coordinates that may lie off the board.
pub type Spot = (i32, i32);
pub type Direction = (i32, i32);

pub const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

pub fn spot(point: Point) -> Spot {
    (point.x.into(), point.y.into())
}

pub fn step((x, y): Spot, (dx, dy): Direction, count: i32) -> Spot {
    (x + dx * count, y + dy * count)
}

/// An unbroken row of one colour.
pub struct Run {
    pub length: i32,
    /// The two spots just beyond it.
    pub ends: [Spot; 2],
}

#[derive(Clone)]
pub struct Grid {
    size: i32,
    cells: Vec<Cell>,
}

impl Grid {
    pub fn new(size: u8) -> Self {
        Self {
            size: size.into(),
            cells: vec![Cell::Empty; usize::from(size).pow(2)],
        }
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn get(&self, (x, y): Spot) -> Cell {
        let inside = (0..self.size).contains(&x) && (0..self.size).contains(&y);
        if inside {
            self.cells[(y * self.size + x) as usize]
        } else {
            Cell::Outside
        }
    }

    pub fn set(&mut self, (x, y): Spot, cell: Cell) {
        self.cells[(y * self.size + x) as usize] = cell;
    }

    /// Answers `question` as if the empty spot `at` held a stone.
    pub fn supposing<T>(
        &mut self,
        at: Spot,
        color: Color,
        question: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.set(at, Cell::Stone(color));
        let answer = question(self);
        self.set(at, Cell::Empty);
        answer
    }

    /// The run through `at`, which counts as a stone of `color` whatever it holds.
    pub fn run(&self, at: Spot, direction: Direction, color: Color) -> Run {
        let reach = |sign: i32| {
            (1..)
                .take_while(|count| {
                    self.get(step(at, direction, sign * count)) == Cell::Stone(color)
                })
                .count() as i32
        };
        let (back, forth) = (reach(-1), reach(1));
        Run {
            length: back + 1 + forth,
            ends: [
                step(at, direction, -back - 1),
                step(at, direction, forth + 1),
            ],
        }
    }
}
