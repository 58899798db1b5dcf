//! The board's nine regions, each of which has a pool of its own.

use crate::game::{Point, Size};

const PER_SIDE: usize = 3;
pub const COUNT: usize = PER_SIDE * PER_SIDE;

/// The region that holds a point's centre. No centre lies on a border, so the regions of a
/// mirrored board are the mirrored regions.
pub fn of(point: Point, size: Size) -> usize {
    let third = |at: u8, side: u8| (2 * usize::from(at) + 1) * PER_SIDE / (2 * usize::from(side));
    third(point.y, size.height()) * PER_SIDE + third(point.x, size.width())
}
