//! A set of points.

use std::ops::BitOrAssign;

use amoba::{Point, Size};

const SIDE: usize = Size::MAX_SIDE as usize;
pub const PLACES: usize = SIDE * SIDE;
const WORDS: usize = PLACES.div_ceil(64);

pub fn place_of(point: Point) -> usize {
    usize::from(point.y) * SIDE + usize::from(point.x)
}

/// The bits that are set, lowest first.
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points([u64; WORDS]);

impl Points {
    pub fn contains(&self, point: Point) -> bool {
        self.0[place_of(point) / 64] >> (place_of(point) % 64) & 1 == 1
    }

    pub fn with(mut self, point: Point) -> Points {
        self.0[place_of(point) / 64] |= 1 << (place_of(point) % 64);
        self
    }

    pub fn without(self, other: Points) -> Points {
        Points(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = Point> {
        let places =
            (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| word * 64 + bit));
        places.map(|place| Point::new((place % SIDE) as u8, (place / SIDE) as u8))
    }
}

impl BitOrAssign for Points {
    fn bitor_assign(&mut self, other: Points) {
        (0..WORDS).for_each(|word| self.0[word] |= other.0[word]);
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Points {
        points.into_iter().fold(Points::default(), Points::with)
    }
}
