//! Weights as sums of shared parameters.
//!
//! Most lines and codes are rare. Each is therefore learned as the sum of what it has in common
//! with others and a part of its own, and only the sum is exported.

use std::collections::HashMap;
use std::ops::Range;

use amoba::internal::Rng;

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

/// Runs of `width` weights, each the sum of some runs of parameters.
pub struct Factors {
    width: usize,
    /// The run of weights and the run of parameters.
    ties: Vec<(u32, u32)>,
    /// By run of parameters.
    families: Vec<Family>,
    known: HashMap<(&'static str, Vec<usize>), u32>,
}

impl Factors {
    pub fn new(width: usize) -> Factors {
        Factors {
            width,
            ties: Vec::new(),
            families: Vec::new(),
            known: HashMap::new(),
        }
    }

    /// Adds to a run of weights the family's factor with this key.
    pub fn tie(&mut self, run: usize, family: Family, key: &[usize]) {
        let factor = self.known.entry((family.name, key.to_vec()));
        let factor = *factor.or_insert_with(|| {
            self.families.push(family);
            self.families.len() as u32 - 1
        });
        self.ties.push((run as u32, factor));
    }

    pub fn parameters(&self) -> usize {
        self.families.len() * self.width
    }

    /// Each factor's parameters.
    pub fn families(&self) -> impl Iterator<Item = (Range<usize>, Family)> {
        (0..)
            .map(|run| self.span(run))
            .zip(self.families.iter().copied())
    }

    pub fn random_parameters(&self, rng: &mut Rng) -> Vec<f32> {
        let spreads = self
            .families()
            .flat_map(|(span, family)| span.map(move |_| family.spread));
        (spreads.map(|spread| spread * (2.0 * rng.unit() as f32 - 1.0))).collect()
    }

    /// Adds the parameters to the weights that they are part of.
    pub fn bake(&self, parameters: &[f32], weights: &mut [f32]) {
        for &(run, factor) in &self.ties {
            add(&mut weights[self.span(run)], &parameters[self.span(factor)]);
        }
    }

    /// Adds the weights' slopes to those of their parameters.
    pub fn gather(&self, weights: &[f32], parameters: &mut [f32]) {
        for &(run, factor) in &self.ties {
            add(&mut parameters[self.span(factor)], &weights[self.span(run)]);
        }
    }

    fn span(&self, run: u32) -> Range<usize> {
        run as usize * self.width..(run as usize + 1) * self.width
    }
}

#[inline]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    (sums.iter_mut().zip(terms)).for_each(|(sum, term)| *sum += term);
}
