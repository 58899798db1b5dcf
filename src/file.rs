//! Reading a file that may be far too large, and writing one all or nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};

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

/// Replaces a file so that, whatever happens, it holds either its old contents or all the new.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);

    // Through a link, it is the target that gets replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if old
        .as_ref()
        .is_some_and(|old| !old.is_file() || old.permissions().readonly())
    {
        return Err(io::Error::other("it is read-only or not a plain file"));
    }
    let serial = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = path.with_file_name(format!(".amoba-{}-{serial}.tmp", std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}
