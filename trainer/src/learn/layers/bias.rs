//! Rows of weights that a dense layer starts from.

use amoba::internal::Role;

use crate::learn::factors::{Factors, Family};
use crate::learn::features::Sample;
use crate::learn::graph::{Gradient, Layer, Pass};
use crate::learn::row::{Row, add, flat, flat_mut};
use crate::learn::table::{AMENDMENT, BIAS, Table};

const TEMPO: Family = Family::new("tempo", 0.0, 1.0, 0.2);

pub struct Bias(pub Table);

impl Layer for Bias {
    fn width(&self) -> usize {
        self.0.blocks
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.extend(&pass.weights[self.0.of(pass.sample)]);
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        let weights = &mut gradient.weights[self.0.of(pass.sample)];
        add(flat_mut(weights), flat(slopes));
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.0)
    }
}

/// One row, picked by the threats that each side holds.
pub struct TempoBias(pub Table);

impl TempoBias {
    fn block(&self, sample: &Sample) -> usize {
        self.0.of(sample).start + usize::from(sample.tempo)
    }
}

impl Layer for TempoBias {
    fn width(&self) -> usize {
        1
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.push(pass.weights[self.block(pass.sample)]);
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        gradient.weights[self.block(pass.sample)] += slopes[0];
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.0)
    }

    fn tie(&self, role: Role, factors: &mut Factors) {
        let blocks = self.0.of_role(role);
        for (feature, block) in blocks.clone().enumerate() {
            factors.tie(block, BIAS, &[]);
            factors.tie(block, AMENDMENT, &[blocks.start]);
            factors.tie(block, TEMPO, &[feature]);
        }
    }

    fn mark(&self, sample: &Sample, used: &mut [bool]) {
        used[self.block(sample)] = true;
    }
}
