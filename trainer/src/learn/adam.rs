//! Adam with decoupled weight decay.

use super::factors::Factors;

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.995;
/// Slopes well below this move a parameter little, so one sighting of a rare line does not fix it.
const SMALL_SLOPE: f32 = 1e-5;
/// Keeps the averages of unused parameters from decaying into denormal numbers, which are slow.
const DUST: f32 = 1e-18;

#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub parameters: Vec<f32>,
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    pub steps: u32,
}

impl Adam {
    pub fn new(parameters: Vec<f32>) -> Adam {
        Adam {
            means: vec![0.0; parameters.len()],
            squares: vec![0.0; parameters.len()],
            parameters,
            steps: 0,
        }
    }

    /// Takes a step against `slopes`, which are summed over `samples` samples, and clears them.
    pub fn step(&mut self, factors: &Factors, slopes: &mut [f32], samples: usize, rate: f32) {
        self.steps += 1;
        let unbias = |memory: f32| 1.0 / (1.0 - memory.powf(self.steps as f32));
        let (mean_scale, square_scale) = (unbias(MEAN_MEMORY), unbias(SQUARE_MEMORY));
        let share = 1.0 / samples as f32;
        for (span, family) in factors.families() {
            let (rate, kept) = (rate * family.pace, 1.0 - rate * family.decay);
            let averages = self.means[span.clone()]
                .iter_mut()
                .zip(&mut self.squares[span.clone()]);
            let parameters = self.parameters[span.clone()]
                .iter_mut()
                .zip(&mut slopes[span]);
            for ((parameter, sum), (mean, square)) in parameters.zip(averages) {
                let slope = std::mem::take(sum) * share + DUST;
                *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * slope;
                *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * slope * slope + DUST;
                let size = (*square * square_scale).sqrt() + SMALL_SLOPE;
                *parameter = kept * *parameter - rate * mean_scale * *mean / size;
            }
        }
    }
}
