//! Reading a file that may be far too large, and writing one all or nothing.

mod replace;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) use replace::target_of;
pub use replace::{replace, replace_by};

/// For a file of games or a library, also once unpacked. It keeps nodes and text within 32-bit indices.
pub const MAX_RECORD_MIB: u64 = 256;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || (a.canonicalize()).is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// What a folder holds, in order. Hidden files, such as those that macOS adds, are left out.
pub fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let read = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = read.with_context(|| format!("cannot read {}", folder.display()))?;
    entries.retain(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

/// Reads a whole file, unless it has more than `limit` bytes. The error does not name it.
pub fn read_capped(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_within(&file, file.metadata()?.len(), limit)
}

/// A pipe has no length to ask for, so the limit is checked on both sides of the reading.
pub fn read_within(source: impl Read, length: u64, limit: u64) -> io::Result<Vec<u8>> {
    ensure_within(length, limit)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure_within(bytes.len() as u64, limit)?;
    Ok(bytes)
}

pub fn ensure_within(length: u64, limit: u64) -> io::Result<()> {
    let message = match limit >> 20 {
        _ if length <= limit => return Ok(()),
        0 => format!("it is larger than {} KiB", limit >> 10),
        mib => format!("it is larger than {mib} MiB"),
    };
    Err(io::Error::new(ErrorKind::FileTooLarge, message))
}
