//! The folder where the game in hand and the puzzle progress are kept between runs.

use std::fs;
use std::path::{Path, PathBuf};

use amoba_records::Destination;
use amoba_study::table::MOST_TREE_BYTES;
use anyhow::{Context, Result, anyhow, ensure};

const MAX_FILE_MIB: u64 = 16;
const _: () = assert!(2 * MOST_TREE_BYTES as u64 <= MAX_FILE_MIB << 20);

/// Reads a file of ours and parses it. An error from either step names the file.
pub fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let read = || parse(&amoba_records::read_capped(path, MAX_FILE_MIB)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file of puzzles that grows, for as long as [`read`] would take it back.
pub fn write_puzzles(out: &mut Destination, text: &[u8]) -> Result<()> {
    ensure!(
        text.len() as u64 <= MAX_FILE_MIB << 20,
        "the file of puzzles is full: it may have {MAX_FILE_MIB} MiB"
    );
    out.write(text)
}

#[derive(Clone)]
pub struct Store(PathBuf);

impl Store {
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        Store(folder.into())
    }

    pub fn of_user() -> Store {
        match std::env::var_os("AMOBA_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Store::at(home),
            None => Store::at(dirs::data_dir().unwrap_or_default().join("amoba")),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The path for a file that is about to be written.
    pub fn prepare(&self, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(&self.0).with_context(|| format!("cannot make {}", self.0.display()))?;
        Ok(self.path(name))
    }

    /// As [`read`], if the file is there. One that fails is moved out of the next save's way.
    pub fn load<T>(&self, name: &str, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>> {
        let path = self.path(name);
        if !path.exists() {
            return Ok(None);
        }
        read(&path, parse)
            .map(Some)
            .map_err(|error| match amoba_records::set_aside(&path) {
                Ok(spare) => anyhow!(
                    "{error:#}. It is kept as {}",
                    spare.file_name().unwrap_or_default().display()
                ),
                Err(_) => error,
            })
    }
}

#[cfg(test)]
mod tests {
    use amoba_study::puzzles::Progress;

    use super::*;

    #[test]
    fn a_file_from_notepad_reads_like_a_clean_one() {
        let folder = tempfile::tempdir().unwrap();
        let text = "\u{feff}{\r\n\"solved\": [\"hi\"], \"version\": 1}\r\n";
        fs::write(folder.path().join("note"), text).unwrap();
        let progress = Store::at(folder.path()).load("note", Progress::parse);
        assert!(progress.unwrap().unwrap().write().unwrap().contains("hi"));
    }

    #[test]
    fn damaged_and_newer_files_are_named_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path());
        let cases = [
            ("{\n\"version\": 1,", "line 2"),
            ("{\"version\": 3}", "version 3"),
        ];
        for (number, (text, cause)) in (1..).zip(cases) {
            fs::write(folder.path().join("note"), text).unwrap();
            let error = store
                .load("note", Progress::parse)
                .err()
                .unwrap()
                .to_string();
            assert!(error.contains(cause), "{error}");
            let kept = folder.path().join(format!("note.{number}.bak"));
            assert_eq!(fs::read_to_string(kept).unwrap(), text);
            assert!(store.load("note", Progress::parse).unwrap().is_none());
        }
    }

    #[test]
    fn a_file_stops_growing_where_it_can_still_be_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("puzzles.json");
        let (mut out, most) = (
            Destination::new(&path).unwrap(),
            (MAX_FILE_MIB << 20) as usize,
        );
        write_puzzles(&mut out, &vec![b' '; most]).unwrap();
        assert!(write_puzzles(&mut out, &vec![b' '; most + 1]).is_err());
        assert_eq!(read(&path, |bytes| Ok(bytes.len())).unwrap(), most);
    }
}
