//! Sum pooling.

use amoba::internal::net::regions;

use crate::learn::features::Sample;
use crate::learn::graph::{Gradient, Layer, Node, Pass};
use crate::learn::row::Row;

pub struct Pool {
    input: Node,
    is_regional: bool,
    scale: f32,
}

impl Pool {
    /// The sum of all items. The engine reads it with `extra_bits` more bits after the point
    /// than they have, which scales it down.
    pub fn whole(input: Node, extra_bits: u32) -> Pool {
        Pool {
            input,
            is_regional: false,
            scale: 1.0 / (1 << extra_bits) as f32,
        }
    }

    /// The same for the cells of each region.
    pub fn regional(cells: Node, extra_bits: u32) -> Pool {
        Pool {
            is_regional: true,
            ..Pool::whole(cells, extra_bits)
        }
    }

    /// The first row of the pool that an item goes to.
    fn first_row(&self, sample: &Sample, item: usize) -> usize {
        match self.is_regional {
            true => usize::from(sample.cells[item].region) * self.width(),
            false => 0,
        }
    }
}

impl Layer for Pool {
    fn width(&self) -> usize {
        self.input.width
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        let pools = if self.is_regional { regions::COUNT } else { 1 };
        output.resize(pools * self.width(), Row::ZERO);
        for (item, rows) in pass.outputs[self.input].chunks(self.width()).enumerate() {
            let pool = &mut output[self.first_row(pass.sample, item)..];
            for (sum, &row) in pool.iter_mut().zip(rows) {
                *sum += row * self.scale;
            }
        }
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        for (item, sums) in (gradient.outputs[self.input].chunks_mut(self.width())).enumerate() {
            let pool = &slopes[self.first_row(pass.sample, item)..];
            for (sum, &slope) in sums.iter_mut().zip(pool) {
                *sum += slope * self.scale;
            }
        }
    }
}
