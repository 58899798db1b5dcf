//! A block of the network in floating point, with arithmetic that the compiler vectorises.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul};

use amoba::internal::WIDTH;
use bytemuck::{Pod, Zeroable};

/// It starts on a cache line, so that no load straddles two.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Row {
        Row(from_fn(|i| change(self.0[i])))
    }

    #[inline(always)]
    pub fn zip(self, other: Row, combine: impl Fn(f32, f32) -> f32) -> Row {
        Row(from_fn(|i| combine(self.0[i], other.0[i])))
    }

    /// Adds up in halves, an order that can be vectorised.
    #[inline(always)]
    pub fn total(self) -> f32 {
        let sixteen: [f32; 16] = from_fn(|i| self.0[i] + self.0[i + 16]);
        let eight: [f32; 8] = from_fn(|i| sixteen[i] + sixteen[i + 8]);
        let four: [f32; 4] = from_fn(|i| eight[i] + eight[i + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }

    /// The slopes that pass back through a clamp from zero to `ceiling`, whose outputs these are.
    #[inline(always)]
    pub fn unclamped_slopes(self, slopes: Row, ceiling: f32) -> Row {
        self.zip(slopes, |output, slope| {
            let is_unclamped = (output > 0.0) & (output < ceiling);
            if is_unclamped { slope } else { 0.0 }
        })
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Row) {
        *self = self.zip(other, Add::add);
    }
}

impl Mul for Row {
    type Output = Row;

    #[inline(always)]
    fn mul(self, other: Row) -> Row {
        self.zip(other, Mul::mul)
    }
}

impl Mul<f32> for Row {
    type Output = Row;

    #[inline(always)]
    fn mul(self, factor: f32) -> Row {
        self.map(|number| number * factor)
    }
}

/// Enough rows to hold these numbers.
pub fn rows_of(numbers: &[f32]) -> Vec<Row> {
    bytemuck::pod_collect_to_vec(numbers)
}

#[inline(always)]
pub fn flat(rows: &[Row]) -> &[f32] {
    bytemuck::cast_slice(rows)
}

#[inline(always)]
pub fn flat_mut(rows: &mut [Row]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    (sums.iter_mut().zip(terms)).for_each(|(sum, term)| *sum += term);
}
