//! Weights as sums of shared parameters.
//!
//! Most lines and codes are rare. Each is therefore learned as the sum of what it has in common
//! with others and a part of its own, and only the sum is exported.

use std::collections::HashMap;

use amoba::internal::Rng;
use rayon::prelude::*;

use super::row::add;

/// A family of factors that are learned alike.
#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    /// The first values lie within this of zero.
    pub spread: f32,
    /// Multiplies the learning rate.
    pub pace: f32,
    /// The pull towards zero.
    pub decay: f32,
}

impl Family {
    pub const fn new(name: &'static str, spread: f32, pace: f32, decay: f32) -> Family {
        Family {
            name,
            spread,
            pace,
            decay,
        }
    }
}

/// A run of parameters.
pub struct Factor {
    pub family: Family,
    /// The runs of weights that it is part of.
    runs: Vec<u32>,
}

impl Factor {
    pub fn first_run(&self) -> usize {
        self.runs[0] as usize
    }
}

/// Runs of `width` weights, each the sum of some factors. Checkpoints store the factors in the
/// order in which they were first tied.
pub struct Factors {
    pub width: usize,
    pub all: Vec<Factor>,
    /// By run of weights: its factors.
    of_run: Vec<Vec<u32>>,
    known: HashMap<(&'static str, Vec<usize>), u32>,
}

impl Factors {
    pub fn new(weights: usize, width: usize) -> Factors {
        Factors {
            width,
            all: Vec::new(),
            of_run: vec![Vec::new(); weights / width],
            known: HashMap::new(),
        }
    }

    /// Adds to a run of weights the family's factor with this key.
    pub fn tie(&mut self, run: usize, family: Family, key: &[usize]) {
        let factor = self.known.entry((family.name, key.to_vec()));
        let factor = *factor.or_insert_with(|| {
            let runs = Vec::new();
            self.all.push(Factor { family, runs });
            self.all.len() as u32 - 1
        });
        self.all[factor as usize].runs.push(run as u32);
        self.of_run[run].push(factor);
    }

    pub fn runs(&self) -> usize {
        self.of_run.len()
    }

    /// Random parameters for the weights that are fresh, and zeros for the others.
    pub fn first_parameters(&self, is_fresh: impl Fn(usize) -> bool, rng: &mut Rng) -> Vec<f32> {
        let mut parameters = Vec::new();
        for factor in &self.all {
            let weights = factor.first_run() * self.width..(factor.first_run() + 1) * self.width;
            let spreads = weights.map(|weight| f32::from(is_fresh(weight)) * factor.family.spread);
            parameters.extend(spreads.map(|spread| spread * (2.0 * rng.unit() as f32 - 1.0)));
        }
        parameters
    }

    /// Sets the used runs of weights to `base` plus their factors.
    pub fn bake(&self, used: &[bool], base: &[f32], parameters: &[f32], weights: &mut [f32]) {
        let runs = weights.par_chunks_mut(self.width).zip(used).enumerate();
        runs.filter(|(_, (_, is_used))| **is_used)
            .for_each(|(run, (weights, _))| {
                weights.copy_from_slice(self.run_of(base, run as u32));
                for &factor in &self.of_run[run] {
                    add(weights, self.run_of(parameters, factor));
                }
            });
    }

    /// Adds to a factor's slopes those of its used weights. Says whether it has any.
    pub fn gather(
        &self,
        factor: &Factor,
        used: &[bool],
        gradient: &[f32],
        slopes: &mut [f32],
    ) -> bool {
        let runs = factor.runs.iter().filter(|&&run| used[run as usize]);
        runs.fold(false, |_, &run| {
            add(slopes, self.run_of(gradient, run));
            true
        })
    }

    fn run_of<'a>(&self, numbers: &'a [f32], run: u32) -> &'a [f32] {
        &numbers[run as usize * self.width..][..self.width]
    }
}
