//! A training position as the network's inputs.

use std::array::from_fn;

use amoba::internal::net::windows::{self, Window};
use amoba::internal::net::{in_sight, lines, regions};
use amoba::internal::{Cell, CellSet, Pattern, Role, nearness, tempo};

use super::TrainingPosition;

pub struct Sample {
    /// The mover's first, as in all pairs here.
    pub roles: [Role; 2],
    pub tempo: u8,
    pub value: f32,
    /// Those in sight.
    pub cells: Vec<CellFeatures>,
    pub moves: Vec<Move>,
    pub chances: Vec<f32>,
    /// Those that hold a move.
    pub windows: Vec<WindowFeatures>,
}

pub struct CellFeatures {
    pub cell: Cell,
    pub region: u8,
    /// For each view: four rows of the line table, then two of the code table.
    pub rows: [[u16; 6]; 2],
}

pub struct WindowFeatures {
    pub window: Window,
    /// Where its empty cells are in [`Sample::cells`], and then [`TAKEN`].
    numbers: [u16; 4],
}

const TAKEN: u16 = u16::MAX;

impl WindowFeatures {
    #[inline(always)]
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        let numbers = self.numbers.into_iter();
        numbers.map_while(|number| (number != TAKEN).then_some(number.into()))
    }
}

pub struct Move {
    pub cell: Cell,
    pub nearness: [u8; 2],
}

impl Sample {
    pub fn new(position: &TrainingPosition) -> Sample {
        let (board, index) = (position.board, lines::Index::get());
        let sides = [board.to_move(), !board.to_move()];
        let rows = |cell, viewer| {
            let keys = board.keys(cell);
            let [a, b, c, d] = from_fn(|i| lines::STARTS[i] + index.row(keys[i], viewer));
            let [ours, theirs] = [viewer, !viewer].map(|color| board.pattern(cell, color).code());
            [a, b, c, d, ours, Pattern::CODES + theirs].map(|row| row as u16)
        };
        let seen = in_sight(board);
        let mut cells = Vec::with_capacity(seen.len());
        cells.extend(seen.iter().map(|cell| CellFeatures {
            cell,
            region: regions::of(cell.point(), board.size()) as u8,
            rows: sides.map(|viewer| rows(cell, viewer)),
        }));
        let near = nearness::features(board);
        let describe = |&cell: &Cell| Move {
            cell,
            nearness: near(cell).map(|feature| feature as u8),
        };
        Sample {
            roles: sides.map(|color| Role::of(board.rule(), color)),
            tempo: tempo::feature(board) as u8,
            value: position.value,
            windows: describe_windows(position, &cells),
            chances: position.chances.to_vec(),
            cells,
            moves: position.moves.iter().map(describe).collect(),
        }
    }
}

fn describe_windows(position: &TrainingPosition, cells: &[CellFeatures]) -> Vec<WindowFeatures> {
    let mut number_of = [TAKEN; Cell::COUNT];
    for (number, features) in cells.iter().enumerate() {
        number_of[features.cell.index()] = number as u16;
    }
    let (moves, mut all): (CellSet, _) = (position.moves.iter().copied().collect(), Vec::new());
    windows::for_each(position.board, &moves, |window| {
        // A window has a stone, so its last place is never needed.
        let (mut numbers, mut count) = ([TAKEN; 5], 0);
        for number in window.cells().map(|cell| number_of[cell.index()]) {
            numbers[count] = number;
            count += usize::from(number != TAKEN);
        }
        let [numbers @ .., _] = numbers;
        all.push(WindowFeatures { window, numbers });
    });
    all
}
