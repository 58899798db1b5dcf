//! Plain Rust, for any processor. It defines what the other paths must compute.

use super::{Kernel, Lanes, WIDTH};

#[derive(Clone, Copy)]
struct Portable;

type Words = [i16; WIDTH];
type Sums = [i32; WIDTH / 2];

/// Kept out of line, so that it does not weigh on the callers of the other paths.
#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Portable)
}

#[inline(always)]
fn combine(mut a: Words, b: Words, operation: impl Fn(i16, i16) -> i16) -> Words {
    for (a, b) in a.iter_mut().zip(&b) {
        *a = operation(*a, *b);
    }
    a
}

impl Lanes for Portable {
    type Words = Words;
    type Sums = Sums;

    #[inline(always)]
    fn wrapping_add(self, a: Words, b: Words) -> Words {
        combine(a, b, i16::wrapping_add)
    }

    #[inline(always)]
    fn wrapping_sub(self, a: Words, b: Words) -> Words {
        combine(a, b, i16::wrapping_sub)
    }

    #[inline(always)]
    fn saturating_add(self, a: Words, b: Words) -> Words {
        combine(a, b, i16::saturating_add)
    }

    #[inline(always)]
    fn clip(self, a: Words) -> Words {
        combine(a, a, |word, _| (word >> 4).clamp(0, 127))
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        bytemuck::must_cast([pair; WIDTH / 2])
    }

    #[inline(always)]
    fn add_products(self, mut sums: Sums, a: Words, b: Words) -> Sums {
        let product = |i: usize| i32::from(a[i]) * i32::from(b[i]);
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = sum.wrapping_add(product(2 * i).wrapping_add(product(2 * i + 1)));
        }
        sums
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}
