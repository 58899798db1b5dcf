//! Taking up a stopped run from what it saved.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use amoba::internal::net_file;
use amoba_records::write_atomically;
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

/// For a file that a run is going to write, and did not make.
pub fn ensure_absent(path: &Path) -> Result<()> {
    ensure!(
        path.symlink_metadata().is_err(),
        "{} is not from this run, and would be replaced; move it, or use a new folder",
        path.display()
    );
    Ok(())
}

/// Whether two files hold the same weights, in whichever versions.
pub fn is_same_net(one: &[u8], other: &[u8]) -> bool {
    matches!([one, other].map(net_file::read), [Ok((_, one)), Ok((_, other))] if one == other)
}

/// Writes a net, unless it is there already. Another file is never replaced.
pub fn write_net_once(path: &Path, net: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|there| is_same_net(&there, net)) {
        return Ok(());
    }
    ensure_absent(path)?;
    write_atomically(path, net)
}
