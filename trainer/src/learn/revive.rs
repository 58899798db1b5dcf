//! Restarts the dead units of the hidden layers. A ReLU that never fires gets no gradient, and so
//! would stay dead in all later training.

use amoba::internal::net::architecture::Tensor::{self, *};
use amoba::internal::{Role, WIDTH};

use super::Learner;
use super::features::Sample;
use super::network::Network;
use super::row::{Row, flat, rows_of};

/// A unit is dead if it fires in less than this share of every role's positions.
const LEAST_SHARE: f32 = 0.02;
/// For each hidden layer: the tensors that lead into it, and the matrices that read it.
const WIRING: [[&[Tensor]; 2]; 2] = [
    [
        &[Tempo, PoolHidden1, RegionsHidden1],
        &[Hidden2, Query, NeighbourQuery, WindowQuery],
    ],
    [&[Hidden2Bias, Hidden2], &[]],
];

/// The stored weights with each dead unit made a blend of two live ones. Nothing reads it yet, so
/// the net's results stay as they were.
pub fn revive(network: &Network, stored: &[i16], samples: &[Sample]) -> Vec<i16> {
    let (quantisation, layout) = (network.quantisation(), network.layout());
    let mut weights = rows_of(&quantisation.dequantise(stored));
    let shares = firing_shares(network, flat(&weights), samples);
    for (layer, shares) in shares.into_iter().enumerate() {
        let (dead, live): (Vec<usize>, Vec<usize>) =
            (0..WIDTH).partition(|&unit| shares.0[unit] < LEAST_SHARE);
        let parents = live.iter().zip(live.iter().cycle().skip(live.len() / 2));
        for (&unit, (&first, &second)) in dead.iter().zip(parents) {
            for role in Role::ALL {
                let blocks = |&tensor: &Tensor| layout.range(tensor, role);
                let [incoming, outgoing] =
                    WIRING[layer].map(|tensors| tensors.iter().flat_map(blocks));
                for block in incoming {
                    let row = &mut weights[block].0;
                    row[unit] = 0.6 * row[first] + 0.4 * row[second];
                }
                (outgoing.skip(unit).step_by(WIDTH)).for_each(|block| weights[block] = Row::ZERO);
                weights[layout.starts(role)[Doubt] + layer].0[unit] = 0.0;
                if layer == 1 {
                    weights[layout.starts(role)[Value]].0[unit] = 0.0;
                }
            }
        }
    }
    quantisation.quantise(flat(&weights))
}

/// By hidden layer and unit: how often it fires, for the role that uses it most.
pub fn firing_shares(network: &Network, weights: &[f32], samples: &[Sample]) -> [Row; 2] {
    let (mut most, mut outputs) = ([Row::ZERO; 2], Default::default());
    for role in Role::ALL {
        let (mut fired, mut count) = ([Row::ZERO; 2], 0f32);
        for sample in samples.iter().filter(|sample| sample.roles[0] == role) {
            let hidden = network.activity(weights, sample, &mut outputs).hidden;
            for (fired, units) in fired.iter_mut().zip(hidden) {
                *fired += units.map(|output| f32::from(output > 0.0));
            }
            count += 1.0;
        }
        for (most, fired) in most.iter_mut().zip(fired) {
            *most = most.zip(fired, |most, fired| most.max(fired / count.max(1.0)));
        }
    }
    most
}
