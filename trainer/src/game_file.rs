//! Append-only files of games. Each record carries its length and a checksum, so a write that
//! was cut off costs only that game. The first record says what played the games.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::game::Game;

pub const EXTENSION: &str = "games";
const MAGIC: &[u8; 8] = b"AMOBAGMS";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = MAGIC.len() + size_of::<u16>();
/// A full 22x22 board with its length and checksum fits in this.
const LONGEST_RECORD: usize = 3_000;

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

#[derive(Default)]
struct Contents {
    origin: String,
    games: Vec<Game>,
    /// What follows these is a torn write.
    sound_bytes: usize,
}

fn parse(bytes: &[u8]) -> Result<Contents> {
    if bytes.len() < HEADER_BYTES && header().starts_with(bytes) {
        return Ok(Contents::default());
    }
    let versioned = bytes
        .strip_prefix(MAGIC)
        .and_then(<[u8]>::split_first_chunk);
    let (&version, rest) = versioned.context("it is not a file of self-play games")?;
    let version = u16::from_le_bytes(version);
    ensure!(
        version == VERSION,
        "it has format version {version}, and this program reads version {VERSION}"
    );
    let Some((origin, mut rest)) = split_record(rest) else {
        ensure!(is_torn_write(rest), "its header is damaged");
        return Ok(Contents::default());
    };
    let origin = str::from_utf8(origin).ok();
    let origin = origin.filter(|text| !text.contains(char::is_control));
    let origin = origin.context("its header is damaged")?;
    let mut games = Vec::new();
    while let Some((payload, after)) = split_record(rest) {
        let game = Game::from_bytes(payload);
        games.push(game.with_context(|| format!("game {} is wrong", games.len() + 1))?);
        rest = after;
    }
    ensure!(is_torn_write(rest), "game {} is damaged", games.len() + 1);
    Ok(Contents {
        origin: origin.into(),
        games,
        sound_bytes: bytes.len() - rest.len(),
    })
}

fn is_torn_write(rest: &[u8]) -> bool {
    // A power cut can leave zeros where the last writes should be.
    let written = rest
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(0, |last| last + 1);
    let hides_a_game = || (1..written).any(|skip| split_record(&rest[skip..]).is_some());
    written <= LONGEST_RECORD && !hides_a_game()
}

fn record(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u16).to_le_bytes();
    [
        &length[..],
        payload,
        &crc32fast::hash(payload).to_le_bytes(),
    ]
    .concat()
}

/// A sound record's payload, and what follows it.
fn split_record(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let length = usize::from(u16::from_le_bytes(length));
    let (payload, rest) = rest.split_at_checked(length)?;
    let (&checksum, rest) = rest.split_first_chunk()?;
    let is_sound = (1..LONGEST_RECORD).contains(&length)
        && crc32fast::hash(payload) == u32::from_le_bytes(checksum);
    is_sound.then_some((payload, rest))
}

/// The games in these files, and in the game files of these folders. Each path must hold some.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for path in paths {
        let files = if path.is_dir() {
            files_in(path).with_context(|| format!("cannot list {}", path.display()))?
        } else {
            vec![path.clone()]
        };
        let before = games.len();
        for file in files {
            let read = || parse(&fs::read(&file)?);
            let found = read().with_context(|| format!("cannot read {}", file.display()))?;
            games.extend(found.games);
        }
        ensure!(games.len() > before, "{} holds no games", path.display());
    }
    Ok(games)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(EXTENSION)) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// A game file that is open for adding to.
pub struct Appender {
    file: File,
    games: u64,
}

impl Appender {
    /// Creates the file, or takes it up after its last whole game if its games have this origin.
    pub fn open(path: &Path, origin: &str) -> Result<Appender> {
        let open = || {
            ensure!(origin.len() < LONGEST_RECORD, "--variants is too long");
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let mut options = File::options();
            let mut file = options.read(true).write(true).create(true).open(path)?;
            if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing it; give each run its own --seed");
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let Contents {
                origin: there,
                games,
                sound_bytes,
            } = parse(&bytes)?;
            ensure!(
                games.is_empty() || there == origin,
                "its games were played with other settings; use another --seed or folder\n  there: {there}\n  here:  {origin}"
            );
            if sound_bytes < bytes.len() {
                let (torn, path) = (bytes.len() - sound_bytes, path.display());
                eprintln!("dropping {torn} bytes of a torn write from {path}");
            }
            file.set_len(if games.is_empty() {
                0
            } else {
                sound_bytes as u64
            })?;
            file.seek(SeekFrom::End(0))?;
            if games.is_empty() {
                file.write_all(&[header(), record(origin.as_bytes())].concat())?;
            }
            let games = games.len() as u64;
            Ok(Appender { file, games })
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn append(&mut self, game: &Game) -> Result<()> {
        let record = record(&game.to_bytes());
        self.file.write_all(&record).context("cannot save a game")?;
        self.games += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use amoba::{Rule, Score};

    use super::*;

    #[test]
    fn a_version_1_file_opens_whole() {
        let bytes = include_bytes!("../tests/fixtures/v1.games");
        let Contents {
            origin,
            games,
            sound_bytes,
        } = parse(bytes).unwrap();
        assert_eq!(origin, "renju:15,freestyle:20 at 2000 nodes, net 0123abcd");
        assert_eq!(sound_bytes, bytes.len());
        let settings: Vec<_> = games
            .iter()
            .map(|game| (game.rule, game.size.width()))
            .collect();
        assert_eq!(settings, [(Rule::Renju, 15), (Rule::Freestyle, 20)]);
        let turns: Vec<_> = games.iter().map(|game| game.turns.len()).collect();
        assert_eq!(turns, [96, 23]);
        assert_eq!(games[0].turns.last().unwrap().score, Score::Win(5));
        assert!(bytes.ends_with(&record(&games[1].to_bytes())));
    }

    #[test]
    fn a_file_that_is_cut_before_its_first_game_starts_anew() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cut.games");
        for length in [5, HEADER_BYTES, 20, 100] {
            fs::write(
                &path,
                &include_bytes!("../tests/fixtures/v1.games")[..length],
            )
            .unwrap();
            Appender::open(&path, "new").unwrap();
            assert_eq!(
                fs::read(&path).unwrap(),
                [header(), record(b"new")].concat()
            );
        }
    }
}
