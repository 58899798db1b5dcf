//! AVX2: a block is two registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Block, Kernel, Lanes};

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Avx2(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled<K: Kernel>(kernel: K, lanes: Avx2) -> K::Output {
            kernel.run(lanes)
        }
        // SAFETY: only `detect` makes a `self`, after it has found these features.
        unsafe { compiled(kernel, self) }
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
        ]
    };
}

type Words = [__m256i; 2];
type Sums = [__m256i; 2];

impl Lanes for Avx2 {
    type Words = Words;
    type Sums = Sums;

    #[inline(always)]
    fn wrapping_add(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { each!(|i| _mm256_add_epi16(a[i], b[i])) }
    }

    #[inline(always)]
    fn wrapping_sub(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { each!(|i| _mm256_sub_epi16(a[i], b[i])) }
    }

    #[inline(always)]
    fn saturating_add(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { each!(|i| _mm256_adds_epi16(a[i], b[i])) }
    }

    #[inline(always)]
    fn clip(self, a: Words) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let (least, most) = (_mm256_setzero_si256(), _mm256_set1_epi16(127));
            let floored = each!(|i| _mm256_max_epi16(_mm256_srai_epi16::<4>(a[i]), least));
            each!(|i| _mm256_min_epi16(floored[i], most))
        }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { [_mm256_set1_epi32(bytemuck::must_cast(pair)); 2] }
    }

    #[inline(always)]
    fn add_products(self, sums: Sums, a: Words, b: Words) -> Sums {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { each!(|i| _mm256_add_epi32(sums[i], _mm256_madd_epi16(a[i], b[i]))) }
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let eight = _mm256_add_epi32(sums[0], sums[1]);
            let four = _mm_add_epi32(
                _mm256_castsi256_si128(eight),
                _mm256_extracti128_si256::<1>(eight),
            );
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }

    /// The compiler would do this a number at a time.
    #[inline(always)]
    fn narrow(self, sums: [Sums; 2], shift: u32, bias: &Block, least: i16) -> Block {
        let bias: [[__m128i; 2]; 2] = bytemuck::must_cast(*bias);
        // SAFETY: `self` proves that the processor has these instructions.
        self.store(unsafe {
            let shift = _mm_cvtsi32_si128(shift as i32);
            each!(|i| {
                let [low, high] = each!(|j| _mm256_add_epi32(
                    _mm256_sra_epi32(sums[i][j], shift),
                    _mm256_cvtepi16_epi32(bias[i][j])
                ));
                // Packing interleaves the halves of its operands.
                let packed =
                    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));
                _mm256_max_epi16(packed, _mm256_set1_epi16(least))
            })
        })
    }
}
