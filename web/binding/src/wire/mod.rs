//! The engine's types as JSON.

mod job;
mod names;
mod position;
mod reviewed;
mod score;

pub use job::{Finding, Inquiry, Job};
pub use names::named;
pub use position::{Position, Stone};
pub use reviewed::{Reviewed, open_sgf};
pub use score::{Candidate, Judgement, Line, Score};
