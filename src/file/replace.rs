//! Writes a file all or nothing.

use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};

const DRAFT_PREFIX: &str = ".amoba-draft-";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whatever happens, the file holds either its old contents or all that `fill` writes.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    replace_by(path, fill, |draft, target| fs::rename(draft, target))
}

/// Fills a draft beside the file and flushes it, for `place` to put where the file is.
pub fn replace_by(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
    place: impl FnOnce(&Path, &Path) -> io::Result<()>,
) -> Result<()> {
    let write = || {
        let target = target_of(path);
        // What is still a link here leads in a circle.
        let old = fs::symlink_metadata(&target).ok();
        if (old.as_ref()).is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only or not a plain file"));
        }
        remove_dead_drafts(&target);
        let (draft, mut file) = new_draft(&target)?;
        let finish = || {
            let _ = file.lock();
            if let Some(old) = old {
                file.set_permissions(old.permissions())?;
            }
            fill(&mut file)?;
            file.sync_all()?;
            place(&draft, &target)
        };
        let outcome = finish();
        let _ = fs::remove_file(&draft);
        outcome
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Where a link leads, even if there is no file there yet.
pub(crate) fn target_of(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let links = std::iter::successors(Some(path.into()), follow).take(MOST_LINKS);
    links.last().expect("the path itself comes first")
}

fn new_draft(target: &Path) -> io::Result<(PathBuf, File)> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    loop {
        let (process, serial) = (std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed));
        let draft = target.with_file_name(format!("{DRAFT_PREFIX}{process}-{serial}.tmp"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => return Ok((draft, file?)),
        }
    }
}

/// A writer locks its draft before the first byte, so one with bytes and no lock is a killed program's.
fn remove_dead_drafts(target: &Path) {
    let is_dead = |entry: &DirEntry| {
        let open = || File::options().write(true).open(entry.path());
        (entry.file_name().to_string_lossy()).starts_with(DRAFT_PREFIX)
            && (entry.metadata()).is_ok_and(|draft| draft.is_file() && draft.len() > 0)
            && open().is_ok_and(|draft| draft.try_lock().is_ok())
    };
    let entries = fs::read_dir(target.with_file_name(".")).into_iter();
    for entry in entries.flatten().flatten().filter(is_dead) {
        let _ = fs::remove_file(entry.path());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_link_stays_one_and_a_killed_saves_draft_goes() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, draft] =
            ["link", "a.db", ".amoba-draft-0-0.tmp"].map(|it| folder.path().join(it));
        std::os::unix::fs::symlink("a.db", &link).unwrap();
        fs::write(&draft, "half").unwrap();
        replace(&link, |file| file.write_all(b"new")).unwrap();
        assert!(replace(&link, |_| Err(io::ErrorKind::StorageFull.into())).is_err());
        assert!(link.is_symlink() && fs::read_dir(&folder).unwrap().count() == 2);
        assert_eq!(fs::read(target).unwrap(), b"new");
    }
}
