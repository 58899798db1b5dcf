//! Restarts the dead units of the hidden layers. A ReLU that never fires gets no gradient, and so
//! would stay dead in all later training.

use amoba::internal::net::layout::Heads;
use amoba::internal::{Role, WIDTH, tempo};

use super::Learner;
use super::features::Sample;
use super::network::Network;
use super::row::{Row, flat, rows_of};

/// A unit is dead if it fires in less than this share of every role's positions.
const LEAST_SHARE: f32 = 0.02;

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
            for heads in Role::ALL.map(|role| layout.heads(role)) {
                for block in incoming(network, heads, layer) {
                    let row = &mut weights[block].0;
                    row[unit] = 0.6 * row[first] + 0.4 * row[second];
                }
                disconnect(network, &mut weights, heads, layer, unit);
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

/// The blocks that hold a hidden layer's biases and the weights into it.
fn incoming(network: &Network, heads: Heads, layer: usize) -> impl Iterator<Item = usize> {
    let layout = network.layout();
    let runs = match layer {
        0 => vec![
            (heads.tempo, tempo::COUNT),
            (heads.hidden1, layout.views() * WIDTH),
            (
                heads.regions_hidden1,
                usize::from(layout.is_spatial()) * WIDTH,
            ),
        ],
        _ => vec![(heads.hidden2_bias, 1), (heads.hidden2, WIDTH)],
    };
    (runs.into_iter()).flat_map(|(start, blocks)| start..start + blocks)
}

fn disconnect(network: &Network, weights: &mut [Row], heads: Heads, layer: usize, unit: usize) {
    weights[heads.doubt + layer].0[unit] = 0.0;
    if layer == 1 {
        weights[heads.value].0[unit] = 0.0;
        return;
    }
    let layout = network.layout();
    weights[heads.hidden2 + unit] = Row::ZERO;
    for view in 0..layout.views() {
        weights[heads.query + view * WIDTH + unit] = Row::ZERO;
        if layout.is_spatial() {
            weights[heads.neighbour_query + view * WIDTH + unit] = Row::ZERO;
        }
    }
    for row in 0..layout.window_blocks() {
        weights[heads.window_query + row * WIDTH + unit] = Row::ZERO;
    }
}
