//! Models in floating point, with their gradients.

pub mod adam;
pub mod aligned;
mod codes;
pub mod factors;
pub mod linear;
pub mod loss;
pub mod network;
mod network_factors;
#[cfg(test)]
mod tests;

use amoba::internal::net_file::Shape;
use amoba::internal::{Board, Cell};

use self::factors::Factors;
use self::loss::Loss;

/// What a position teaches.
pub struct Lesson<'a> {
    pub board: &'a Board,
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The moves that a search would choose among, the best first. Empty if none is to be learned.
    pub moves: &'a [Cell],
}

/// Where a weight goes in a net file, and what 1.0 is stored as there.
#[derive(Clone, Copy)]
pub struct Storage {
    pub place: usize,
    pub scale: f32,
    /// Added before rounding.
    pub offset: f32,
}

/// A kind of model, as the trainer sees it.
pub trait Learner: Sync {
    type Sample: Send + Sync;

    fn shape(&self) -> Shape;
    fn factors(&self) -> Factors;
    /// One entry for each weight.
    fn storage(&self) -> Vec<Storage>;
    fn sample(&self, lesson: &Lesson) -> Self::Sample;
    /// The loss on one sample. The slope of [`Loss::total`] is added to `gradient`, if given.
    fn loss(&self, weights: &[f32], sample: &Self::Sample, gradient: Option<&mut [f32]>) -> Loss;

    fn quantise(&self, weights: &[f32]) -> Vec<i16> {
        let mut stored = vec![0; weights.len()];
        for (weight, storage) in weights.iter().zip(self.storage()) {
            stored[storage.place] = (weight * storage.scale + storage.offset).round() as i16;
        }
        stored
    }

    fn dequantise(&self, stored: &[i16]) -> Vec<f32> {
        let weight = |at: Storage| (f32::from(stored[at.place]) - at.offset) / at.scale;
        self.storage().into_iter().map(weight).collect()
    }
}
