//! AVX-512: a block is one register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Kernel, Lanes};

#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        (is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Avx512(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,popcnt")]
        fn compiled<K: Kernel>(kernel: K, lanes: Avx512) -> K::Output {
            kernel.run(lanes)
        }
        // SAFETY: only `detect` makes a `self`, after it has found these features.
        unsafe { compiled(kernel, self) }
    }
}

type Words = __m512i;
type Sums = __m512i;

impl Lanes for Avx512 {
    type Words = Words;
    type Sums = Sums;

    #[inline(always)]
    fn wrapping_add(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn wrapping_sub(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn saturating_add(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_adds_epi16(a, b) }
    }

    #[inline(always)]
    fn clip(self, a: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let floored = _mm512_max_epi16(_mm512_srai_epi16::<4>(a), _mm512_setzero_si512());
            _mm512_min_epi16(floored, _mm512_set1_epi16(127))
        }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_set1_epi32(bytemuck::must_cast(pair)) }
    }

    #[inline(always)]
    fn add_products(self, sums: Sums, a: Words, b: Words) -> Sums {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_reduce_add_epi32(sums) }
    }
}
