//! Reading and saving games in whichever format a file has.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::atomic::write_atomically;
use crate::format::{Format, Syntax};
use crate::text::decode;
use crate::{Record, pos, psq, sgf, yixin};

const MAX_FILE_MIB: u64 = 256;
const MAX_GAMES: usize = 1_000_000;

/// Reads every game in a file of any known format. There is at least one.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    parse(&read_bytes(path)?, path).with_context(|| path.display().to_string())
}

/// As [`read`], for a file that is already in memory. Only the extension of `name` is used.
pub fn parse(bytes: &[u8], name: &Path) -> Result<Vec<Record>> {
    let text = decode(bytes, sgf::declared_charset(bytes));
    let games = match Syntax::of(bytes, &text, name) {
        Syntax::Sgf => sgf::parse(&text)?,
        Syntax::Psq => vec![psq::parse(&text)?],
        Syntax::Rec => vec![psq::parse_rec(&text)?],
        Syntax::Sav => vec![yixin::parse_sav(&text)?],
        Syntax::BinaryPos => vec![yixin::parse_binary_pos(bytes)?],
        Syntax::Lines => pos::parse_lines(&text)?,
    };
    ensure!(!games.is_empty(), "the file holds no game");
    Ok(games)
}

/// As [`parse`], for text that was pasted.
pub fn parse_text(text: &str) -> Result<Vec<Record>> {
    parse(text.as_bytes(), Path::new(""))
}

pub(crate) fn ensure_game_count(count: usize) -> Result<()> {
    ensure!(count <= MAX_GAMES, "it holds more than {MAX_GAMES} games");
    Ok(())
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_capped(path, MAX_FILE_MIB).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a whole file of any kind, unless it has more than `limit_mib` MiB. The error does not name it.
pub fn read_capped(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_within(&file, file.metadata()?.len(), limit_mib)
}

/// A pipe has no length to ask for, so the limit is checked on both sides of the reading.
fn read_within(source: impl Read, length: u64, limit_mib: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), limit_mib << 20);
    if length > limit || source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let message = format!("it is larger than {limit_mib} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Saves records, all or nothing, in the format that the file's name asks for.
pub fn save(path: &Path, records: &[Record]) -> Result<()> {
    let bytes = Format::of(path)?.write(records);
    let bytes = bytes.with_context(|| format!("cannot write {}", path.display()))?;
    write_atomically(path, bytes)
}
