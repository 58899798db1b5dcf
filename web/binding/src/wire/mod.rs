//! The engine's types as JSON.

mod job;
mod position;
mod reviewed;
mod score;
mod word;

pub use job::{Finding, Inquiry, Job};
pub use position::{Color, Position, Stone};
pub use reviewed::{Reviewed, open_sgf};
pub use score::{Candidate, Judgement, Line, RESULTS, Score, result_text};
pub use word::{Word, plain, words};
