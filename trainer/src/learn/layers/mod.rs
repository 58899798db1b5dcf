//! The network's layers. Each has its forward pass, its gradient, and how its weights are stored.

mod bias;
mod dense;
mod embedding;
mod policy;
mod pool;
mod windows;

pub use bias::{Bias, TempoBias};
pub use dense::{Dense, Relu, Scalar};
pub use embedding::Embedding;
pub use policy::{CellScores, MoveLogits, Neighbours};
pub use pool::Pool;
pub use windows::Windows;
