//! SGF, as five-in-a-row programs write it. Reading and writing lose no property.

mod games;
mod read;
mod rows;
mod tokens;
mod write;

pub use games::parse;
pub(crate) use games::{parse_games, stray_text};
pub(crate) use read::declared_charset;
pub use write::write;

/// The `AP` of a file that had none. It tells ours from those whose `aa` is a1.
const APPLICATION: &str = "Amoba";
