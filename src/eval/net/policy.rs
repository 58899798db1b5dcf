//! A move's logit: how well its cell and its neighbours match what the position calls for.

use bytemuck::Zeroable;

use super::dense::Dense;
use super::layout::{CELL_BITS, LAYER_BITS, MATRIX_BITS, OUTPUT_BITS};
use super::{Inputs, in_sight};
use crate::eval::simd::{Block, Lanes, WIDTH};
use crate::eval::{self, Rated, nearness};
use crate::game::{Cell, CellSet, Star};

/// What is looked for in a cell, by plane and colour.
struct Query<L: Lanes, const PLANES: usize>([[L::Words; 2]; PLANES]);

impl<L: Lanes, const PLANES: usize> Query<L, PLANES> {
    #[inline(always)]
    fn new(lanes: L, inputs: Inputs, hidden1: &Block, [bias, matrix]: [usize; 2]) -> Self {
        let (mut query, weights) = ([[L::Words::zeroed(); 2]; PLANES], inputs.weights);
        for view in 0..2 * PLANES {
            let wanted = Dense::new(lanes)
                .feed(hidden1, weights.from(matrix + view * WIDTH))
                .finish(MATRIX_BITS, &weights.blocks[bias + view], i16::MIN);
            let (plane, viewer) = inputs.view(view);
            query[plane][viewer] = lanes.load(&wanted);
        }
        Query(query)
    }

    #[inline(always)]
    fn score(&self, lanes: L, inputs: Inputs, cell: Cell) -> i32 {
        let mut sums = L::Sums::zeroed();
        for (plane, [of_black, of_white]) in self.0.iter().enumerate() {
            let [black, white] = inputs.cells.shown(plane, cell);
            sums = lanes.add_products(sums, *of_black, lanes.load(black));
            sums = lanes.add_products(sums, *of_white, lanes.load(white));
        }
        lanes.total(sums) >> (CELL_BITS + LAYER_BITS - OUTPUT_BITS)
    }
}

/// Lists the cells with their logits, and gives the greatest.
#[inline(always)]
pub fn rate<L: Lanes, const PLANES: usize>(
    lanes: L,
    inputs: Inputs,
    hidden1: &Block,
    cells: &CellSet,
    moves: &mut Vec<Rated>,
) -> i32 {
    let Inputs { weights, heads, .. } = inputs;
    // What each cell adds to the logits of the eight around it.
    let mut shares = [0; Cell::COUNT];
    if weights.layout.is_spatial {
        let layer = [heads.neighbour_query_bias, heads.neighbour_query];
        let query = Query::<L, PLANES>::new(lanes, inputs, hidden1, layer);
        let mut around = cells.neighbourhood();
        around &= &in_sight(inputs.board);
        for cell in around.iter() {
            shares[cell.index()] = query.score(lanes, inputs, cell);
        }
    }
    let query = Query::<L, PLANES>::new(lanes, inputs, hidden1, [heads.query_bias, heads.query]);
    let near_weights: &[i16] = bytemuck::must_cast_slice(weights.from(heads.nearness));
    let near = nearness::features(inputs.board);
    eval::rate(
        cells,
        moves,
        #[inline(always)]
        |cell| {
            let ([theirs, ours], star) = (near(cell), Star::new(&mut shares, cell));
            query.score(lanes, inputs, cell)
                + (1..=8).map(|place| star[place]).sum::<i32>()
                + i32::from(near_weights[theirs])
                + i32::from(near_weights[ours])
        },
    )
}
