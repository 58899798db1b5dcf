//! Writing files so that none is lost: all or nothing, and never over contents that nobody has seen.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use amoba::internal::file::{replace, replace_by};
use anyhow::{Context, Result, ensure};

/// A file's length and the time of its last change.
type Stamp = (u64, Option<SystemTime>);

/// A file to write later. If something else makes or changes it meanwhile, the write is refused.
pub struct Destination {
    path: PathBuf,
    seen: Option<Stamp>,
}

impl Destination {
    /// A file that must not exist.
    pub fn new(path: &Path) -> Result<Self> {
        ensure!(!path.exists(), "{} exists already", path.display());
        let path = path.into();
        Ok(Self { path, seen: None })
    }

    /// A file that may be replaced as it is now.
    pub fn replacing(path: &Path) -> Self {
        let (path, seen) = (path.into(), stamp(path));
        Self { path, seen }
    }

    pub fn exists(&self) -> bool {
        self.seen.is_some()
    }

    /// Whether something else has made or changed the file. One that is gone has nothing to lose.
    pub fn has_changed(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.seen)
    }

    /// It may be called again, to replace what it wrote.
    pub fn write(&mut self, contents: impl AsRef<[u8]>) -> Result<()> {
        let fill = |file: &mut fs::File| file.write_all(contents.as_ref());
        replace_by(&self.path, fill, |draft, target| {
            // Unlike a rename, a link takes no name that is in use. Not every file system has links.
            if self.seen.is_none() && fs::hard_link(draft, target).is_ok() {
                return Ok(());
            }
            match self.has_changed() {
                true => Err(io::Error::other(
                    "something else has made or changed it meanwhile",
                )),
                false => fs::rename(draft, target),
            }
        })?;
        self.seen = stamp(&self.path);
        Ok(())
    }
}

/// Replaces a file of the program's own, whatever it holds.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |file| file.write_all(contents.as_ref()))
}

/// Moves a file out of the way, to `NAME.1.bak` or the first such name that is free.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let spare = |number: u64| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{number}.bak"));
        PathBuf::from(name)
    };
    let spare = (1..)
        .map(spare)
        .find(|spare| spare.symlink_metadata().is_err());
    let spare = spare.expect("the numbers do not run out");
    fs::rename(path, &spare).with_context(|| format!("cannot set {} aside", path.display()))?;
    Ok(spare)
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()))
}
