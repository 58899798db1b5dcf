//! Files that are written whole or not at all, and read back with their version checked.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("part");
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn read_if_present<T>(path: &Path, parse: impl Fn(&[u8]) -> Result<T>) -> Result<Option<T>> {
    let read = || match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => parse(&bytes?).map(Some),
    };
    read().with_context(|| format!("cannot resume from {}", path.display()))
}

/// Reads a JSON object whose `version` must be `known`.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8], known: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Versioned { version } = serde_json::from_slice(bytes)?;
    ensure!(
        version == known,
        "it has format version {version}, and this trainer reads {known}"
    );
    Ok(serde_json::from_slice(bytes)?)
}

pub fn ensure_same_run(folder: &Path, there: &str, here: &str) -> Result<()> {
    ensure!(
        there == here,
        "{} holds another run; use a new folder\n  there: {there}\n  here:  {here}",
        folder.display()
    );
    Ok(())
}
