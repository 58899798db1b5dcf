//! The results folder. A game counts once its line is in `games.jsonl`. Everything else about it is
//! written first, so a run may die at any point: resuming rebuilds `games.sgf`, and playing a game
//! again replaces its psq and log.

mod journal;

use std::{
    fs::{self, File, TryLockError},
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use amoba_records::{psq, sgf, write_atomically};
use anyhow::{Context, Result, bail, ensure};

use crate::{export, game::Played, record::Record, settings::Settings};
use journal::{GAMES, SETTINGS, read_settings};
pub use journal::{GameSet, read_games, require_settings};

const SGF: &str = "games.sgf";

/// The most play that a power cut can cost. Syncing every quick game would take longer than playing it.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct Store {
    folder: PathBuf,
    journal: File,
    sgf: File,
    synced: Instant,
    _lock: File,
}

/// Refuses a folder that holds another tournament. With `extend`, a shorter one is the same.
pub fn ensure_compatible(folder: &Path, settings: &Settings, extend: bool) -> Result<()> {
    let Some(mut earlier) = read_settings(folder)? else {
        let stranger = [GAMES, SGF]
            .into_iter()
            .find(|name| folder.join(name).exists());
        return match stranger {
            Some(name) => bail!(
                "{} holds a {name} but no {SETTINGS}: choose another --out",
                folder.display()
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

impl Store {
    /// Creates or resumes a folder. `visit` sees each game that is already there.
    pub fn open(
        folder: &Path,
        settings: &Settings,
        extend: bool,
        mut visit: impl FnMut(&Record),
    ) -> Result<(Self, GameSet)> {
        for subfolder in ["psq", "logs"] {
            fs::create_dir_all(folder.join(subfolder)).with_context(|| cannot_write(folder))?;
        }
        let lock = append_to(&folder.join("lock"))?;
        // Some network file systems have no locks. That is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another run is using {}", folder.display());
        }
        ensure_compatible(folder, settings, extend)?;
        // Nothing is rewritten until the whole journal has proved sound.
        let found = read_games(folder, settings, |record| {
            visit(&record);
            export::game(&record).map(drop)
        })?;
        write_atomically(
            &folder.join(SETTINGS),
            serde_json::to_string_pretty(settings)? + "\n",
        )?;

        let sgf_path = folder.join(SGF);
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
                journal,
                sgf,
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
        write(
            self.folder.join(format!("psq/{:06}.psq", record.game)),
            &psq::write(&game)?,
        )?;
        let log_path = self.folder.join(format!("logs/{:06}.log", record.game));
        match log {
            Some(log) => write(log_path, log)?,
            // An attempt at this game that was never counted may have left one.
            None => drop(fs::remove_file(log_path)),
        }
        self.sgf
            .write_all(sgf.as_bytes())
            .with_context(|| cannot_write(&self.folder.join(SGF)))?;

        let line = serde_json::to_string(record)? + "\n";
        self.journal
            .write_all(line.as_bytes())
            .with_context(|| cannot_write(&self.folder.join(GAMES)))?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    pub fn sync(&mut self) -> Result<()> {
        self.journal
            .sync_data()
            .with_context(|| cannot_write(&self.folder.join(GAMES)))?;
        self.synced = Instant::now();
        Ok(())
    }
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
