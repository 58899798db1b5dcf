//! Places on the padded grid, and sets of them.

use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign};

use super::{Point, Size};
use crate::rng::mix;

/// The grid is 32x32, with a wall five cells thick so that no line needs a bounds check.
const STRIDE: usize = 32;
const PADDING: usize = 5;
const _: () = assert!(Size::MAX_SIDE as usize + 2 * PADDING <= STRIDE);

/// One step along a row, a column and each diagonal, in x and y.
pub(super) const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
/// The same steps on the grid.
pub const DIRECTIONS: [i32; 4] = [offset(0), offset(1), offset(2), offset(3)];

const fn offset(direction: usize) -> i32 {
    STEPS[direction].0 + STEPS[direction].1 * STRIDE as i32
}

/// A place on the padded grid.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    pub const COUNT: usize = STRIDE * STRIDE;
    /// A wall cell that stands for "no move".
    pub const NONE: Cell = Cell(0);

    #[inline]
    pub fn at(point: Point) -> Cell {
        Cell::from_index((usize::from(point.y) + PADDING) * STRIDE + usize::from(point.x) + PADDING)
    }

    #[inline]
    pub fn from_index(index: usize) -> Cell {
        Cell(index as u16)
    }

    /// The remainder never changes the value: it lets the compiler drop bounds checks.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Cell::COUNT
    }

    #[inline]
    pub fn point(self) -> Point {
        let unpadded = |value: usize| value.wrapping_sub(PADDING) as u8;
        Point::new(
            unpadded(self.index() % STRIDE),
            unpadded(self.index() / STRIDE),
        )
    }

    #[inline]
    pub fn shifted(self, offset: i32) -> Cell {
        Cell(self.0.wrapping_add(offset as u16))
    }

    /// The horizontal and vertical distances to another cell, the larger first.
    #[inline]
    pub fn distances(self, other: Cell) -> (usize, usize) {
        let across = (self.index() % STRIDE).abs_diff(other.index() % STRIDE);
        let down = (self.index() / STRIDE).abs_diff(other.index() / STRIDE);
        (across.max(down), across.min(down))
    }

    /// Whether two cells lie in line and near enough for one move to build on the other.
    #[inline]
    pub fn could_share_five(self, other: Cell) -> bool {
        let (far, near) = self.distances(other);
        far <= 4 && (near == 0 || near == far)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Cell::NONE {
            f.write_str("none")
        } else {
            write!(f, "{}", self.point())
        }
    }
}

/// A set of cells, two grid rows to a word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u64; Cell::COUNT / 64]);

