//! Append-only files of games. Each record carries its length and a checksum, so a write that
//! was cut off costs only that game. The first record says what played the games.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Take, Write};
use std::path::{Path, PathBuf};

use amoba::internal::file::{entries_of, has_extension};
use amoba_records::json::ensure_version;
use anyhow::{Context, Result, bail, ensure};

use crate::game::Game;

pub const EXTENSION: &str = "games";
const MAGIC: &[u8; 8] = b"AMOBAGMS";
/// Version 2 lets a game have more labels. One without them has the same bytes in both.
const VERSION: u16 = 2;
const HEADER_BYTES: usize = MAGIC.len() + size_of::<u16>();
/// A full 22x22 board with its length and checksum fits in this, if it has no further labels.
const LONGEST_PLAIN_RECORD: usize = 3_000;
/// A record's length and checksum.
const FRAME_BYTES: usize = size_of::<u16>() + size_of::<u32>();

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// Reads a file's games one by one. What is added to the file meanwhile is not seen.
pub struct Reader<R = File> {
    source: BufReader<Take<R>>,
    origin: String,
    games: u64,
    sound_bytes: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Reader> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        Reader::start(file, length)
    }

    /// Starts where [`Reader::sound_bytes`] once stood.
    pub fn open_at(path: &Path, offset: u64) -> Result<Reader> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(Reader::at(file.take(u64::MAX), offset))
    }
}

impl<R: Read> Reader<R> {
    fn at(source: Take<R>, offset: u64) -> Self {
        Reader {
            source: BufReader::new(source),
            origin: String::new(),
            games: 0,
            sound_bytes: offset,
        }
    }

    fn start(source: R, length: u64) -> Result<Self> {
        let (mut reader, mut bytes) = (Reader::at(source.take(length), 0), Vec::new());
        reader.read_more(HEADER_BYTES, &mut bytes)?;
        if bytes.len() < HEADER_BYTES && header().starts_with(&bytes) {
            return Ok(reader);
        }
        let version = bytes.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk);
        let &version = version.context("it is not a file of self-play games")?;
        ensure_version(u16::from_le_bytes(version), VERSION)?;
        reader.sound_bytes = HEADER_BYTES as u64;
        let origin = reader.next_record(|| "its header".into())?;
        let origin = String::from_utf8(origin.unwrap_or_default()).ok();
        let origin = origin.filter(|text| !text.contains(char::is_control));
        reader.origin = origin.context("its header is damaged")?;
        Ok(reader)
    }

    /// What played the games.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Where the next game starts. After the last game, what follows is a torn write.
    pub fn sound_bytes(&self) -> u64 {
        self.sound_bytes
    }

    pub fn next_game(&mut self) -> Result<Option<Game>> {
        let number = self.games + 1;
        let Some(payload) = self.next_record(|| format!("game {number}"))? else {
            return Ok(None);
        };
        self.games = number;
        let game = Game::from_bytes(&payload).with_context(|| format!("game {number} is wrong"))?;
        Ok(Some(game))
    }

    fn next_record(&mut self, name: impl Fn() -> String) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.read_more(size_of::<u16>(), &mut bytes)?;
        let length = bytes.first_chunk().copied().map_or(0, u16::from_le_bytes);
        self.read_more(usize::from(length) + size_of::<u32>(), &mut bytes)?;
        if let Some(payload) = payload_of(&bytes) {
            self.sound_bytes += bytes.len() as u64;
            return Ok(Some(payload.to_vec()));
        }
        // A power cut can leave zeros where the length should be.
        let longest = (usize::from(length) + FRAME_BYTES).max(LONGEST_PLAIN_RECORD);
        self.read_more(longest, &mut bytes)?;
        let is_torn = is_torn_write(&bytes, longest) && self.has_only_zeros_left()?;
        ensure!(is_torn, "{} is damaged", name());
        Ok(None)
    }

    fn read_more(&mut self, count: usize, bytes: &mut Vec<u8>) -> io::Result<usize> {
        (&mut self.source).take(count as u64).read_to_end(bytes)
    }

    fn has_only_zeros_left(&mut self) -> io::Result<bool> {
        let other = (&mut self.source)
            .bytes()
            .find(|byte| !matches!(byte, Ok(0)));
        Ok(other.transpose()?.is_none())
    }
}

fn is_torn_write(rest: &[u8], longest: usize) -> bool {
    // A power cut can leave zeros where the last writes should be.
    let written = rest
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(0, |last| last + 1);
    let hides_a_game = || (1..written).any(|skip| payload_of(&rest[skip..]).is_some());
    written <= longest && !hides_a_game()
}

fn record(payload: &[u8]) -> Vec<u8> {
    let length = u16::try_from(payload.len()).expect("the labels' limits let any game fit");
    let length = length.to_le_bytes();
    [
        &length[..],
        payload,
        &crc32fast::hash(payload).to_le_bytes(),
    ]
    .concat()
}

/// The payload of the record that these bytes start with, if it is sound.
fn payload_of(bytes: &[u8]) -> Option<&[u8]> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let length = usize::from(u16::from_le_bytes(length));
    let (payload, rest) = rest.split_at_checked(length)?;
    let &checksum = rest.first_chunk()?;
    let is_sound = length > 0 && crc32fast::hash(payload) == u32::from_le_bytes(checksum);
    is_sound.then_some(payload)
}

