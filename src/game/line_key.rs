//! Numbers for what a cell sees along one line.
//!
//! The four nearest cells on each side are digits in base 3, so placing a stone is one addition.

use super::Color;

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Empty,
    Stone(Color),
    /// The edge, or a dead cell. It hides whatever lies behind it.
    Wall,
}

/// The number of different sides: up to four cells of three kinds, then a wall.
pub const HALVES: usize = 1 + 3 + 9 + 27 + 81;
/// The number of the empty side, by how many cells precede the wall.
const EMPTY_HALF: [u32; 5] = [0, 1, 4, 13, 40];
const FAR_SHIFT: u32 = 14;

/// The five cells on each side of a cell. The low bits number the four nearest on both sides;
/// the high bits number the two fifth cells, where a wall is as good as an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineKey(u32);

impl LineKey {
    pub(super) const COUNT: usize = 16 << FAR_SHIFT;
    /// A bound on [`LineKey::near`].
    pub const NEAR_COUNT: usize = 1 << FAR_SHIFT;

    /// An empty line with this many cells before the wall on each side.
    pub(super) fn empty(behind: usize, ahead: usize) -> LineKey {
        LineKey::from_halves(
            EMPTY_HALF[behind.min(4)] as usize,
            EMPTY_HALF[ahead.min(4)] as usize,
        )
    }

    pub(super) fn from_halves(behind: usize, ahead: usize) -> LineKey {
        LineKey((behind * HALVES + ahead) as u32)
    }

    /// What a stone `steps` cells ahead (or behind, if negative) adds to a key.
    #[inline]
    pub(super) const fn stone(steps: i32, color: Color) -> u32 {
        const HALF: u32 = HALVES as u32;
        const WEIGHTS: [u32; 11] = [
            3 << FAR_SHIFT,
            27 * HALF,
            9 * HALF,
            3 * HALF,
            HALF,
            0,
            1,
            3,
            9,
            27,
            1 << FAR_SHIFT,
        ];
        WEIGHTS[(steps + 5) as usize] * (color as u32 + 1)
    }

    #[inline]
    pub(super) fn plus(self, stone: u32) -> LineKey {
        LineKey(self.0.wrapping_add(stone))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize % LineKey::COUNT
    }

    /// `behind * HALVES + ahead`, for the four nearest cells on each side.
    #[inline]
    pub fn near(self) -> usize {
        self.0 as usize % LineKey::NEAR_COUNT
    }

    /// The four cells of a numbered side, nearest first.
    pub fn half_spots(half: usize) -> [Spot; 4] {
        let length = EMPTY_HALF
            .iter()
            .rposition(|&empty| empty as usize <= half)
            .unwrap_or(0);
        let digits = half - EMPTY_HALF[length] as usize;
        std::array::from_fn(|i| match digits / 3usize.pow(i as u32) % 3 {
            _ if i >= length => Spot::Wall,
            0 => Spot::Empty,
            1 => Spot::Stone(Color::Black),
            _ => Spot::Stone(Color::White),
        })
    }
}
