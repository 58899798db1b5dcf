//! Gradient descent on batches of samples. A step visits only the weights that its batch reads.

use rayon::prelude::*;

use crate::learn::Learner;
use crate::learn::adam::{Adam, State};
use crate::learn::factors::Factors;
use crate::learn::loss::Loss;
use crate::learn::row::{Row, add, flat, flat_mut, rows_of};

pub struct Descent<'a, L> {
    learner: &'a L,
    factors: &'a Factors,
    adam: Adam<'a>,
    /// What the parameters are added to: an earlier net, or zeros.
    base: Vec<f32>,
    /// Up to date only where they were last needed.
    weights: Vec<Row>,
    /// The weights' slopes, for each thread. They are zero between steps.
    gradients: Vec<Vec<Row>>,
}

impl<'a, L: Learner> Descent<'a, L> {
    pub fn new(learner: &'a L, factors: &'a Factors, base: Vec<f32>) -> Self {
        let weights = rows_of(&base);
        Descent {
            learner,
            factors,
            adam: Adam::new(factors),
            gradients: vec![vec![Row::ZERO; weights.len()]; rayon::current_num_threads()],
            base,
            weights,
        }
    }

    pub fn step(&mut self, state: &mut State, batch: &[L::Sample], rate: f32) -> Loss {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let used = (shares.clone().map(|samples| self.used_by(samples)))
            .reduce_with(|a, b| a.iter().zip(b).map(|(a, b)| a | b).collect())
            .expect("a batch has samples");
        self.bake(&used, state);

        let (learner, weights) = (self.learner, flat(&self.weights));
        let loss = (shares.zip(&mut self.gradients))
            .map(|(samples, gradient)| {
                let mut scratch = L::Scratch::default();
                let learn =
                    |sample| learner.loss(weights, sample, &mut scratch, Some(flat_mut(gradient)));
                samples.iter().map(learn).sum::<Loss>()
            })
            .sum();

        let width = self.factors.width;
        let (total, others) = self.gradients.split_first_mut().expect("there is a thread");
        for other in others {
            let sums = used_runs(total, width, &used).zip(used_runs(other, width, &used));
            sums.filter_map(|(sums, slopes)| sums.zip(slopes))
                .for_each(|(sums, slopes)| {
                    add(sums, slopes);
                    slopes.fill(0.0);
                });
        }
        (self.adam).step(state, &used, flat(total), batch.len(), rate);
        (used_runs(total, width, &used).flatten()).for_each(|slopes| slopes.fill(0.0));
        loss
    }

    /// Brings `state` and all weights up to date, and gives the weights.
    pub fn settle(&mut self, state: &mut State) -> &[f32] {
        self.adam.settle(state);
        self.bake(&vec![true; self.factors.runs()], state);
        flat(&self.weights)
    }

    /// The loss of the weights as they were last settled.
    pub fn measure(&self, samples: &[L::Sample]) -> Loss {
        let loss = |scratch: &mut L::Scratch, sample| {
            (self.learner).loss(flat(&self.weights), sample, scratch, None)
        };
        samples.par_iter().map_init(Default::default, loss).sum()
    }

    fn used_by(&self, samples: &[L::Sample]) -> Vec<bool> {
        let mut used = vec![false; self.factors.runs()];
        (samples.iter()).for_each(|sample| self.learner.mark(sample, &mut used));
        used
    }

    fn bake(&mut self, used: &[bool], state: &State) {
        let weights = flat_mut(&mut self.weights);
        (self.factors).bake(used, &self.base, &state.parameters, weights);
    }
}

/// Each run of numbers, if it is used.
fn used_runs<'a>(
    numbers: &'a mut [Row],
    width: usize,
    used: &'a [bool],
) -> impl IndexedParallelIterator<Item = Option<&'a mut [f32]>> {
    let runs = flat_mut(numbers).par_chunks_mut(width).zip(used);
    runs.map(|(run, is_used)| is_used.then_some(run))
}