/// The file at this path, or the game files of the folder there.
pub fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = entries_of(path)?;
    files.retain(|file| has_extension(file, EXTENSION));
    Ok(files)
}

pub fn holds_games(path: &Path) -> Result<bool> {
    for file in files_at(path)? {
        let first = Reader::open(&file).and_then(|mut reader| reader.next_game());
        if (first.with_context(|| format!("cannot read {}", file.display()))?).is_some() {
            return Ok(true);
        }
    }
    Ok(false)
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
            ensure!(
                origin.len() < LONGEST_PLAIN_RECORD,
                "--variants is too long"
            );
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let mut options = File::options();
            let mut file = options.read(true).write(true).create(true).open(path)?;
            if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing it; give each run its own --seed");
            }
            let length = file.metadata()?.len();
            let mut reader = Reader::start(&file, length)?;
            while reader.next_game()?.is_some() {}
            let (there, games, sound_bytes) = (reader.origin, reader.games, reader.sound_bytes);
            ensure!(
                games == 0 || there == origin,
                "its games were played with other settings; use another --seed or folder\n  there: {there}\n  here:  {origin}"
            );
            if sound_bytes < length {
                let (torn, path) = (length - sound_bytes, path.display());
                amoba_progress::say(&format!(
                    "dropping {torn} bytes of a torn write from {path}"
                ));
            }
            file.set_len(if games == 0 { 0 } else { sound_bytes })?;
            file.seek(SeekFrom::End(0))?;
            if games == 0 {
                file.write_all(&[header(), record(origin.as_bytes())].concat())?;
            }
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
    use amoba::{Point, Rule, Score, Size};

    use super::*;
    use crate::game::Turn;
    use crate::label::{Branch, Label, MOST_BRANCH_PLIES, MOST_BRANCHES_A_GAME, MOST_MOVES};

    #[test]
    fn the_largest_games_fit_their_records() {
        let (size, best, score) = (
            Size::square(Size::MAX_SIDE).unwrap(),
            Point::new(0, 0),
            Score::Eval(0),
        );
        let bytes = |moves: u8, branches| {
            let others = vec![(best, score); usize::from(moves) - 1];
            let label = Label {
                best,
                score,
                others,
            };
            let turn = Turn {
                label: label.clone(),
                played: best,
                branches: Vec::new(),
            };
            let mut turns = vec![turn; size.area()];
            let path = vec![best; MOST_BRANCH_PLIES];
            turns[0].branches = vec![Branch { path, label }; branches];
            let (rule, opening) = (Rule::Freestyle, Vec::new());
            Game {
                rule,
                size,
                opening,
                turns,
            }
            .to_bytes()
            .len()
        };
        assert!(bytes(1, 0) + FRAME_BYTES <= LONGEST_PLAIN_RECORD);
        assert!(bytes(MOST_MOVES, MOST_BRANCHES_A_GAME) <= u16::MAX.into());
    }

    #[test]
    fn a_version_1_file_opens_whole() {
        let bytes = include_bytes!("../tests/fixtures/v1.games");
        let mut reader = Reader::start(&bytes[..], u64::MAX).unwrap();
        let games: Vec<Game> = std::iter::from_fn(|| reader.next_game().unwrap()).collect();
        assert_eq!(
            reader.origin,
            "renju:15,freestyle:20 at 2000 nodes, net 0123abcd"
        );
        assert_eq!(reader.sound_bytes(), bytes.len() as u64);
        let settings: Vec<_> = games
            .iter()
            .map(|game| (game.rule, game.size.width()))
            .collect();
        assert_eq!(settings, [(Rule::Renju, 15), (Rule::Freestyle, 20)]);
        let turns: Vec<_> = games.iter().map(|game| game.turns.len()).collect();
        assert_eq!(turns, [96, 23]);
        assert_eq!(games[0].turns.last().unwrap().label.score, Score::Win(5));
        assert!(bytes.ends_with(&record(&games[1].to_bytes())));
    }

    #[test]
    fn what_macos_leaves_beside_a_file_is_no_file_of_games() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["._seed-1.games", "seed-1.games"].map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, "").unwrap());
        assert_eq!(files_at(folder.path()).unwrap(), paths[1..]);
    }

    #[test]
    fn a_version_2_file_opens_whole() {
        let bytes = include_bytes!("../tests/fixtures/v2.games");
        let mut reader = Reader::start(&bytes[..], u64::MAX).unwrap();
        let game = reader.next_game().unwrap().unwrap();
        assert_eq!(reader.sound_bytes(), bytes.len() as u64);
        assert!(bytes.ends_with(&record(&game.to_bytes())));
        let show = |label: &crate::label::Label| {
            let moves = label
                .moves()
                .map(|(point, score)| format!("{point} {score}"));
            moves.collect::<Vec<_>>().join(", ")
        };
        let (turn, branch) = (&game.turns[0], &game.turns[0].branches[1]);
        let path: String = branch.path.iter().map(ToString::to_string).collect();
        assert_eq!(
            [show(&turn.label), path, show(&branch.label)],
            [
                "d5 -155, e6 -161, e5 -162",
                "f5d5e4d4",
                "d3 22, e3 -1, d6 -43"
            ]
        );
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
