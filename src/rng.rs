//! A small seeded random generator (SplitMix64), the same on every platform.

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles a number so that every bit of the result depends on every bit of it.
#[inline]
pub const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(GOLDEN_RATIO);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng(mix(seed))
    }

    /// SplitMix64's published sequence for this seed, which `new` scrambles first.
    pub fn unscrambled(seed: u64) -> Rng {
        Rng(seed.wrapping_sub(GOLDEN_RATIO))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        shuffle_by(items, |bound| self.below(bound));
    }
}

/// Fisher–Yates, with numbers from `below`.
pub fn shuffle_by<T>(items: &mut [T], mut below: impl FnMut(usize) -> usize) {
    (1..items.len())
        .rev()
        .for_each(|i| items.swap(i, below(i + 1)));
}
