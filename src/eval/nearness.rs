//! Where a move lies relative to the last two stones. Both models' policies weigh that.

use crate::game::{Board, Cell, DIRECTIONS};

const FARTHEST: usize = 5;
const OFFSETS: usize = (FARTHEST + 1) * (FARTHEST + 1);

/// The number of features.
pub const COUNT: usize = 2 * OFFSETS;

/// The feature for each offset from a stone, which stands in the middle of the table.
/// All that lie beyond [`FARTHEST`] share the last.
static BY_OFFSET: [u8; 2 * Cell::COUNT] = {
    let mut table = [OFFSETS as u8 - 1; 2 * Cell::COUNT];
    let (side, mut i) = (2 * FARTHEST + 1, 0);
    while i < side * side {
        let (x, y) = (
            (i % side) as i32 - FARTHEST as i32,
            (i / side) as i32 - FARTHEST as i32,
        );
        let (far, near) = if x.abs() > y.abs() { (x, y) } else { (y, x) };
        let place = Cell::COUNT as i32 + x * DIRECTIONS[0] + y * DIRECTIONS[1];
        table[place as usize] = (far.abs() * (FARTHEST as i32 + 1) + near.abs()) as u8;
        i += 1;
    }
    table
};

/// For each move, its two features: one for the opponent's last stone and one for ours.
#[inline]
pub fn features(board: &Board) -> impl Fn(Cell) -> [usize; 2] + use<> {
    let around = |age| &BY_OFFSET[Cell::COUNT - board.last_move(age).index()..][..Cell::COUNT];
    let (theirs, ours) = (around(0), around(1));
    move |cell| {
        let from = |stone: &[u8]| usize::from(stone[cell.index()]);
        [from(theirs), OFFSETS + from(ours)]
    }
}
