//! A fully connected layer of one block.

use bytemuck::Zeroable;

use crate::eval::simd::{Block, Lanes, WIDTH};

/// Its outputs while its inputs are being added up.
#[derive(Clone, Copy)]
pub struct Dense<L: Lanes>(L, [L::Sums; 2]);

impl<L: Lanes> Dense<L> {
    #[inline(always)]
    pub fn new(lanes: L) -> Dense<L> {
        Dense(lanes, [L::Sums::zeroed(); 2])
    }

    #[inline(always)]
    pub fn feed(self, inputs: &Block, matrix: &[Block]) -> Dense<L> {
        let Dense(lanes, [mut low, mut high]) = self;
        let rows = matrix[..WIDTH].as_chunks::<2>().0;
        for (&pair, [to_low, to_high]) in inputs.0.as_chunks().0.iter().zip(rows) {
            let pair = lanes.repeat(pair);
            low = lanes.add_products(low, pair, lanes.load(to_low));
            high = lanes.add_products(high, pair, lanes.load(to_high));
        }
        Dense(lanes, [low, high])
    }

    /// As [`Dense::feed`], for the first half of the outputs only.
    #[inline(always)]
    pub fn feed_half(self, inputs: &Block, matrix: &[Block]) -> Dense<L> {
        let Dense(lanes, [mut low, high]) = self;
        let rows = matrix[..WIDTH].as_chunks::<2>().0;
        for (&pair, [to_low, _]) in inputs.0.as_chunks().0.iter().zip(rows) {
            low = lanes.add_products(low, lanes.repeat(pair), lanes.load(to_low));
        }
        Dense(lanes, [low, high])
    }

    /// The outputs less `shift` bits and plus their bias, none below `least`.
    #[inline(always)]
    pub fn finish(self, shift: u32, bias: &Block, least: i16) -> Block {
        self.0.narrow(self.1, shift, bias, least)
    }
}
