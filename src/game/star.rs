//! The cells that a stone touches: those within five steps along its four lines.

use std::ops::{Index, IndexMut};

use super::{Cell, DIRECTIONS};

/// The offset of each place on a star: the centre, then eight more for each step outwards.
pub const STAR: [i32; 41] = {
    let mut star = [0; 41];
    let mut place = 1;
    while place < star.len() {
        let (direction, steps) = ray(place);
        star[place] = DIRECTIONS[direction] * steps;
        place += 1;
    }
    star
};

/// The places within four steps of the centre.
pub const INNER_STAR: usize = 1 + 8 * 4;

/// The largest offset.
const RADIUS: usize = 5 * DIRECTIONS[2] as usize;

/// The direction and the signed distance of a place other than the centre.
pub(super) const fn ray(place: usize) -> (usize, i32) {
    let distance = place.div_ceil(8) as i32;
    let is_ahead = (place - 1) % 8 < 4;
    ((place - 1) % 4, if is_ahead { distance } else { -distance })
}

/// Visits the eight places that lie so many steps from the centre. The compiler leaves a loop
/// rolled, and then cannot fold the offsets into the instructions.
#[inline(always)]
fn for_ring(steps: usize, visit: &mut impl FnMut(usize)) {
    macro_rules! visit {
        ($($back:literal)*) => { $(visit(8 * steps - $back);)* };
    }
    visit!(7 6 5 4 3 2 1 0);
}

/// Visits the places within `reach` steps, which is 4 or 5, except the centre.
#[inline(always)]
pub fn for_star(reach: i32, mut visit: impl FnMut(usize)) {
    for_ring(1, &mut visit);
    for_ring(2, &mut visit);
    for_ring(3, &mut visit);
    for_ring(4, &mut visit);
    if reach > 4 {
        for_ring(5, &mut visit);
    }
}

/// A table of cells, indexed by place on one star. Its bounds are checked once for all places.
pub struct Star<'a, T>(&'a mut [T; 2 * RADIUS + 1]);

impl<'a, T> Star<'a, T> {
    #[inline(always)]
    pub fn new(table: &'a mut [T; Cell::COUNT], centre: Cell) -> Star<'a, T> {
        let window = table[centre.index() - RADIUS..].first_chunk_mut();
        Star(window.expect("the wall is as thick as a star's ray"))
    }
}

impl<T> Index<usize> for Star<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, place: usize) -> &T {
        &self.0[RADIUS.wrapping_add(STAR[place] as usize)]
    }
}

impl<T> IndexMut<usize> for Star<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, place: usize) -> &mut T {
        &mut self.0[RADIUS.wrapping_add(STAR[place] as usize)]
    }
}
