//! Reading a file that may be far too large, or endless.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The whole file, or `None` if it has more than `max_bytes`.
pub fn read_capped(path: &Path, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take(max_bytes as u64 + 1)).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= max_bytes).then_some(bytes))
}
