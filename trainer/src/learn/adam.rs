//! Lazy Adam with decoupled weight decay: a step updates only the factors that its batch reads.

use amoba::internal::WIDTH;
use rayon::prelude::*;

use super::factors::Factors;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
/// Slopes well below this move a parameter little, so one sighting of a rare line does not fix it.
const EPSILON: f32 = 1e-5;
/// Keeps the averages of dead channels from decaying into denormal numbers, which are slow.
const DUST: f32 = 1e-18;

/// What a checkpoint keeps of the optimiser.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub parameters: Vec<f32>,
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    pub steps: u32,
}

impl State {
    pub fn new(parameters: Vec<f32>) -> State {
        State {
            means: vec![0.0; parameters.len()],
            squares: vec![0.0; parameters.len()],
            parameters,
            steps: 0,
        }
    }
}

pub struct Adam<'a> {
    factors: &'a Factors,
    /// By factor: the sum of the learning rates of the steps whose decay it has missed.
    owed: Vec<f32>,
}

impl<'a> Adam<'a> {
    pub fn new(factors: &'a Factors) -> Adam<'a> {
        let owed = vec![0.0; factors.all.len()];
        Adam { factors, owed }
    }

    /// Takes a step against the weights' `gradient`, which is summed over `samples` samples.
    pub fn step(
        &mut self,
        state: &mut State,
        used: &[bool],
        gradient: &[f32],
        samples: usize,
        rate: f32,
    ) {
        state.steps += 1;
        let unbias = |beta: f32| 1.0 / (1.0 - beta.powf(state.steps as f32));
        let (mean_scale, square_scale) = (unbias(BETA1), unbias(BETA2));
        let (factors, width, share) = (self.factors, self.factors.width, 1.0 / samples as f32);
        let all = (
            &factors.all,
            &mut self.owed,
            state.parameters.par_chunks_mut(width),
            state.means.par_chunks_mut(width),
            state.squares.par_chunks_mut(width),
        );
        (all.into_par_iter()).for_each(|(factor, owed, parameters, means, squares)| {
            *owed += rate;
            let slopes = &mut [0.0; WIDTH][..width];
            if !factors.gather(factor, used, gradient, slopes) {
                return;
            }
            let kept = (-factor.family.decay * std::mem::take(owed)).exp();
            let rate = rate * factor.family.pace * mean_scale;
            let averages = means.iter_mut().zip(squares);
            for ((parameter, sum), (mean, square)) in
                parameters.iter_mut().zip(slopes).zip(averages)
            {
                let slope = *sum * share + DUST;
                *mean = BETA1 * *mean + (1.0 - BETA1) * slope;
                *square = BETA2 * *square + (1.0 - BETA2) * slope * slope + DUST;
                let size = (*square * square_scale).sqrt() + EPSILON;
                *parameter = kept * *parameter - rate * *mean / size;
            }
        });
    }

    /// Applies all decay that is owed, after which `state` is complete.
    pub fn settle(&mut self, state: &mut State) {
        let runs = state.parameters.chunks_mut(self.factors.width);
        for ((factor, owed), parameters) in self.factors.all.iter().zip(&mut self.owed).zip(runs) {
            let kept = (-factor.family.decay * std::mem::take(owed)).exp();
            (parameters.iter_mut()).for_each(|parameter| *parameter *= kept);
        }
    }
}
