//! Reading `settings.json` and `games.jsonl`.

use std::{
    collections::HashMap,
    fs::File,
    io::{BufRead, BufReader, ErrorKind, Read},
    path::Path,
};

use amoba_records::{json, read_capped};
use anyhow::{Context, Result, ensure};

use crate::{
    record::{FORMAT_VERSION, Record},
    settings::Settings,
};

pub const SETTINGS: &str = "settings.json";
pub const GAMES: &str = "games.jsonl";

/// Far more than the most engines need.
const MAX_SETTINGS_MIB: u64 = 64;
/// Far more than the longest game needs.
const MAX_LINE_MIB: u64 = 1;

/// `None` if the folder holds no tournament.
pub fn read_settings(folder: &Path) -> Result<Option<Settings>> {
    let path = folder.join(SETTINGS);
    let read = || match read_capped(&path, MAX_SETTINGS_MIB) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => json::parse(&bytes?, FORMAT_VERSION).map(Some),
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn require_settings(folder: &Path) -> Result<Settings> {
    read_settings(folder)?.with_context(|| {
        format!(
            "{} holds no tournament: it has no {SETTINGS}",
            folder.display()
        )
    })
}

/// A set of game numbers, at about a bit each.
#[derive(Default)]
pub struct GameSet(HashMap<u64, u64>);

impl GameSet {
    pub fn contains(&self, game: u64) -> bool {
        self.0
            .get(&(game / 64))
            .is_some_and(|bits| bits >> (game % 64) & 1 == 1)
    }

    /// Tells whether the game is new.
    pub fn insert(&mut self, game: u64) -> bool {
        let is_new = !self.contains(game);
        *self.0.entry(game / 64).or_default() |= 1 << (game % 64);
        is_new
    }
}

#[derive(Default)]
pub struct Journal {
    pub games: GameSet,
    /// The bytes up to a last line that was cut off while being written.
    pub sound_bytes: u64,
    pub lacks_line_end: bool,
}

/// Hands over each game in the order in which they ended.
pub fn read_games(
    folder: &Path,
    settings: &Settings,
    mut visit: impl FnMut(Record) -> Result<()>,
) -> Result<Journal> {
    let path = folder.join(GAMES);
    let mut journal = Journal::default();
    let mut reader = match File::open(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(journal),
        file => BufReader::new(file.with_context(|| format!("cannot read {}", path.display()))?),
    };
    let schedule = settings.schedule();
    let mut line = Vec::new();
    for number in 1.. {
        let place = || format!("{}, line {number}", path.display());
        line.clear();
        let length = reader
            .by_ref()
            .take(MAX_LINE_MIB << 20)
            .read_until(b'\n', &mut line)
            .with_context(place)? as u64;
        ensure!(
            length < MAX_LINE_MIB << 20,
            "{}: the line is longer than {MAX_LINE_MIB} MiB",
            place()
        );
        // Or else the whole file would pass for one line that was cut off.
        ensure!(
            !line.trim_ascii().contains(&b'\r'),
            "{}: lines must end in LF or CRLF, not CR",
            place()
        );
        let is_whole = line.ends_with(b"\n");
        // A power cut may leave zeros. Other text was typed, and is not ours to drop.
        let could_be_ours = matches!(line.trim_ascii().first(), None | Some(b'{' | 0));
        if !is_whole
            && could_be_ours
            && serde_json::from_slice::<serde::de::IgnoredAny>(&line).is_err()
        {
            break;
        }
        journal.sound_bytes += length;
        journal.lacks_line_end = !is_whole;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let record: Record = json::parse(&line, FORMAT_VERSION).with_context(place)?;
        let Record {
            game, black, white, ..
        } = &record;
        let names = schedule
            .fixture(*game)
            .map(|fixture| fixture.seats.map(|seat| &settings.engines[seat].name));
        let is_scheduled = names == Some([black, white]) || names == Some([white, black]);
        ensure!(
            is_scheduled,
            "{}: game {game}, {black:?} against {white:?}, is not in this folder's schedule",
            place()
        );
        ensure!(
            journal.games.insert(*game),
            "{}: game {game} is there twice",
            place()
        );
        visit(record).with_context(place)?;
    }
    Ok(journal)
}
