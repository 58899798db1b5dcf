//! WebAssembly's SIMD: a block is four registers.
//!
//! A module cannot ask what its host has, so this path is chosen when it is built, by
//! `-C target-feature=+simd128`.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::Lanes;

#[derive(Clone, Copy, Debug)]
pub struct Simd128;

type Registers = [v128; 4];

impl Lanes for Simd128 {
    type Words = Registers;
    type Sums = Registers;

    #[inline(always)]
    fn wrapping_add(self, a: Registers, b: Registers) -> Registers {
        from_fn(|i| i16x8_add(a[i], b[i]))
    }

    #[inline(always)]
    fn wrapping_sub(self, a: Registers, b: Registers) -> Registers {
        from_fn(|i| i16x8_sub(a[i], b[i]))
    }

    #[inline(always)]
    fn saturating_add(self, a: Registers, b: Registers) -> Registers {
        from_fn(|i| i16x8_add_sat(a[i], b[i]))
    }

    #[inline(always)]
    fn clip(self, a: Registers) -> Registers {
        let (least, most) = (i16x8_splat(0), i16x8_splat(127));
        from_fn(|i| i16x8_min(i16x8_max(i16x8_shr(a[i], 4), least), most))
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Registers {
        [i32x4_splat(bytemuck::must_cast(pair)); 4]
    }

    #[inline(always)]
    fn add_products(self, sums: Registers, a: Registers, b: Registers) -> Registers {
        from_fn(|i| i32x4_add(sums[i], i32x4_dot_i16x8(a[i], b[i])))
    }

    #[inline(always)]
    fn total(self, [a, b, c, d]: Registers) -> i32 {
        let sums: [i32; 4] = bytemuck::must_cast(i32x4_add(i32x4_add(a, b), i32x4_add(c, d)));
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}
