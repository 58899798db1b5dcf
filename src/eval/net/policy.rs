//! A move's logit: how well its cell, its neighbours and its windows match what the position calls for.

use bytemuck::Zeroable;

use super::architecture::{CELL_BITS, LAYER_BITS, MATRIX_BITS, OUTPUT_BITS, Tensor};
use super::dense::Dense;
use super::{Inputs, in_sight, windows};
use crate::eval::simd::{Block, Lanes, WIDTH};
use crate::eval::{self, Detail, Rated, nearness};
use crate::game::{Cell, CellSet, Star};

/// What a query's product with a cell loses to become a logit.
const SCORE_SHIFT: u32 = CELL_BITS + LAYER_BITS - OUTPUT_BITS;

/// One block of the query with these biases and matrices.
#[inline(always)]
fn query_row<L: Lanes>(
    lanes: L,
    inputs: Inputs,
    hidden1: &Block,
    [bias, matrix]: [Tensor; 2],
    row: usize,
) -> Block {
    Dense::new(lanes)
        .feed(hidden1, inputs.tensor(matrix, row * WIDTH))
        .finish(MATRIX_BITS, &inputs.tensor(bias, row)[0], i16::MIN)
}

/// What is looked for in a cell, by plane and colour.
struct Query<L: Lanes, const PLANES: usize>([[L::Words; 2]; PLANES]);

impl<L: Lanes, const PLANES: usize> Query<L, PLANES> {
    #[inline(always)]
    fn new(lanes: L, inputs: Inputs, hidden1: &Block, layer: [Tensor; 2]) -> Self {
        let mut query = [[L::Words::zeroed(); 2]; PLANES];
        for view in 0..2 * PLANES {
            let (plane, viewer) = inputs.view(view);
            query[plane][viewer] = lanes.load(&query_row(lanes, inputs, hidden1, layer, view));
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
        lanes.total(sums) >> SCORE_SHIFT
    }
}

/// Adds to each of `cells` how well the windows through it match their queries. A window shows
/// its owner's view of its cells, added up, as far as that exceeds a threshold.
#[inline(always)]
fn score_windows<L: Lanes, const PLANES: usize>(
    lanes: L,
    inputs: Inputs,
    hidden1: &Block,
    cells: &CellSet,
    scores: &mut [i32; Cell::COUNT],
) {
    let layer = [Tensor::WindowQueryBias, Tensor::WindowQuery];
    let mut queries = [[Block::default(); PLANES]; windows::KINDS];
    for (row, query) in queries.as_flattened_mut().iter_mut().enumerate() {
        *query = query_row(lanes, inputs, hidden1, layer, row);
    }
    let biases = &inputs.tensor(Tensor::WindowBias, 0).as_chunks::<PLANES>().0[..windows::KINDS];
    windows::for_each(
        inputs.board,
        cells,
        #[inline(always)]
        |window| {
            let (kind, owner) = (window.kind(), inputs.view(window.side()).1);
            let mut sums = L::Sums::zeroed();
            for plane in 0..PLANES {
                let mut shown = lanes.load(&biases[kind][plane]);
                for cell in window.cells() {
                    let view = &inputs.cells.shown(plane, cell)[owner];
                    shown = lanes.wrapping_add(shown, lanes.load(view));
                }
                let query = lanes.load(&queries[kind][plane]);
                sums = lanes.add_products(sums, query, lanes.relu(shown));
            }
            let score = lanes.total(sums);
            for cell in window.cells() {
                scores[cell.index()] = scores[cell.index()].wrapping_add(score);
            }
        },
    );
}

/// Lists the cells with their logits, and gives the greatest.
#[inline(always)]
pub fn rate<L: Lanes, const PLANES: usize>(
    lanes: L,
    inputs: Inputs,
    hidden1: &Block,
    cells: &CellSet,
    detail: Detail,
    moves: &mut Vec<Rated>,
) -> i32 {
    let query = Query::<L, PLANES>::new(lanes, inputs, hidden1, [Tensor::QueryBias, Tensor::Query]);
    let near_weights: &[i16] = bytemuck::must_cast_slice(inputs.tensor(Tensor::Nearness, 0));
    let near = nearness::features(inputs.board);
    let top = eval::rate(
        cells,
        moves,
        #[inline(always)]
        |cell| {
            let [theirs, ours] = near(cell);
            query.score(lanes, inputs, cell)
                + i32::from(near_weights[theirs])
                + i32::from(near_weights[ours])
        },
    );
    if detail == Detail::Quick && inputs.weights.architecture.has_quick_policy {
        return top;
    }
    add_surroundings::<L, PLANES>(lanes, inputs, hidden1, cells, moves)
}

/// Adds to the logits what the moves' neighbours and windows say, and gives the greatest.
#[inline(always)]
fn add_surroundings<L: Lanes, const PLANES: usize>(
    lanes: L,
    inputs: Inputs,
    hidden1: &Block,
    cells: &CellSet,
    moves: &mut [Rated],
) -> i32 {
    // What each cell adds to the logits of the eight around it.
    let mut shares = [0; Cell::COUNT];
    let layer = [Tensor::NeighbourQueryBias, Tensor::NeighbourQuery];
    let query = Query::<L, PLANES>::new(lanes, inputs, hidden1, layer);
    let mut around = cells.neighbourhood();
    around &= &in_sight(inputs.board);
    for cell in around.iter() {
        shares[cell.index()] = query.score(lanes, inputs, cell);
    }
    let mut from_windows = [0; Cell::COUNT];
    score_windows::<L, PLANES>(lanes, inputs, hidden1, cells, &mut from_windows);
    let mut top = eval::LEAST_LOGIT;
    for Rated { cell, logit } in moves {
        let star = Star::new(&mut shares, *cell);
        *logit += (1..=8).map(|place| star[place]).sum::<i32>()
            + (from_windows[cell.index()] >> SCORE_SHIFT);
        top = top.max(*logit);
    }
    top
}
