//! A training position as the network's inputs.

use std::array::from_fn;

use amoba::internal::net::{in_sight, lines, regions};
use amoba::internal::{Cell, Pattern, Role, nearness, tempo};

use super::TrainingPosition;

pub struct Sample {
    /// The mover's first, as in all pairs here.
    pub roles: [Role; 2],
    pub tempo: u8,
    pub value: f32,
    /// Those in sight.
    pub cells: Vec<CellFeatures>,
    pub moves: Vec<Move>,
}

pub struct CellFeatures {
    pub cell: Cell,
    pub region: u8,
    /// For each view: four rows of the line table, then two of the code table.
    pub rows: [[u16; 6]; 2],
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
            cells,
            moves: position.moves.iter().map(describe).collect(),
        }
    }
}
