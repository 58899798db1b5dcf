//! From the pools to the first hidden layer, and from that to a value.

use bytemuck::Zeroable;

use super::architecture::{
    LAYER_BITS, MATRIX_BITS, MOST_PLANES, OUTPUT_BITS, REGION_BITS, SLIM_UNITS, Tensor,
};
use super::cells::Pools;
use super::dense::Dense;
use super::{Inputs, regions};
use crate::eval::simd::{Block, Lanes, WIDTH};
use crate::eval::{Eval, tempo};

#[inline(always)]
pub fn hidden1<L: Lanes>(lanes: L, inputs: Inputs, cache: &mut RegionCache) -> Block {
    let mut layer = Dense::new(lanes);
    for view in 0..inputs.weights.architecture.views() {
        // The sum over the board saturates, which only a nearly empty 22x22 could notice.
        let ((plane, viewer), mut pool) = (inputs.view(view), L::Words::zeroed());
        for region in inputs.cells.pools(plane) {
            pool = lanes.saturating_add(pool, lanes.load(&region[viewer]));
        }
        layer = layer.feed(
            &lanes.store(pool),
            inputs.tensor(Tensor::PoolHidden1, view * WIDTH),
        );
    }
    layer = layer.feed(
        &regional(lanes, inputs, cache),
        inputs.tensor(Tensor::RegionsHidden1, 0),
    );
    let bias = &inputs.tensor(Tensor::Tempo, tempo::feature(inputs.board))[0];
    layer.finish(MATRIX_BITS, bias, 0)
}

/// The pools that each region last had for one mover, and their hidden layer. A move leaves
/// distant regions as they were.
#[derive(Default)]
pub struct RegionCache {
    pools: [Pools; MOST_PLANES],
    hidden: [Block; regions::COUNT],
    is_filled: bool,
}

impl RegionCache {
    /// Takes the present pools, and gives a bit for each region whose hidden layer is out of date.
    /// Which these are is too irregular to branch on.
    #[inline(always)]
    fn renew(&mut self, inputs: Inputs) -> u32 {
        const ALL: u32 = (1 << regions::COUNT) - 1;
        let mut stale = if self.is_filled { 0 } else { ALL };
        self.is_filled = true;
        for plane in 0..inputs.weights.architecture.planes {
            let pairs = self.pools[plane].iter_mut().zip(inputs.cells.pools(plane));
            for (region, (old, new)) in pairs.enumerate() {
                stale |= u32::from((old[0] != new[0]) | (old[1] != new[1])) << region;
                *old = *new;
            }
        }
        stale
    }
}

/// Each region's pool through one shared layer, added up. Threats that lie together can thus
/// count for more than they do apart.
#[inline(always)]
fn regional<L: Lanes>(lanes: L, inputs: Inputs, cache: &mut RegionCache) -> Block {
    let mut stale = cache.renew(inputs);
    while stale != 0 {
        let (region, mut layer) = (stale.trailing_zeros() as usize, Dense::new(lanes));
        for view in 0..inputs.weights.architecture.views() {
            let (plane, viewer) = inputs.view(view);
            let pool = &inputs.cells.pools(plane)[region][viewer];
            let matrix = inputs.tensor(Tensor::Region, view * WIDTH);
            layer = match inputs.weights.architecture.regional_units {
                SLIM_UNITS => layer.feed_half(pool, matrix),
                _ => layer.feed(pool, matrix),
            };
        }
        let shift = REGION_BITS + MATRIX_BITS - LAYER_BITS;
        cache.hidden[region] = layer.finish(shift, &inputs.tensor(Tensor::RegionBias, 0)[0], 0);
        stale &= stale - 1;
    }
    let mut total = L::Words::zeroed();
    for hidden in &cache.hidden {
        total = lanes.saturating_add(total, lanes.load(hidden));
    }
    lanes.store(total)
}

#[inline(always)]
pub fn value<L: Lanes>(lanes: L, inputs: Inputs, hidden1: &Block) -> Eval {
    let hidden2 = Dense::new(lanes)
        .feed(hidden1, inputs.tensor(Tensor::Hidden2, 0))
        .finish(MATRIX_BITS, &inputs.tensor(Tensor::Hidden2Bias, 0)[0], 0);
    let (mut points, mut doubt) = (L::Sums::zeroed(), L::Sums::zeroed());
    let (hidden1, hidden2) = (lanes.load(hidden1), lanes.load(&hidden2));
    let (to_value, to_doubt) = (
        inputs.tensor(Tensor::Value, 0),
        inputs.tensor(Tensor::Doubt, 0),
    );
    points = lanes.add_products(points, hidden2, lanes.load(&to_value[0]));
    doubt = lanes.add_products(doubt, hidden1, lanes.load(&to_doubt[0]));
    doubt = lanes.add_products(doubt, hidden2, lanes.load(&to_doubt[1]));
    let shift = LAYER_BITS + MATRIX_BITS - OUTPUT_BITS;
    let steps = (lanes.total(doubt) >> shift) * Eval::DOUBT_PER_DOUBLING;
    Eval {
        points: lanes.total(points) >> shift,
        doubt: (steps + (1 << OUTPUT_BITS) / 2) >> OUTPUT_BITS,
    }
}
