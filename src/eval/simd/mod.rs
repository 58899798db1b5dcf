//! The net's arithmetic on each kind of processor. Every path gives the same numbers.
//!
//! A kernel is written once, over [`Lanes`], and compiled for each path. The path is chosen at
//! run time, so a default build runs anywhere.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;

use std::str::FromStr;

use anyhow::{Error, Result, anyhow};
use bytemuck::{Pod, Zeroable};

/// The numbers in a block.
pub const WIDTH: usize = 32;

/// One cache line of weights or activations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; WIDTH]);

/// Operations on whole blocks. Holding a value of such a type proves that the processor has them.
pub trait Lanes: Copy {
    /// A block in registers.
    type Words: Pod;
    /// Half as many numbers, twice as wide.
    type Sums: Pod;

    fn wrapping_add(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn wrapping_sub(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn saturating_add(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// Divides by 16 and clamps to `0..=127`.
    fn clip(self, a: Self::Words) -> Self::Words;
    /// Two numbers, over and over.
    fn repeat(self, pair: [i16; 2]) -> Self::Words;
    /// Adds `a[2i] * b[2i] + a[2i + 1] * b[2i + 1]` to each sum `i`, wrapping.
    fn add_products(self, sums: Self::Sums, a: Self::Words, b: Self::Words) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;

    /// The sums less `shift` bits and plus their bias, clamped to `least..=i16::MAX`.
    #[inline(always)]
    fn narrow(self, sums: [Self::Sums; 2], shift: u32, bias: &Block, least: i16) -> Block {
        let (sums, mut outputs): ([i32; WIDTH], _) = (bytemuck::must_cast(sums), *bias);
        for (output, sum) in outputs.0.iter_mut().zip(sums) {
            let unclamped = (sum >> shift) + i32::from(*output);
            *output = unclamped.clamp(least.into(), i16::MAX.into()) as i16;
        }
        outputs
    }

    #[inline(always)]
    fn relu(self, a: Self::Words) -> Self::Words {
        let mut numbers: [i16; WIDTH] = bytemuck::must_cast(a);
        for number in &mut numbers {
            *number = (*number).max(0);
        }
        bytemuck::must_cast(numbers)
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Words {
        bytemuck::must_cast(*block)
    }

    #[inline(always)]
    fn store(self, words: Self::Words) -> Block {
        bytemuck::must_cast(words)
    }
}

/// Work for any path. `run`, and all that it calls, must be `#[inline(always)]`:
/// only inlined code is compiled with the path's instructions.
pub trait Kernel {
    type Output;
    fn run(self, lanes: impl Lanes) -> Self::Output;
}

/// A path that this processor can run. The default is its fastest.
#[derive(Clone, Copy, Debug)]
pub enum Simd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Simd {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        let paths = [
            Some(Simd::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Simd::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Simd::Avx512),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Simd::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Simd::Simd128),
        ];
        paths.into_iter().flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Simd::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Simd::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Simd::Simd128 => "simd128",
        }
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Simd::Portable => portable::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2(lanes) => lanes.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512(lanes) => lanes.run(kernel),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon(lanes) => kernel.run(lanes),
            #[cfg(target_feature = "simd128")]
            Simd::Simd128 => kernel.run(wasm::Simd128),
        }
    }
}

impl Default for Simd {
    fn default() -> Simd {
        Simd::available().last().unwrap_or(Simd::Portable)
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Simd> {
        let found = Simd::available().find(|simd| simd.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names: Vec<_> = Simd::available().map(Simd::name).collect();
            anyhow!("this processor has {}, not {name:?}", names.join(", "))
        })
    }
}
