//! Versioned JSON files, and the folder where they are kept between runs.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_FILE_MIB: u64 = 16;

/// A format that is written with a `version` field.
pub trait Versioned {
    const VERSION: u32;
}

#[derive(Serialize)]
struct Envelope<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

pub fn to_json<T: Versioned + Serialize>(contents: &T) -> Result<String> {
    let version = T::VERSION;
    Ok(serde_json::to_string_pretty(&Envelope { version, contents })? + "\n")
}

pub fn from_json<T: Versioned + DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    amoba_records::json::parse(bytes, T::VERSION)
}

/// Reads a file and converts its contents. An error from either step names the file.
pub fn read<T: Versioned + DeserializeOwned, U>(
    path: &Path,
    convert: impl FnOnce(T) -> Result<U>,
) -> Result<U> {
    let read = || {
        let (mut bytes, limit) = (Vec::new(), MAX_FILE_MIB << 20);
        let length = File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(length as u64 <= limit, "it is over {MAX_FILE_MIB} MiB");
        convert(from_json(&bytes)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn write<T: Versioned + Serialize>(path: &Path, contents: &T) -> Result<()> {
    amoba_records::write_atomically(path, to_json(contents)?)
}

/// The folder for the unfinished game and the puzzle progress.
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

    /// The path for a file that is about to be written.
    pub fn prepare(&self, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(&self.0).with_context(|| format!("cannot make {}", self.0.display()))?;
        Ok(self.0.join(name))
    }

    pub fn save<T: Versioned + Serialize>(&self, name: &str, contents: &T) -> Result<()> {
        write(&self.prepare(name)?, contents)
    }

    /// As [`read`], if the file is there. One that fails is moved out of the next save's way.
    pub fn load<T: Versioned + DeserializeOwned, U>(
        &self,
        name: &str,
        convert: impl FnOnce(T) -> Result<U>,
    ) -> Result<Option<U>> {
        let path = self.0.join(name);
        if !path.exists() {
            return Ok(None);
        }
        read(&path, convert).map(Some).map_err(|error| {
            let mut spare_names = (1..).map(|number| format!("{name}.{number}.bak"));
            let spare = spare_names.find(|spare| !self.0.join(spare).exists());
            match spare.filter(|spare| fs::rename(&path, self.0.join(spare)).is_ok()) {
                Some(spare) => anyhow!("{error:#}. It is kept as {spare}"),
                None => error,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Note {
        text: String,
    }

    impl Versioned for Note {
        const VERSION: u32 = 1;
    }

    #[test]
    fn a_file_from_notepad_reads_like_a_clean_one() {
        let note: Note =
            from_json("\u{feff}{\r\n\"text\": \"hi\", \"version\": 1}\r\n".as_bytes()).unwrap();
        assert_eq!(note.text, "hi");
    }

    #[test]
    fn damaged_and_newer_files_are_named_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path());
        let cases = [
            ("{\n\"version\": 1,", "line 2"),
            ("{\"version\": 2}", "version 2"),
        ];
        for (number, (text, cause)) in (1..).zip(cases) {
            fs::write(folder.path().join("note"), text).unwrap();
            let error = store.load("note", Ok::<Note, _>).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
            let kept = folder.path().join(format!("note.{number}.bak"));
            assert_eq!(fs::read_to_string(kept).unwrap(), text);
            assert_eq!(store.load("note", Ok::<Note, _>).unwrap(), None);
        }
    }
}
