//! Writing files so that none is lost: all or nothing, and never over contents that nobody has seen.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

const DRAFT_PREFIX: &str = ".amoba-draft-";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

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
        write(&self.path, contents.as_ref(), |draft, target| {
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
    write(path, contents.as_ref(), |draft, target| {
        fs::rename(draft, target)
    })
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

/// Writes a draft beside the file and flushes it, for `place` to put where the file is.
fn write(
    path: &Path,
    contents: &[u8],
    place: impl FnOnce(&Path, &Path) -> io::Result<()>,
) -> Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let write = || {
        let target = follow_links(path)?;
        let old = fs::metadata(&target).ok();
        if (old.as_ref()).is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only or not a plain file"));
        }
        remove_dead_drafts(&target);
        let (draft, mut file) = loop {
            let serial = DRAFTS.fetch_add(1, Ordering::Relaxed);
            let draft =
                target.with_file_name(format!("{DRAFT_PREFIX}{}-{serial}.tmp", std::process::id()));
            match File::create_new(&draft) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => break (draft, file?),
            }
        };
        let fill = || {
            let _ = file.lock();
            if let Some(old) = old {
                file.set_permissions(old.permissions())?;
            }
            file.write_all(contents)?;
            file.sync_all()?;
            place(&draft, &target)
        };
        let outcome = fill();
        let _ = fs::remove_file(&draft);
        outcome
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A link stays a link, even if its target is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name("").join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("it is a link that leads in a circle"))
}

/// A writer locks its draft before the first byte, so one with bytes and no lock is a killed program's.
fn remove_dead_drafts(target: &Path) {
    let entries = fs::read_dir(target.with_file_name("."))
        .into_iter()
        .flatten()
        .flatten();
    for entry in entries.filter(|entry| {
        entry
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX)
    }) {
        let has_bytes = entry
            .metadata()
            .is_ok_and(|draft| draft.is_file() && draft.len() > 0);
        let open = || File::options().write(true).open(entry.path());
        if has_bytes && open().is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
