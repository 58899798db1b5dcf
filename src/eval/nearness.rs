//! Where a move lies relative to the last two stones. Both models' policies weigh that.

use crate::game::{Board, Cell, DIRECTIONS};

const FARTHEST: usize = 5;
const OFFSETS: usize = (FARTHEST + 1) * (FARTHEST + 1);

/// The number of features.
pub const COUNT: usize = 2 * OFFSETS;

/// The feature for each offset from a stone. All that lie beyond [`FARTHEST`] share the last.
static BY_OFFSET: [u8; Cell::COUNT] = {
    let mut table = [OFFSETS as u8 - 1; Cell::COUNT];
    let (side, mut i) = (2 * FARTHEST + 1, 0);
    while i < side * side {
        let (x, y) = (
            (i % side) as i32 - FARTHEST as i32,
            (i / side) as i32 - FARTHEST as i32,
        );
        let (far, near) = if x.abs() > y.abs() { (x, y) } else { (y, x) };
        let offset = (x * DIRECTIONS[0] + y * DIRECTIONS[1]) as usize % Cell::COUNT;
        table[offset] = (far.abs() * (FARTHEST as i32 + 1) + near.abs()) as u8;
        i += 1;
    }
    table
};

/// For each move, its two features: one for the opponent's last stone and one for ours.
#[inline]
pub fn features(board: &Board) -> impl Fn(Cell) -> [usize; 2] + use<> {
    let (theirs, ours) = (board.last_move(0), board.last_move(1));
    move |cell| {
        let from =
            |stone: Cell| usize::from(BY_OFFSET[cell.shifted(-(stone.index() as i32)).index()]);
        [from(theirs), OFFSETS + from(ours)]
    }
}
