//! Training positions as NumPy arrays: a folder for one rule and board, with a row for each position.

mod read;
mod write;

use serde::{Deserialize, Serialize};

pub use read::{Arrays, folders_at};
pub use write::Writer;

const VERSION: u32 = 1;
/// It is written last, so a folder that has it is whole.
const MANIFEST: &str = "arrays.json";
/// By row, y and x: 1 for a stone of the side to move, -1 for the other side's, and 0 for none.
const BOARDS: &str = "boards.npy";
/// By row: the last move and the one before it, each as `y * width + x`, or -1.
const LAST_MOVES: &str = "last_moves.npy";
/// By row: the expected result of the side to move, from 0 to 1.
const VALUES: &str = "values.npy";
/// By row, y and x: the chance that a move is the best. A row of zeros teaches no move.
const POLICIES: &str = "policies.npy";
const NO_MOVE: i16 = -1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    rule: String,
}
