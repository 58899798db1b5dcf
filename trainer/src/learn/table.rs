//! A layer's weights: a few blocks for each role, which the roles learn mostly together.

use std::ops::Range;

use amoba::internal::Role;
use amoba::internal::net::architecture::{Form, Layout, Tensor};

use super::factors::{Factors, Family};
use super::features::Sample;

pub const MATRIX: Family = Family::new("matrix", 0.15, 1.0, 0.05);
pub const BIAS: Family = Family::new("bias", 0.0, 2.0, 0.0);
/// What one role alone learns.
pub const AMENDMENT: Family = Family::new("amendment", 0.0, 0.3, 0.4);

pub struct Table {
    /// The first block, by role.
    starts: [usize; Role::ALL.len()],
    pub blocks: usize,
    pub family: Family,
}

impl Table {
    pub fn new(layout: &Layout, tensor: Tensor) -> Table {
        Table {
            starts: Role::ALL.map(|role| layout.starts(role)[tensor]),
            blocks: layout.size(tensor),
            family: match tensor.form() {
                Form::Terms(_) => BIAS,
                Form::Vectors | Form::Matrices => MATRIX,
            },
        }
    }

    pub fn of_role(&self, role: Role) -> Range<usize> {
        self.starts[role as usize]..self.starts[role as usize] + self.blocks
    }

    /// The mover's blocks.
    pub fn of(&self, sample: &Sample) -> Range<usize> {
        self.of_role(sample.roles[0])
    }

    pub fn tie(&self, role: Role, factors: &mut Factors) {
        for (block, shared) in self.of_role(role).zip(self.starts[0]..) {
            factors.tie(block, self.family, &[shared]);
            factors.tie(block, AMENDMENT, &[block]);
        }
    }
}
