//! Where a network's weights lie, counted in blocks, and what they are scaled by.

use super::lines;
use crate::eval::simd::WIDTH;
use crate::eval::{Role, nearness, tempo};
use crate::game::Pattern;

/// A network has one or two planes of [`WIDTH`] channels for each colour.
pub const MOST_PLANES: usize = 2;

// What 1.0 is stored as, in bits.
/// In line and code rows. Clipping drops four of these bits.
pub const ROW_BITS: u32 = 11;
pub const CELL_BITS: u32 = ROW_BITS - 4;
/// In the layers' inputs, outputs and biases. The first input is thus an eighth of the pool.
pub const LAYER_BITS: u32 = 10;
pub const MATRIX_BITS: u32 = 12;
/// In move logits and score points.
pub const OUTPUT_BITS: u32 = 8;

/// The line rows of every plane come first. Then each role has its code rows and its heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub planes: usize,
}

/// Where one role's heads start. A matrix has [`WIDTH`] blocks for each block of input or output.
#[derive(Clone, Copy)]
pub struct Heads {
    /// The first layer's bias, by tempo feature.
    pub tempo: usize,
    /// From the pool, plane by plane and the mover's view first, to the summary.
    pub summary: usize,
    pub judgement_bias: usize,
    pub judgement: usize,
    pub value: usize,
    /// A block for the summary, then one for the judgement.
    pub doubt: usize,
    /// From the summary to what the policy looks for in a cell, in the pool's order.
    pub query_bias: usize,
    pub query: usize,
    pub nearness: usize,
    pub end: usize,
}

impl Layout {
    pub fn lines(self, plane: usize) -> usize {
        plane * lines::ROWS
    }

    /// A row for each code of the role's own colour, then one for each code of the other.
    pub fn codes(self, role: Role, plane: usize) -> usize {
        self.role(role as usize) + plane * 2 * Pattern::CODES
    }

    pub fn heads(self, role: Role) -> Heads {
        self.heads_at(self.codes(role, self.planes))
    }

    pub fn blocks(self) -> usize {
        self.role(Role::ALL.len())
    }

    fn role(self, number: usize) -> usize {
        let each = self.heads_at(self.planes * 2 * Pattern::CODES).end;
        self.lines(self.planes) + number * each
    }

    fn heads_at(self, mut end: usize) -> Heads {
        let mut take = |blocks| {
            end += blocks;
            end - blocks
        };
        let views = 2 * self.planes;
        Heads {
            tempo: take(tempo::COUNT),
            summary: take(views * WIDTH),
            judgement_bias: take(1),
            judgement: take(WIDTH),
            value: take(1),
            doubt: take(2),
            query_bias: take(views),
            query: take(views * WIDTH),
            nearness: take(nearness::COUNT.div_ceil(WIDTH)),
            end,
        }
    }
}

/// Where a square matrix keeps the weight from an input to an output. Neighbouring inputs lie
/// side by side, since processors multiply and add in pairs.
pub fn matrix_place(input: usize, output: usize) -> usize {
    input / 2 * 2 * WIDTH + output * 2 + input % 2
}
