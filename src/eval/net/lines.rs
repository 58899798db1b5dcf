//! Which row of the network stands for a line of nine cells.
//!
//! A line and its mirror image share a row, and rows and columns share a table, as do the two
//! diagonals. So the network sees all eight symmetries of a position alike.

use std::sync::LazyLock;

use crate::game::{Board, Cell, Color, HALVES, LineKey, Spot};

const ROWS_PER_SLANT: usize = HALVES * (HALVES + 1) / 2;
pub const ROWS: usize = 2 * ROWS_PER_SLANT;

/// Each row's two sides, as `LineKey` numbers them with the viewer as black, and if it is diagonal.
pub fn all() -> impl Iterator<Item = ([usize; 2], bool)> {
    let pairs = || (0..HALVES).flat_map(|a| (0..=a).map(move |b| [a, b]));
    [false, true]
        .into_iter()
        .flat_map(move |is_diagonal| pairs().map(move |halves| (halves, is_diagonal)))
}

/// For each near key, its row as black sees it and as white does.
pub struct Index([[u16; 2]; LineKey::NEAR_COUNT]);

impl Index {
    pub fn get() -> &'static Index {
        static INDEX: LazyLock<Box<Index>> = LazyLock::new(Index::new);
        &INDEX
    }

    fn new() -> Box<Index> {
        let halves: Vec<_> = (0..HALVES).map(LineKey::half_spots).collect();
        let swapped: Vec<usize> = (halves.iter())
            .map(|spots| {
                spots.map(|spot| match spot {
                    Spot::Stone(color) => Spot::Stone(!color),
                    other => other,
                })
            })
            .filter_map(|spots| halves.iter().position(|&other| other == spots))
            .collect();
        let row = |a: usize, b: usize| (a.max(b) * (a.max(b) + 1) / 2 + a.min(b)) as u16;
        let mut index = Box::new(Index([[0; 2]; LineKey::NEAR_COUNT]));
        for (a, b) in (0..HALVES).flat_map(|a| (0..HALVES).map(move |b| (a, b))) {
            index.0[a * HALVES + b] = [row(a, b), row(swapped[a], swapped[b])];
        }
        index
    }

    /// The rows of a cell's four lines as one colour sees them.
    #[inline(always)]
    pub fn rows(&self, board: &Board, cell: Cell, viewer: Color) -> [usize; 4] {
        let [across, down, falling, rising] = board.keys(cell);
        let row = |key: LineKey| usize::from(self.0[key.near()][viewer as usize]);
        [
            row(across),
            row(down),
            ROWS_PER_SLANT + row(falling),
            ROWS_PER_SLANT + row(rising),
        ]
    }
}
