//! Cuts a net's regional layer down to the half that matters most, which the engine runs faster.

use amoba::internal::net::architecture::{Layout, SLIM_UNITS, Tensor};
use amoba::internal::{Role, WIDTH};

use super::Learner;
use super::features::Sample;
use super::network::Network;
use super::row::{Row, flat, rows_of};

/// The stored weights with each role's busiest units in front and the others at zero. Those get
/// no gradient, so they stay at zero in any later training.
pub fn slim(network: &Network, stored: &[i16], samples: &[Sample]) -> Vec<i16> {
    let (quantisation, layout) = (network.quantisation(), network.layout());
    let mut weights = rows_of(&quantisation.dequantise(stored));
    // A role without samples is judged by its weights alone.
    let mut squares = [Row([1e-6; WIDTH]); Role::ALL.len()];
    let mut outputs = Default::default();
    for sample in samples {
        let activity = network
            .activity(flat(&weights), sample, &mut outputs)
            .regional;
        squares[sample.roles[0] as usize] += activity * activity;
    }
    for (role, squares) in Role::ALL.into_iter().zip(squares) {
        keep_busiest(&mut weights, layout, role, squares);
    }
    quantisation.quantise(flat(&weights))
}

fn keep_busiest(weights: &mut [Row], layout: &Layout, role: Role, squares: Row) {
    let blocks = |tensor| layout.range(tensor, role);
    let outgoing = weights[blocks(Tensor::RegionsHidden1)].to_vec();
    let effect = |unit: usize| squares.0[unit] * (outgoing[unit] * outgoing[unit]).total();
    let mut units: Vec<usize> = (0..WIDTH).collect();
    units.sort_by(|&a, &b| effect(b).total_cmp(&effect(a)));
    units.truncate(SLIM_UNITS);
    for (place, block) in blocks(Tensor::RegionsHidden1).enumerate() {
        weights[block] = units.get(place).map_or(Row::ZERO, |&unit| outgoing[unit]);
    }
    for block in blocks(Tensor::Region).chain(blocks(Tensor::RegionBias)) {
        let incoming = weights[block].0;
        weights[block] = Row(std::array::from_fn(|place| {
            units.get(place).map_or(0.0, |&unit| incoming[unit])
        }));
    }
}
