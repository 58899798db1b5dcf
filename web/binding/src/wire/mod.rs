//! The engine's types as JSON.

mod job;
mod position;
mod score;
mod word;

pub use job::{Finding, Job};
pub use position::{Color, Position, Stone};
pub use score::{Candidate, Judgement, Line, Score};
pub use word::{Word, plain, words};
