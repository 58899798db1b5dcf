//! Where a network's weights lie, counted in blocks, and what they are scaled by.

use super::{lines, windows};
use crate::eval::simd::WIDTH;
use crate::eval::{Role, nearness, tempo};
use crate::game::Pattern;

/// A network has one or two planes of [`WIDTH`] channels for each colour.
pub const MOST_PLANES: usize = 2;
/// A slim net uses only this many units of its regional layer. The others' weights are zero.
pub const SLIM_UNITS: usize = WIDTH / 2;

// What 1.0 is stored as, in bits.
/// In line and code rows. Clipping drops four of these bits.
pub const ROW_BITS: u32 = 11;
pub const CELL_BITS: u32 = ROW_BITS - 4;
/// In the layers' inputs, outputs and biases. The first input is thus an eighth of the pool.
pub const LAYER_BITS: u32 = 10;
/// In the regional layer's input, which is thus half of a region's pool.
pub const REGION_BITS: u32 = 8;
pub const MATRIX_BITS: u32 = 12;
/// In move logits and score points.
pub const OUTPUT_BITS: u32 = 8;

/// The parts that a network has. Each kind adds to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Only the pool of the whole board.
    Pooled,
    /// Regions and neighbours too, so that it sees where things are.
    Spatial,
    /// Windows too.
    Windowed,
}

/// The line rows of every plane come first. Then each role has its code rows and its heads.
/// Each further kind goes on with its own heads for each role, so the kind before is a prefix of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub planes: usize,
    pub kind: Kind,
}

/// Where one role's heads start. A matrix has [`WIDTH`] blocks for each block of input or output.
#[derive(Clone, Copy)]
pub struct Heads {
    /// The first hidden layer's bias, by tempo feature.
    pub tempo: usize,
    /// From the pool, plane by plane and the mover's view first.
    pub hidden1: usize,
    pub hidden2_bias: usize,
    pub hidden2: usize,
    pub value: usize,
    /// A block for each hidden layer.
    pub doubt: usize,
    /// From the first hidden layer to what the policy looks for in a cell, in the pool's order.
    pub query_bias: usize,
    pub query: usize,
    pub nearness: usize,

    // The spatial heads.
    /// From a region's pool to its hidden layer.
    pub region_bias: usize,
    pub region: usize,
    /// From the sum of the regions' hidden layers to the first hidden layer.
    pub regions_hidden1: usize,
    /// As the query, for what the policy looks for in a cell's neighbours.
    pub neighbour_query_bias: usize,
    pub neighbour_query: usize,

    // The windowed heads, for each kind of window and plane.
    /// What is added to the sum of a window's cells.
    pub window_bias: usize,
    pub window_query_bias: usize,
    pub window_query: usize,
}

impl Layout {
    /// The blocks in a cell or a pool: one for each plane and colour.
    pub fn views(self) -> usize {
        2 * self.planes
    }

    /// The blocks in the windows' biases, or in their queries: one for each kind of window and plane.
    pub fn window_blocks(self) -> usize {
        usize::from(self.has_windows()) * windows::KINDS * self.planes
    }

    pub fn is_spatial(self) -> bool {
        self.kind >= Kind::Spatial
    }

    pub fn has_windows(self) -> bool {
        self.kind >= Kind::Windowed
    }

    /// Whether the net has also learned to rate a move by its own cell alone.
    pub fn has_quick_policy(self) -> bool {
        self.has_windows()
    }

    pub fn lines(self, plane: usize) -> usize {
        plane * lines::ROWS
    }

    /// A row for each code of the role's own colour, then one for each code of the other.
    pub fn codes(self, role: Role, plane: usize) -> usize {
        self.starts(role as usize)[0] + plane * 2 * Pattern::CODES
    }

    pub fn heads(self, role: Role) -> Heads {
        self.place_heads(self.starts(role as usize)).0
    }

    pub fn blocks(self) -> usize {
        self.starts(Role::ALL.len())[self.kind as usize]
    }

    /// Where the role with this number has its part of each kind. The first begins with its code rows.
    fn starts(self, number: usize) -> [usize; 3] {
        let mut first = self.lines(self.planes);
        self.place_heads([0; 3]).1.map(|blocks| {
            let start = first + number * blocks;
            first += Role::ALL.len() * blocks;
            start
        })
    }

    /// The heads of a role whose parts start here, and where the parts end.
    fn place_heads(self, starts: [usize; 3]) -> (Heads, [usize; 3]) {
        let [mut pooled, mut spatial, mut windowed] = starts;
        let take = |end: &mut usize, blocks| std::mem::replace(end, *end + blocks);
        let (views, windows) = (self.views(), self.window_blocks());
        pooled += views * Pattern::CODES;
        let heads = Heads {
            tempo: take(&mut pooled, tempo::COUNT),
            hidden1: take(&mut pooled, views * WIDTH),
            hidden2_bias: take(&mut pooled, 1),
            hidden2: take(&mut pooled, WIDTH),
            value: take(&mut pooled, 1),
            doubt: take(&mut pooled, 2),
            query_bias: take(&mut pooled, views),
            query: take(&mut pooled, views * WIDTH),
            nearness: take(&mut pooled, nearness::COUNT.div_ceil(WIDTH)),
            region_bias: take(&mut spatial, 1),
            region: take(&mut spatial, views * WIDTH),
            regions_hidden1: take(&mut spatial, WIDTH),
            neighbour_query_bias: take(&mut spatial, views),
            neighbour_query: take(&mut spatial, views * WIDTH),
            window_bias: take(&mut windowed, windows),
            window_query_bias: take(&mut windowed, windows),
            window_query: take(&mut windowed, windows * WIDTH),
        };
        (heads, [pooled, spatial, windowed])
    }
}

/// Where a square matrix keeps the weight from an input to an output. Neighbouring inputs lie
/// side by side, since processors multiply and add in pairs.
pub fn matrix_place(input: usize, output: usize) -> usize {
    input / 2 * 2 * WIDTH + output * 2 + input % 2
}
