//! SGF, as five-in-a-row programs write it. Reading and writing lose no property.

mod read;
mod rows;
mod tokens;
mod write;

pub(crate) use read::declared_charset;
pub use read::parse;
pub use write::write;

/// The `AP` of a file that had none. It tells ours from those whose `aa` is a1.
const APPLICATION: &str = "Amoba";
