//! Fully connected layers, and their activation.

use amoba::internal::WIDTH;
use amoba::internal::net::architecture::LAYER_BITS;

use crate::learn::graph::{Gradient, Layer, Node, Pass};
use crate::learn::row::{Row, flat, flat_mut};
use crate::learn::table::Table;

/// For each item of `input`: `onto` plus the item times a matrix.
pub struct Dense {
    input: Node,
    /// A bias, or another dense layer. It has one item.
    onto: Node,
    /// For each row of output, a square matrix for each row of input.
    table: Table,
}

impl Dense {
    pub fn new(input: Node, onto: Node, table: Table) -> Dense {
        assert_eq!(table.blocks, input.width * onto.width * WIDTH);
        Dense { input, onto, table }
    }

    /// For the last layer of a side branch, which then adds no noise until it has learned something.
    pub fn starting_at_zero(mut self) -> Dense {
        self.table.family.spread = 0.0;
        self
    }
}

impl Layer for Dense {
    fn width(&self) -> usize {
        self.onto.width
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        let weights = &pass.weights[self.table.of(pass.sample)];
        for inputs in flat(&pass.outputs[self.input]).chunks(self.input.width * WIDTH) {
            for (&bias, matrix) in
                (pass.outputs[self.onto].iter()).zip(weights.chunks(inputs.len()))
            {
                let mut sum = bias;
                for (&input, &row) in inputs.iter().zip(matrix) {
                    sum += row * input;
                }
                output.push(sum);
            }
        }
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        let (first, size) = (self.table.of(pass.sample).start, self.input.width * WIDTH);
        for (i, &slope) in slopes.iter().enumerate() {
            let (item, row) = (i / self.width(), i % self.width());
            gradient.outputs[self.onto][row] += slope;
            let inputs = &flat(&pass.outputs[self.input])[item * size..][..size];
            let input_slopes = &mut flat_mut(&mut gradient.outputs[self.input])[item * size..];
            let matrix = first + row * size;
            for (&input, sum) in inputs.iter().zip(&mut gradient.weights[matrix..]) {
                *sum += slope * input;
            }
            for (sum, &weights) in input_slopes[..size].iter_mut().zip(&pass.weights[matrix..]) {
                *sum += (weights * slope).total();
            }
        }
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }
}

/// Clamps as the engine does: at zero, and where 16 bits end.
pub struct Relu(pub Node);

const CEILING: f32 = i16::MAX as f32 / (1 << LAYER_BITS) as f32;

impl Layer for Relu {
    fn width(&self) -> usize {
        self.0.width
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        let clamped = |row: &Row| row.map(|sum| sum.clamp(0.0, CEILING));
        output.extend(pass.outputs[self.0].iter().map(clamped));
    }

    fn backward(&self, _: Pass, output: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        for ((sum, output), &slope) in gradient.outputs[self.0].iter_mut().zip(output).zip(slopes) {
            *sum += output.unclamped_slopes(slope, CEILING);
        }
    }
}

/// One number from some inputs of one row each. It comes first in its row.
pub struct Scalar {
    inputs: Vec<Node>,
    table: Table,
}

impl Scalar {
    pub fn new(inputs: &[Node], table: Table) -> Scalar {
        assert_eq!(table.blocks, inputs.len());
        let inputs = inputs.to_vec();
        Scalar { inputs, table }
    }
}

impl Layer for Scalar {
    fn width(&self) -> usize {
        1
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.push(Row::ZERO);
        for (&input, block) in self.inputs.iter().zip(self.table.of(pass.sample)) {
            output[0].0[0] += (pass.outputs[input][0] * pass.weights[block]).total();
        }
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        let slope = slopes[0].0[0];
        for (&input, block) in self.inputs.iter().zip(self.table.of(pass.sample)) {
            gradient.weights[block] += pass.outputs[input][0] * slope;
            gradient.outputs[input][0] += pass.weights[block] * slope;
        }
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }
}
