//! Models in floating point, with their gradients.

pub mod adam;
mod codes;
pub mod factors;
mod features;
mod graph;
mod layers;
pub mod linear;
pub mod loss;
pub mod network;
pub mod quantisation;
pub mod revive;
pub mod row;
pub mod slim;
mod table;
#[cfg(test)]
mod tests;

use amoba::internal::net_file::Shape;
use amoba::internal::{Board, Cell};

use self::factors::Factors;
use self::loss::Loss;
use self::quantisation::Quantisation;

/// A position with its targets.
pub struct TrainingPosition<'a> {
    pub board: &'a Board,
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The moves that a search would choose among, the best first. Empty if none is to be learned.
    pub moves: &'a [Cell],
    /// For the first of them, the chance that each is the best. The others have none.
    pub chances: &'a [f32],
}

/// A kind of model, as the trainer sees it.
pub trait Learner: Sync {
    /// A training position as the model's inputs.
    type Sample: Send + Sync;
    /// Buffers that a thread keeps from sample to sample.
    type Scratch: Default;

    fn weights(&self) -> usize;
    /// What the file of these weights says of them.
    fn shape(&self, stored: &[i16]) -> Shape;
    fn factors(&self) -> Factors;
    fn quantisation(&self) -> Quantisation;
    /// Whether a weight must start at random to learn at all, given the `stored` ones of a net that
    /// is trained on. A new net has none stored.
    fn is_fresh(&self, stored: &[i16]) -> impl Fn(usize) -> bool;
    fn sample(&self, position: &TrainingPosition) -> Self::Sample;
    /// Marks the runs of weights that a sample reads. A step of training visits no others.
    fn mark(&self, sample: &Self::Sample, used: &mut [bool]);
    /// The loss on one sample. The slope of [`Loss::total`] is added to `gradient`, if given.
    fn loss(
        &self,
        weights: &[f32],
        sample: &Self::Sample,
        scratch: &mut Self::Scratch,
        gradient: Option<&mut [f32]>,
    ) -> Loss;
}