impl CellSet {
    /// The whole grid, walls and all.
    pub const ALL: CellSet = CellSet([u64::MAX; Cell::COUNT / 64]);

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.set(cell, true);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.set(cell, false);
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, present: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64], cell.index() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    /// A bit for each cell of the 5x5 square around this one, row by row.
    #[inline]
    pub fn square_around(&self, cell: Cell) -> u64 {
        (-2..=2).fold(0, |bits, rows| {
            let first = cell.shifted(rows * STRIDE as i32 - 2).index();
            bits << 5 | self.0[first / 64] >> (first % 64) & 0b11111
        })
    }

    /// A hash that is quicker than it is strong.
    #[inline]
    pub fn digest(&self) -> u64 {
        const SALTS: [u64; Cell::COUNT / 64] = {
            let (mut salts, mut place) = ([0; Cell::COUNT / 64], 0);
            while place < salts.len() {
                salts[place] = mix(place as u64 + 1);
                place += 1;
            }
            salts
        };
        (self.0.iter().zip(&SALTS)).fold(0, |sum: u64, (word, salt)| {
            let word = word ^ salt;
            sum.wrapping_add((word >> 32) * (word & 0xffff_ffff))
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn without(mut self, other: &CellSet) -> CellSet {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(word, other)| *word &= !other);
        self
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        // Knowing the occupied words up front saves a mispredicted branch on each empty one.
        let mut words =
            (0..self.0.len()).fold(0u32, |words, i| words | u32::from(self.0[i] != 0) << i);
        let (mut bits, mut base) = (0u64, 0);
        std::iter::from_fn(move || {
            if bits == 0 {
                let word = words.trailing_zeros() as usize;
                (bits, base) = (*self.0.get(word)?, word * 64);
                words &= words - 1;
            }
            let cell = Cell::from_index(base + bits.trailing_zeros() as usize);
            bits &= bits - 1;
            Some(cell)
        })
    }

    /// The cells within two steps of a member, or within four along a line.
    pub fn surroundings(&self) -> CellSet {
        self.spread_rows(|apart| {
            let knights = sideways(apart[1], 2) | sideways(apart[2], 1);
            along_lines(apart) | knights
        })
    }

    /// The cells within two steps of a member.
    pub fn vicinity(&self) -> CellSet {
        self.spread_rows(|apart| {
            let rows = apart[0] | apart[1] | apart[2];
            rows | sideways(rows, 1) | sideways(rows, 2)
        })
    }

    /// The cells within one step of a member.
    #[inline(always)]
    pub fn neighbourhood(&self) -> CellSet {
        self.spread_rows(|apart| apart[0] | apart[1] | sideways(apart[0] | apart[1], 1))
    }

    /// The cells within four steps of a member along a line.
    pub fn rays(&self) -> CellSet {
        self.spread_rows(along_lines)
    }

    /// The cells from which five in a row along `direction` hold at least 1, 2, … `N` members.
    #[inline(always)]
    pub fn in_windows<const N: usize>(&self, direction: usize) -> [CellSet; N] {
        let (across, down) = (STEPS[direction].0, STEPS[direction].1 as usize);
        let rows: [u32; STRIDE] = bytemuck::must_cast(self.0);
        let mut at_least = [[0u32; STRIDE]; N];
        // Three whole vectors of rows cover every board.
        for y in PADDING - 1..STRIDE - PADDING + 1 {
            let mut counts = [0; N];
            for i in 0..5 {
                let members = rows[y + i * down] << 4 >> (4 + i as i32 * across);
                for n in (1..N).rev() {
                    counts[n] |= counts[n - 1] & members;
                }
                counts[0] |= members;
            }
            (0..N).for_each(|n| at_least[n][y] = counts[n]);
        }
        at_least.map(|rows| CellSet(bytemuck::must_cast(rows)))
    }

    /// Makes each row of a new set from the members that are so many rows apart from it.
    #[inline(always)]
    fn spread_rows(&self, row: impl Fn([u32; 5]) -> u32) -> CellSet {
        let rows: [u32; STRIDE] = std::array::from_fn(|y| (self.0[y / 2] >> (y % 2 * 32)) as u32);
        let mut near = [0u32; STRIDE];
        for y in PADDING..STRIDE - PADDING {
            near[y] = row(std::array::from_fn(|by| rows[y - by] | rows[y + by]));
        }
        CellSet(std::array::from_fn(|i| {
            u64::from(near[2 * i]) | u64::from(near[2 * i + 1]) << 32
        }))
    }
}

#[inline(always)]
fn sideways(row: u32, by: usize) -> u32 {
    row << by | row >> by
}

#[inline(always)]
fn along_lines(apart: [u32; 5]) -> u32 {
    (1..5).fold(apart[0], |near, by| {
        near | apart[by] | sideways(apart[0] | apart[by], by)
    })
}

impl BitAndAssign<&CellSet> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &CellSet) {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(word, other)| *word &= other);
    }
}

impl BitOrAssign<&CellSet> for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: &CellSet) {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(word, other)| *word |= other);
    }
}

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        set.extend(cells);
        set
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn a_square_has_a_bit_of_its_own_for_each_cell_within_two_steps() {
        let cells: Vec<Cell> = Size::square(22).unwrap().points().map(Cell::at).collect();
        for &centre in cells.iter().step_by(7) {
            let mut seen = 0;
            for &cell in &cells {
                let bits = CellSet::from_iter([cell]).square_around(centre);
                assert_eq!(bits.count_ones(), u32::from(cell.distances(centre).0 <= 2));
                assert_eq!(seen & bits, 0);
                seen |= bits;
            }
        }
    }

    #[test]
    fn a_set_spreads_to_the_cells_at_the_stated_distances() {
        let cells: Vec<Cell> = Size::square(22).unwrap().points().map(Cell::at).collect();
        for &centre in cells.iter().step_by(7) {
            let set = CellSet::from_iter([centre]);
            let spread = [
                set.neighbourhood(),
                set.vicinity(),
                set.rays(),
                set.surroundings(),
            ];
            for &cell in &cells {
                let (steps, is_in_line) = (cell.distances(centre).0, cell.could_share_five(centre));
                assert_eq!(
                    spread.map(|set| set.contains(cell)),
                    [steps <= 1, steps <= 2, is_in_line, steps <= 2 || is_in_line],
                    "{cell:?} from {centre:?}"
                );
            }
        }
    }
}
