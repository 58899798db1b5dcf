//! Which row of the network stands for a line of nine cells.
//!
//! A line and its mirror image share a row, and rows and columns share a table, as do the two
//! diagonals. So the network sees all eight symmetries of a position alike.

use std::sync::LazyLock;

use crate::game::{Color, HALVES, LineKey, Spot};

const ROWS_PER_SLANT: usize = HALVES * (HALVES + 1) / 2;
pub const ROWS: usize = 2 * ROWS_PER_SLANT;

/// Each row's two sides, as `LineKey` numbers them with the viewer as black, and if it is diagonal.
pub fn all() -> impl Iterator<Item = ([usize; 2], bool)> {
    let pairs = || (0..HALVES).flat_map(|a| (0..=a).map(move |b| [a, b]));
    [false, true]
        .into_iter()
        .flat_map(move |is_diagonal| pairs().map(move |halves| (halves, is_diagonal)))
}

/// A row's number within its slant is masked to this bound, which saves a check on each lookup.
pub const ROW_BOUND: usize = ROWS_PER_SLANT.next_power_of_two();
/// Where each direction's rows start.
pub const STARTS: [usize; 4] = [0, 0, ROWS_PER_SLANT, ROWS_PER_SLANT];
/// Where an entry of the index keeps each view. Black's is thus an offset in bytes as it stands.
const VIEW_SHIFTS: [u32; 2] = [6, 6 + ROW_BOUND.ilog2()];

/// For each near key, its row as black sees it and as white does.
pub struct Index([u32; LineKey::NEAR_COUNT]);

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
        let row = |a: usize, b: usize| (a.max(b) * (a.max(b) + 1) / 2 + a.min(b)) as u32;
        let mut index = Box::new(Index([0; LineKey::NEAR_COUNT]));
        for (a, b) in (0..HALVES).flat_map(|a| (0..HALVES).map(move |b| (a, b))) {
            index.0[a * HALVES + b] =
                row(a, b) << VIEW_SHIFTS[0] | row(swapped[a], swapped[b]) << VIEW_SHIFTS[1];
        }
        index
    }

    /// A line's row as one colour sees it, counted from its direction's start.
    #[inline(always)]
    pub fn row(&self, key: LineKey, viewer: Color) -> usize {
        (self.0[key.near()] >> VIEW_SHIFTS[viewer as usize]) as usize % ROW_BOUND
    }
}
