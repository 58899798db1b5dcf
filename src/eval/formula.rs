//! Hand-set weights for the linear model, from each cell's line classes.

use super::Role;
use super::linear::{ATTACK, DEFEND, OUR_VALUE, THEIR_VALUE, VALUE_SCALE, WEIGHTS_PER_ROLE};
use crate::game::Pattern;

/// What one line is worth, by its class.
const PROMISE: [f32; 14] = [
    0.0, 0.05, 0.15, 0.4, 1.0, 1.2, 1.4, 1.3, 2.8, 3.2, 0.0, 2.8, 5.0, 8.0,
];

pub fn weights() -> Vec<i16> {
    let mut weights = vec![0; WEIGHTS_PER_ROLE];
    for (code, lines) in (1..).zip(Pattern::line_mixes()) {
        let promise: f32 = lines.iter().map(|&line| PROMISE[line as usize]).sum();
        // Lines that cross are worth more than their sum.
        let points = promise * promise * VALUE_SCALE as f32;
        weights[OUR_VALUE + code] = (2.2 * points) as i16;
        weights[THEIR_VALUE + code] = (-1.6 * points) as i16;
        weights[ATTACK + code] = (330.0 * promise) as i16;
        weights[DEFEND + code] = (250.0 * promise) as i16;
    }
    weights.repeat(Role::COUNT)
}
