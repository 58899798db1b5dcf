//! Taking up a stopped run from what it saved.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub fn read_if_present<T>(path: &Path, parse: impl Fn(&[u8]) -> Result<T>) -> Result<Option<T>> {
    let read = || match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => parse(&bytes?).map(Some),
    };
    read().with_context(|| format!("cannot resume from {}", path.display()))
}

pub fn ensure_same_run(folder: &Path, there: &str, here: &str) -> Result<()> {
    ensure!(
        there == here,
        "{} holds another run; use a new folder\n  there: {there}\n  here:  {here}",
        folder.display()
    );
    Ok(())
}
