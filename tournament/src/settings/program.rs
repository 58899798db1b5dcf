//! Finding an engine's program, and noticing when it changes.

use std::{
    env, fs,
    io::{self, Read},
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub path: PathBuf,
    /// Whether it was found through PATH, as an interpreter would be.
    pub is_command: bool,
    stamp: Option<(u64, SystemTime)>,
}

impl Program {
    /// Looks in `base`, and then for a bare name on PATH.
    pub fn find(given: &Path, base: &Path) -> Result<Self> {
        let in_folder = |folder: &Path| {
            let mut with_suffix = folder.join(given).into_os_string();
            with_suffix.push(env::consts::EXE_SUFFIX);
            [folder.join(given), with_suffix.into()]
                .into_iter()
                .find(|path| path.is_file())
        };
        let search_path = env::var_os("PATH").filter(|_| given.components().count() == 1);
        let (path, is_command) = if let Some(path) = in_folder(base) {
            (path, false)
        } else if let Some(path) = search_path
            .iter()
            .flat_map(env::split_paths)
            .find_map(|folder| in_folder(&folder))
        {
            (path, true)
        } else if base.join(given).is_dir() {
            bail!("it is a folder, not a program");
        } else if given.to_string_lossy().contains(' ') {
            bail!("there is no such file; arguments go after the path, each as arg=TEXT");
        } else {
            bail!("there is no such file");
        };
        Ok(Self {
            stamp: stamp(&path),
            path: path::absolute(path)?,
            is_command,
        })
    }

    /// A restart after a rebuild would put another engine's games under this one's name.
    pub fn ensure_unchanged(&self) -> Result<()> {
        ensure!(
            stamp(&self.path) == self.stamp,
            "{} has changed or gone since the run began",
            self.path.display()
        );
        Ok(())
    }

    pub fn checksum(&self) -> Result<String> {
        fs::File::open(&self.path)
            .and_then(checksum)
            .with_context(|| format!("cannot read {}", self.path.display()))
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// FNV-1a in 64 bits: enough to notice a change, and the same in every version.
pub fn checksum(mut source: impl Read) -> io::Result<String> {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut chunk = vec![0; 1 << 16];
    while let count @ 1.. = source.read(&mut chunk)? {
        for &byte in &chunk[..count] {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    Ok(format!("{hash:016x}"))
}
