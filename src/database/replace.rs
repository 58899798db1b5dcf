//! Writes a file all or nothing.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whatever happens, the file holds either its old contents or all that `fill` writes.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let target = target_of(path);
    // Always the same name, so the next save clears away what a killed one left.
    let draft = beside(&target, ".", ".tmp");
    let write = || {
        let old = fs::metadata(&target).ok();
        if (old.as_ref()).is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only or not a plain file"));
        }
        fs::remove_file(&draft).ok();
        let mut file = File::create_new(&draft)?;
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        fill(&mut file)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &target)
    };
    let written = write().inspect_err(|_| drop(fs::remove_file(&draft)));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Where a link leads, even if there is no file there yet.
pub(super) fn target_of(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let links = std::iter::successors(Some(path.into()), follow).take(MOST_LINKS);
    links.last().expect("the path itself comes first")
}

/// The file in the same folder whose name has these words before and after.
pub(super) fn beside(path: &Path, before: &str, after: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(OsString::from_iter([before.as_ref(), name, after.as_ref()]))
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_link_stays_one_and_a_killed_saves_draft_goes() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, draft] = ["link", "a.db", ".a.db.tmp"].map(|it| folder.path().join(it));
        std::os::unix::fs::symlink("a.db", &link).unwrap();
        fs::write(&draft, "half").unwrap();
        replace(&link, |file| file.write_all(b"new")).unwrap();
        assert!(replace(&link, |_| Err(io::ErrorKind::StorageFull.into())).is_err());
        assert!(link.is_symlink() && !draft.exists());
        assert_eq!(fs::read(target).unwrap(), b"new");
    }
}
