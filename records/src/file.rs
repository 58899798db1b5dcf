//! Reading and saving games in whichever format a file has.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::atomic::write_atomically;
use crate::format::{Format, Syntax};
use crate::text::decode;
use crate::{Game, pos, psq, sgf, yixin};

const MAX_FILE_MIB: u64 = 256;

/// Reads every game in a file of any known format. There is at least one.
pub fn read(path: &Path) -> Result<Vec<Game>> {
    parse(&read_bytes(path)?, path).with_context(|| path.display().to_string())
}

/// As [`read`], for a file that is already in memory. Only the extension of `name` is used.
pub fn parse(bytes: &[u8], name: &Path) -> Result<Vec<Game>> {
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

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    const LIMIT: u64 = MAX_FILE_MIB << 20;
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe has no length to ask for, so the limit is checked on both sides of the reading.
        let fits = file.metadata()?.len() <= LIMIT
            && file.take(LIMIT + 1).read_to_end(&mut bytes)? as u64 <= LIMIT;
        ensure!(fits, "it is larger than {MAX_FILE_MIB} MiB");
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Saves a game, all or nothing, in the format that the file's name asks for.
pub fn save(path: &Path, game: &Game) -> Result<()> {
    write_atomically(path, Format::of(path)?.write(game))
}
