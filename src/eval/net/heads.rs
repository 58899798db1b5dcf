//! From the pooled cells to a value, and to a logit for each move.

use bytemuck::Zeroable;

use super::Weights;
use super::cells::Cells;
use super::layout::{CELL_BITS, Heads, LAYER_BITS, MATRIX_BITS, OUTPUT_BITS};
use crate::eval::simd::{Block, Lanes, WIDTH};
use crate::eval::{Eval, Role, nearness, tempo};
use crate::game::{Board, Cell};

/// A layer's outputs while its inputs are being added up.
struct Layer<L: Lanes>(L, [L::Sums; 2]);

impl<L: Lanes> Layer<L> {
    #[inline(always)]
    fn new(lanes: L) -> Layer<L> {
        Layer(lanes, [L::Sums::zeroed(); 2])
    }

    #[inline(always)]
    fn feed(self, inputs: &Block, matrix: &[Block]) -> Layer<L> {
        let Layer(lanes, [mut low, mut high]) = self;
        let rows = matrix[..WIDTH].as_chunks::<2>().0;
        for (&pair, [to_low, to_high]) in inputs.0.as_chunks().0.iter().zip(rows) {
            let pair = lanes.repeat(pair);
            low = lanes.add_products(low, pair, lanes.load(to_low));
            high = lanes.add_products(high, pair, lanes.load(to_high));
        }
        Layer(lanes, [low, high])
    }

    /// The outputs with their bias, none below `least`.
    #[inline(always)]
    fn finish(self, bias: &Block, least: i16) -> Block {
        let (sums, mut outputs): ([i32; WIDTH], _) = (bytemuck::must_cast(self.1), *bias);
        for (output, sum) in outputs.0.iter_mut().zip(sums) {
            let unclamped = (sum >> MATRIX_BITS) + i32::from(*output);
            *output = unclamped.clamp(least.into(), i16::MAX.into()) as i16;
        }
        outputs
    }
}

/// The layer that both heads start from.
#[inline(always)]
fn summarise(lanes: impl Lanes, weights: Weights, cells: &Cells, board: &Board) -> (Heads, Block) {
    let (heads, us) = (weights.layout.heads(Role::to_move(board)), board.to_move());
    let mut layer = Layer::new(lanes);
    for plane in 0..weights.layout.planes {
        for (side, viewer) in [us, !us].into_iter().enumerate() {
            let mut pool = cells.pool(plane)[viewer as usize];
            for sum in &mut pool.0 {
                *sum = (*sum as u16).min(i16::MAX as u16) as i16;
            }
            layer = layer.feed(
                &pool,
                weights.from(heads.summary + (2 * plane + side) * WIDTH),
            );
        }
    }
    let bias = &weights.blocks[heads.tempo + tempo::feature(board)];
    (heads, layer.finish(bias, 0))
}

#[inline(always)]
pub fn value<L: Lanes>(lanes: L, weights: Weights, cells: &Cells, board: &Board) -> Eval {
    let (heads, summary) = summarise(lanes, weights, cells, board);
    let judgement = Layer::new(lanes)
        .feed(&summary, weights.from(heads.judgement))
        .finish(&weights.blocks[heads.judgement_bias], 0);
    let (mut points, mut doubt) = (L::Sums::zeroed(), L::Sums::zeroed());
    let (summary, judgement) = (lanes.load(&summary), lanes.load(&judgement));
    points = lanes.add_products(points, judgement, lanes.load(&weights.blocks[heads.value]));
    doubt = lanes.add_products(doubt, summary, lanes.load(&weights.blocks[heads.doubt]));
    doubt = lanes.add_products(
        doubt,
        judgement,
        lanes.load(&weights.blocks[heads.doubt + 1]),
    );
    let shift = LAYER_BITS + MATRIX_BITS - OUTPUT_BITS;
    let steps = (lanes.total(doubt) >> shift) * Eval::DOUBT_PER_DOUBLING;
    Eval {
        points: lanes.total(points) >> shift,
        doubt: (steps + (1 << OUTPUT_BITS) / 2) >> OUTPUT_BITS,
    }
}

/// Each move's logit: how well its cell matches what the position calls for.
#[inline(always)]
pub fn policy<L: Lanes, const PLANES: usize>(
    lanes: L,
    weights: Weights,
    cells: &Cells,
    board: &Board,
) -> impl Fn(Cell) -> i32 {
    let (heads, summary) = summarise(lanes, weights, cells, board);
    let mut queries = [[L::Words::zeroed(); 2]; PLANES];
    for (plane, queries) in queries.iter_mut().enumerate() {
        for (side, viewer) in [board.to_move(), !board.to_move()].into_iter().enumerate() {
            let part = 2 * plane + side;
            let query = Layer::new(lanes)
                .feed(&summary, weights.from(heads.query + part * WIDTH))
                .finish(&weights.blocks[heads.query_bias + part], i16::MIN);
            queries[viewer as usize] = lanes.load(&query);
        }
    }
    let near_weights: &[i16] = bytemuck::must_cast_slice(weights.from(heads.nearness));
    let near = nearness::features(board);
    #[inline(always)]
    move |cell| {
        let mut sums = L::Sums::zeroed();
        for (plane, [of_black, of_white]) in queries.iter().enumerate() {
            let [black, white] = cells.shown(plane, cell);
            sums = lanes.add_products(sums, *of_black, lanes.load(black));
            sums = lanes.add_products(sums, *of_white, lanes.load(white));
        }
        let [theirs, ours] = near(cell);
        (lanes.total(sums) >> (CELL_BITS + LAYER_BITS - OUTPUT_BITS))
            + i32::from(near_weights[theirs])
            + i32::from(near_weights[ours])
    }
}
