//! Gradient descent on batches of samples.

use rayon::prelude::*;

use crate::learn::Learner;
use crate::learn::adam::Adam;
use crate::learn::aligned::Aligned;
use crate::learn::factors::{Factors, add};
use crate::learn::loss::Loss;

pub struct Descent<'a, L> {
    learner: &'a L,
    factors: &'a Factors,
    /// What the parameters are added to: an earlier net, or zeros.
    base: Vec<f32>,
    weights: Aligned,
    /// The weights' slopes, for each thread.
    gradients: Vec<Aligned>,
    parameter_slopes: Aligned,
}

impl<'a, L: Learner> Descent<'a, L> {
    pub fn new(learner: &'a L, factors: &'a Factors, base: Vec<f32>, adam: &Adam) -> Self {
        let mut weights = Aligned::zeros(base.len());
        weights.copy_from_slice(&base);
        factors.bake(&adam.parameters, &mut weights);
        Descent {
            learner,
            factors,
            gradients: (0..rayon::current_num_threads())
                .map(|_| Aligned::zeros(base.len()))
                .collect(),
            parameter_slopes: Aligned::zeros(factors.parameters()),
            base,
            weights,
        }
    }

    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    pub fn step(&mut self, adam: &mut Adam, batch: &[L::Sample], rate: f32) -> Loss {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let loss = (shares.zip(&mut self.gradients))
            .map(|(samples, gradient)| {
                let learn = |sample| self.learner.loss(&self.weights, sample, Some(gradient));
                samples.iter().map(learn).sum::<Loss>()
            })
            .sum();
        let (total, others) = self.gradients.split_first_mut().expect("there is a thread");
        others.iter().for_each(|gradient| add(total, gradient));
        self.factors.gather(total, &mut self.parameter_slopes);
        self.gradients
            .iter_mut()
            .for_each(|gradient| gradient.fill(0.0));

        adam.step(self.factors, &mut self.parameter_slopes, batch.len(), rate);
        self.weights.copy_from_slice(&self.base);
        self.factors.bake(&adam.parameters, &mut self.weights);
        loss
    }

    pub fn measure(&self, samples: &[L::Sample]) -> Loss {
        let loss = |sample| self.learner.loss(&self.weights, sample, None);
        samples.par_iter().map(loss).sum()
    }
}
