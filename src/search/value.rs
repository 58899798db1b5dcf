//! The units that the search counts in.

/// One ply of depth. Depth is fixed point, so that reductions can be fractions of a ply.
pub const PLY: i32 = 32;
/// The deepest iteration.
pub const MAX_DEPTH: i32 = 100;
/// The farthest from the root that the main search goes.
pub const MAX_PLY: usize = 160;

/// The mate score: winning now. A win in n plies from the root is worth n less.
pub const WIN: i32 = 30_000;
pub const INFINITY: i32 = WIN + 1;
const SLOWEST_WIN: i32 = WIN - 2_000;

pub fn win_in(plies: usize) -> i32 {
    WIN - plies as i32
}

pub fn loss_in(plies: usize) -> i32 {
    -win_in(plies)
}

pub fn is_win(value: i32) -> bool {
    value >= SLOWEST_WIN
}

pub fn is_loss(value: i32) -> bool {
    value <= -SLOWEST_WIN
}

/// Whether this is a mate score.
pub fn is_proven(value: i32) -> bool {
    value.abs() >= SLOWEST_WIN
}

/// The base-2 logarithm in 256ths, straight between powers of two.
/// Integers keep the search the same on every platform.
pub fn log2(number: u32) -> i32 {
    let whole = number.max(1).ilog2();
    ((whole << 8) + (((u64::from(number) << 8) >> whole) as u32 & 255)) as i32
}

/// The inverse of [`log2`], in 256ths, for exponents within eight doublings of zero.
pub fn exp2(exponent: i32) -> i32 {
    (256 + (exponent & 255)) << ((exponent >> 8) + 8).clamp(0, 16) >> 8
}

/// History gravity: an entry shrinks in proportion to each bonus, and so stays within `±max`.
#[inline]
pub fn apply_gravity(entry: &mut i16, bonus: i32, max: i32) {
    let bonus = bonus.clamp(-max, max);
    *entry += (bonus - i32::from(*entry) * bonus.abs() / max) as i16;
}
