//! A layer's weights: a few blocks for each role, which the roles learn mostly together.

use std::ops::Range;

use amoba::internal::net::layout::{LAYER_BITS, MATRIX_BITS, matrix_place};
use amoba::internal::{Role, WIDTH};

use super::factors::{Factors, Family};
use super::features::Sample;
use super::quantisation::Quantisation;

pub const MATRIX: Family = Family::new("matrix", 0.15, 1.0, 0.05);
pub const BIAS: Family = Family::new("bias", 0.0, 2.0, 0.0);
/// What one role alone learns.
pub const AMENDMENT: Family = Family::new("amendment", 0.0, 0.3, 0.4);

/// The first block, by role.
pub type Starts = [usize; Role::ALL.len()];

pub struct Table {
    pub starts: Starts,
    pub blocks: usize,
    pub family: Family,
    /// What 1.0 is stored as.
    pub bits: u32,
    /// Whether it is stored as square matrices, in the engine's order.
    pub is_matrix: bool,
}

impl Table {
    pub fn biases(starts: Starts, blocks: usize) -> Table {
        Table {
            starts,
            blocks,
            family: BIAS,
            bits: LAYER_BITS,
            is_matrix: false,
        }
    }

    pub fn vectors(starts: Starts, blocks: usize) -> Table {
        Table {
            family: MATRIX,
            bits: MATRIX_BITS,
            ..Table::biases(starts, blocks)
        }
    }

    pub fn matrices(starts: Starts, count: usize) -> Table {
        Table {
            is_matrix: true,
            ..Table::vectors(starts, count * WIDTH)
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

    pub fn quantise(&self, role: Role, quantisation: &mut Quantisation) {
        const SQUARE: usize = WIDTH * WIDTH;
        let first = self.starts[role as usize] * WIDTH;
        let storage = &mut quantisation.0[first..][..self.blocks * WIDTH];
        for (i, stored) in storage.iter_mut().enumerate() {
            stored.scale = (1 << self.bits) as f32;
            if self.is_matrix {
                let within = matrix_place(i % SQUARE / WIDTH, i % WIDTH);
                stored.place = first + i / SQUARE * SQUARE + within;
            }
        }
    }
}
