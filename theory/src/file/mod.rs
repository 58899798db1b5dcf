//! The `.proof` file. `docs/proofs.md` gives its layout.

mod read;
mod write;

use crate::draft::Draft;
use crate::plan::Proof;

const MAGIC: &[u8] = b"AMOBA PROOF\n";
const VERSION: u8 = 1;
/// Also after unpacking.
pub const MAX_FILE_BYTES: usize = 1 << 30;

/// A plan is written as one number. Its remainder by this is its kind: a symmetry's number for an
/// earlier step, or else [`FOURS`].
const KINDS: u64 = 9;
const FOURS: u64 = 8;

/// What a file holds.
#[derive(Clone, Debug)]
pub enum Contents {
    Whole(Proof),
    Unfinished(Draft),
}
