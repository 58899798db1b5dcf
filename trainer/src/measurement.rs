//! How well a training run is doing, as numbers and as text.

use serde::{Deserialize, Serialize};

use crate::learn::loss::Loss;

/// The losses after some part of the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    pub epochs: f64,
    /// The value's loss and the policy's.
    pub training: [f64; 2],
    pub held_out: [f64; 2],
}

/// The mean losses, and a line that reports them.
pub fn summarise(epochs: f64, training: Loss, held_out: Loss) -> (Measurement, String) {
    let per = |sum: f64, count: u32| sum / f64::from(count.max(1));
    let means = |loss: Loss| {
        [
            per(loss.value, loss.positions),
            per(loss.policy, loss.choices),
        ]
    };
    let hits = 100.0 * per(held_out.hits.into(), held_out.choices);
    let doubt = per(held_out.doubt, held_out.positions);
    let (training, held_out) = (means(training), means(held_out));
    let line = format!(
        "epoch {epochs:.2}: value {:.4}, policy {:.3}; held out: value {:.4}, policy {:.3}, doubt {doubt:.3}, best move first {hits:.1}%",
        training[0], training[1], held_out[0], held_out[1]
    );
    (
        Measurement {
            epochs,
            training,
            held_out,
        },
        line,
    )
}
