//! NEON: a block is four registers.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::Lanes;

#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

/// The expression for each of a block's registers.
macro_rules! each {
    (|$i:ident| $register:expr) => {
        [
            {
                let $i = 0;
                $register
            },
            {
                let $i = 1;
                $register
            },
            {
                let $i = 2;
                $register
            },
            {
                let $i = 3;
                $register
            },
        ]
    };
}

type Words = [int16x8_t; 4];
type Sums = [int32x4_t; 4];

impl Lanes for Neon {
    type Words = Words;
    type Sums = Sums;

    #[inline(always)]
    fn wrapping_add(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { each!(|i| vaddq_s16(a[i], b[i])) }
    }

    #[inline(always)]
    fn wrapping_sub(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { each!(|i| vsubq_s16(a[i], b[i])) }
    }

    #[inline(always)]
    fn saturating_add(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { each!(|i| vqaddq_s16(a[i], b[i])) }
    }

    #[inline(always)]
    fn clip(self, a: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let (least, most) = (vdupq_n_s16(0), vdupq_n_s16(127));
            each!(|i| vminq_s16(vmaxq_s16(vshrq_n_s16::<4>(a[i]), least), most))
        }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { [vreinterpretq_s16_s32(vdupq_n_s32(bytemuck::must_cast(pair))); 4] }
    }

    #[inline(always)]
    fn add_products(self, sums: Sums, a: Words, b: Words) -> Sums {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let low = each!(|i| vmull_s16(vget_low_s16(a[i]), vget_low_s16(b[i])));
            let high = each!(|i| vmull_high_s16(a[i], b[i]));
            each!(|i| vaddq_s32(sums[i], vpaddq_s32(low[i], high[i])))
        }
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            vaddvq_s32(vaddq_s32(
                vaddq_s32(sums[0], sums[1]),
                vaddq_s32(sums[2], sums[3]),
            ))
        }
    }
}
