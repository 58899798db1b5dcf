//! The results folder. A game counts once its line is in `games.jsonl`. Everything else about it is
//! written first, so a run may die at any point: resuming rebuilds `games.sgf`, and playing a game
//! again replaces its psq and log. A `games.sgf` that holds more than its journal is set aside first.

mod journal;

use std::{
    fs::{self, File, TryLockError},
    io::{BufReader, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use amoba_progress::say;
use amoba_records::{psq, set_aside, sgf, write_atomically};
use anyhow::{Context, Result, bail, ensure};

use crate::{export, game::Played, record::Record, settings::Settings};
use journal::{GAMES, GameSet, SETTINGS, read_settings};
pub use journal::{read_games, require_settings};

const SGF: &str = "games.sgf";
const LOCK: &str = "lock";
/// Each has a file for a game, named by its number, with this extension.
const SUBFOLDERS: [(&str, &str); 2] = [("psq", "psq"), ("logs", "log")];
const DIGITS: usize = 6;

/// The most play that a power cut can cost. Syncing every quick game would take longer than playing it.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct Store {
    folder: PathBuf,
    synced: Instant,
    _lock: File,
}

/// Refuses a folder that holds another tournament. With `extend`, a shorter one is the same.
pub fn ensure_compatible(folder: &Path, settings: &Settings, extend: bool) -> Result<()> {
    let Some(mut earlier) = read_settings(folder)? else {
        let mut files = [GAMES, SGF]
            .map(PathBuf::from)
            .into_iter()
            .filter(|name| folder.join(name).exists());
        let stranger = files.next().or_else(|| numbered_file(folder));
        return match stranger {
            Some(name) => bail!(
                "{} holds a {} but no {SETTINGS}: choose another --out",
                folder.display(),
                name.display()
            ),
            None => Ok(()),
        };
    };
    let is_longer = settings.games > earlier.games;
    if extend && is_longer {
        earlier.games = settings.games;
    }
    let changes = settings.changes_since(&earlier);
    let advice = if is_longer && !extend && changes.len() == 1 {
        "Add --extend to play more games"
    } else {
        "Restore them to resume"
    };
    ensure!(
        changes.is_empty(),
        "{} holds a tournament with other settings:\n  {}\n{advice}, or choose another --out.",
        folder.display(),
        changes.join("\n  ")
    );
    Ok(())
}

/// Any file that a game's psq or log could replace, from `folder`.
fn numbered_file(folder: &Path) -> Option<PathBuf> {
    SUBFOLDERS.into_iter().find_map(|(subfolder, extension)| {
        let entries = fs::read_dir(folder.join(subfolder)).ok()?.flatten();
        entries
            .map(|entry| Path::new(subfolder).join(entry.file_name()))
            .find(|name| {
                let stem = name.file_stem().unwrap_or_default().to_string_lossy();
                name.extension().is_some_and(|it| it == extension)
                    && stem.len() >= DIGITS
                    && stem.parse::<u64>().is_ok()
            })
    })
}

/// Whether a path names one of the files that a run keeps in its folder.
pub fn is_own_file(path: &Path) -> bool {
    let path = path.canonicalize().unwrap_or(path.into());
    [GAMES, SETTINGS, SGF, LOCK]
        .iter()
        .any(|name| path.ends_with(name))
        && path.with_file_name(SETTINGS).exists()
}

impl Store {
    /// Creates or resumes a folder. `visit` sees each game that is already there.
    pub fn open(
        folder: &Path,
        settings: &Settings,
        extend: bool,
        mut visit: impl FnMut(&Record),
    ) -> Result<(Self, GameSet)> {
        for (subfolder, _) in SUBFOLDERS {
            fs::create_dir_all(folder.join(subfolder)).with_context(|| cannot_write(folder))?;
        }
        let lock = append_to(&folder.join(LOCK))?;
        // Some network file systems have no locks. That is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another run is using {}", folder.display());
        }
        ensure_compatible(folder, settings, extend)?;
        // Nothing is rewritten until the whole journal has proved sound.
        let sgf_path = folder.join(SGF);
        let mut old_sgf = File::open(&sgf_path).map(BufReader::new).ok();
        let mut is_as_written = old_sgf.is_some();
        let found = read_games(folder, settings, |record| {
            visit(&record);
            let text = sgf::write(&export::game(&record)?);
            is_as_written &= old_sgf
                .as_mut()
                .is_some_and(|old| goes_on_with(old, text.as_bytes()));
            Ok(())
        })?;
        is_as_written &= old_sgf.is_some_and(|mut old| matches!(old.read(&mut [0]), Ok(0)));
        if !is_as_written && sgf_path.exists() {
            let spare = set_aside(&sgf_path)?;
            say(&format!(
                "note: {SGF} held text that {GAMES} does not, and is kept as {}",
                spare.display()
            ));
        }
        write_atomically(
            &folder.join(SETTINGS),
            serde_json::to_string_pretty(settings)? + "\n",
        )?;

        let mut sgf = File::create(&sgf_path).with_context(|| cannot_write(&sgf_path))?;
        read_games(folder, settings, |record| {
            sgf.write_all(sgf::write(&export::game(&record)?).as_bytes())
                .with_context(|| cannot_write(&sgf_path))
        })?;
        let journal_path = folder.join(GAMES);
        let mut journal = append_to(&journal_path)?;
        let mut mend = || {
            File::options()
                .write(true)
                .open(&journal_path)?
                .set_len(found.sound_bytes)?;
            journal.write_all(if found.lacks_line_end { b"\n" } else { b"" })
        };
        mend().with_context(|| cannot_write(&journal_path))?;
        Ok((
            Self {
                folder: folder.into(),
                synced: Instant::now(),
                _lock: lock,
            },
            found.games,
        ))
    }

    /// After an error, nothing more may be saved until the folder is opened again.
    pub fn save(&mut self, Played { record, log }: &Played) -> Result<()> {
        let game = export::game(record)?;
        let sgf = sgf::write(&game);
        let write =
            |path: PathBuf, text: &str| fs::write(&path, text).with_context(|| cannot_write(&path));
        let [psq_path, log_path] = SUBFOLDERS.map(|(folder, extension)| {
            self.folder
                .join(format!("{folder}/{:0DIGITS$}.{extension}", record.game))
        });
        write(psq_path, &psq::write(&game)?)?;
        match log {
            Some(log) => write(log_path, log)?,
            // An attempt at this game that was never counted may have left one.
            None => drop(fs::remove_file(log_path)),
        }
        self.append(SGF, &sgf)?;
        self.append(GAMES, &(serde_json::to_string(record)? + "\n"))?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    /// It opens the file anew, as an editor that saves puts another file in the old one's place.
    fn append(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        append_to(&path)?
            .write_all(text.as_bytes())
            .with_context(|| cannot_write(&path))
    }

    pub fn sync(&mut self) -> Result<()> {
        append_to(&self.folder.join(GAMES))?
            .sync_data()
            .with_context(|| cannot_write(&self.folder.join(GAMES)))?;
        self.synced = Instant::now();
        Ok(())
    }
}

/// Reads on in a file, and tells whether it has these bytes, or ends within them.
fn goes_on_with(file: &mut impl Read, bytes: &[u8]) -> bool {
    let mut found = Vec::with_capacity(bytes.len());
    file.take(bytes.len() as u64)
        .read_to_end(&mut found)
        .is_ok()
        && bytes.starts_with(&found)
}

fn append_to(path: &Path) -> Result<File> {
    File::options()
        .create(true)
        .read(true)
        .append(true)
        .open(path)
        .with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
