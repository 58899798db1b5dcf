//! Keeps the open database safe: saves it beside the session, whatever that is doing, and to another
//! file when its own cannot take it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, process};

use anyhow::{Error, Result};

use crate::database::{Analysis, Database, Record, Snapshot};
use crate::protocol::output::{complain, complaint};
use crate::protocol::system::spawn_small;
use crate::strategy::Records;
use crate::{Point, Position};

/// A change is saved at the second look that finds it, so that a burst of them is saved once.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// From the start of one unasked save to that of the next.
const PAUSE: Duration = Duration::from_secs(5);
/// The same after a failure, unless there is more to save.
const RETRY_PAUSE: Duration = Duration::from_secs(60);

pub struct Keeper {
    shared: Arc<Shared>,
    /// Dropping it ends the thread. There is none if the system had none to give.
    thread: Option<Sender<()>>,
}

/// Whoever needs both locks takes `saver` first.
struct Shared {
    saver: Mutex<Saver>,
    database: Mutex<Database>,
}

impl Records for Shared {
    fn get(&self, position: &Position) -> Option<Record> {
        lock(&self.database).get(position)
    }

    fn legal_children(&self, position: &Position) -> Vec<(Point, Record)> {
        lock(&self.database).legal_children(position)
    }
}

#[derive(Default)]
struct Saver {
    last_began: Option<Instant>,
    /// What the user was last told of an unasked save, which is not said twice.
    told: String,
    /// The file that holds what the database's own would not take.
    rescue: Option<PathBuf>,
}

/// A save that failed.
pub struct Unsaved {
    /// It says where the work went.
    pub cause: Error,
    pub is_rescued: bool,
}

impl Keeper {
    pub fn new(database: Database) -> Keeper {
        let shared = Arc::new(Shared {
            saver: Mutex::default(),
            database: Mutex::new(database),
        });
        let (sender, closed) = mpsc::channel();
        let kept = shared.clone();
        let keep = move || {
            let mut had_changes = false;
            while closed.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                if had_changes {
                    kept.save_if_due();
                }
                had_changes = lock(&kept.database).has_changes();
            }
        };
        let thread = spawn_small(keep).then_some(sender);
        Keeper { shared, thread }
    }

    /// It never waits for a file to be written.
    pub fn database(&self) -> MutexGuard<'_, Database> {
        lock(&self.shared.database)
    }

    /// The means to read from the search's own thread.
    pub fn records(&self) -> Arc<dyn Records> {
        self.shared.clone()
    }

    /// The means to file from the search's own thread.
    pub fn filer(&self) -> impl Fn(&Position, &Analysis) -> Result<()> + Send + Sync + use<> {
        let shared = self.shared.clone();
        move |position, analysis| lock(&shared.database).store_so_far(position, analysis)
    }

    /// For work that may save on its way.
    pub fn alone<T>(&self, work: impl FnOnce(&mut Database) -> T) -> T {
        let _saver = lock(&self.shared.saver);
        work(&mut self.database())
    }

    pub fn save(&self) -> Result<(), Unsaved> {
        self.shared.save(&mut lock(&self.shared.saver))
    }

    /// Waits for a save that is under way.
    pub fn has_changes(&self) -> bool {
        self.alone(|database| database.has_changes())
    }

    pub fn save_copy(&self, path: &Path) -> Result<()> {
        self.alone(|database| database.snapshot().save_copy(path))
    }

    /// For want of a thread, the session saves between commands.
    pub fn save_by_hand(&self) {
        if self.thread.is_none() {
            self.shared.save_if_due();
        }
    }
}

impl Shared {
    fn save_if_due(&self) {
        let saver = &mut *lock(&self.saver);
        let pause = match &*lock(&self.database) {
            database if database.has_new_changes() => PAUSE,
            database if database.has_changes() => RETRY_PAUSE,
            _ => return,
        };
        if saver
            .last_began
            .is_some_and(|began| began.elapsed() < pause)
        {
            return;
        }
        match self.save(saver) {
            Ok(()) => saver.told.clear(),
            Err(Unsaved { cause, .. }) if complaint(&cause) == saver.told => {}
            Err(Unsaved { cause, .. }) => {
                complain(&cause);
                saver.told = complaint(&cause);
            }
        }
    }

    fn save(&self, saver: &mut Saver) -> Result<(), Unsaved> {
        saver.last_began = Some(Instant::now());
        // It outlives the lock, as letting go of a large table takes time.
        let snapshot = lock(&self.database).snapshot();
        let Err(cause) = (snapshot.save()).and_then(|saved| lock(&self.database).go_on_from(saved))
        else {
            if let Some(rescue) = saver.rescue.take() {
                fs::remove_file(rescue).ok();
            }
            return Ok(());
        };
        let rescued = saver.rescue(&snapshot);
        Err(Unsaved {
            is_rescued: rescued.is_some(),
            cause: cause.context(rescued.unwrap_or("the changes are not saved".into())),
        })
    }
}

impl Saver {
    /// Saves beside the database, or else in the home folder, or else in a temporary one, and says where.
    fn rescue(&mut self, snapshot: &Snapshot) -> Option<String> {
        let stem = snapshot.path().file_stem()?.to_string_lossy();
        let name = |number: u32| match number {
            1 => format!("{stem}.rescued-{}.db", process::id()),
            _ => format!("{stem}.rescued-{}-{number}.db", process::id()),
        };
        let folders: [&dyn Fn() -> Option<PathBuf>; 3] = [
            &|| snapshot.path().parent().map(Into::into),
            &env::home_dir,
            &|| {
                Some(
                    tempfile::Builder::new()
                        .prefix("amoba-")
                        .tempdir()
                        .ok()?
                        .keep(),
                )
            },
        ];
        let unused = |folder: PathBuf| {
            (1..)
                .map(|number| folder.join(name(number)))
                .find(|path| !path.exists())
        };
        let new_paths = folders.iter().filter_map(|folder| unused(folder()?));
        self.rescue
            .clone()
            .into_iter()
            .chain(new_paths)
            .find_map(|path| {
                let news = if snapshot.save_copy(&path).is_ok() {
                    format!("saved to {} instead", path.display())
                } else {
                    snapshot.save_changes_alone(&path).ok()?;
                    format!("saved only the changes, for a merge, to {}", path.display())
                };
                self.rescue = Some(path);
                Some(news)
            })
    }
}

/// What a panic left behind is still the best that there is to save.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
