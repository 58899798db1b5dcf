//! Files: telling the format, reading within a limit, and saving all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};

use crate::text::{decode, lines};
use crate::{Game, pos, psq, sgf, yixin};

const MAX_FILE_MIB: u64 = 256;

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Pos,
    Psq,
    Sgf,
}

impl Format {
    /// The format that a file's name asks for. Both `.pos` and `.txt` mean a pos string.
    pub fn of(path: &Path) -> Result<Self> {
        match extension(path).as_str() {
            "pos" | "txt" => Ok(Self::Pos),
            "psq" => Ok(Self::Psq),
            "sgf" => Ok(Self::Sgf),
            _ => bail!(
                "{}: the name must end in .sgf, .psq, .pos or .txt",
                path.display()
            ),
        }
    }

    pub fn write(self, game: &Game) -> String {
        match self {
            Self::Pos => pos::write(&game.points()) + "\n",
            Self::Psq => psq::write(game),
            Self::Sgf => sgf::write(game),
        }
    }
}

/// What a file holds.
pub(crate) enum Syntax {
    Sgf,
    Psq,
    Rec,
    Sav,
    BinaryPos,
    /// A pos string or an opening on each line.
    Lines,
}

impl Syntax {
    /// Goes by content where that is sure, so a wrong name does no harm, and else by the name.
    pub(crate) fn of(bytes: &[u8], text: &str, path: &Path) -> Self {
        let line = |index| lines(text).nth(index).map_or("", |(_, line)| line);
        let extension = extension(path);
        if extension == "pos" && is_binary_pos(bytes, text) {
            return Self::BinaryPos;
        }
        if psq::has_header(line(0)) {
            return Self::Psq;
        }
        if line(0).starts_with('(') {
            return Self::Sgf;
        }
        let is_name =
            |line: &str| line.starts_with(char::is_alphabetic) && pos::parse(line).is_err();
        match extension.as_str() {
            "sgf" => Self::Sgf,
            "psq" => Self::Psq,
            "rec" => Self::Rec,
            "sav" => Self::Sav,
            _ if is_name(line(0)) && is_name(line(1)) && psq::parse_move(line(2)).is_some() => {
                Self::Rec
            }
            _ => Self::Lines,
        }
    }
}

/// The name `.pos` serves both for pos strings and for the binary format.
fn is_binary_pos(bytes: &[u8], text: &str) -> bool {
    let is_text = |c: char| c.is_ascii_graphic() || c.is_ascii_whitespace();
    let length_fits = bytes
        .first()
        .is_some_and(|&count| usize::from(count) + 1 == bytes.len());
    let reads_as_text = pos::parse_lines(text).is_ok_and(|games| !games.is_empty());
    !reads_as_text && (length_fits || !text.chars().all(is_text))
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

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

/// Replaces a file so that, whatever happens, it holds either its old contents or all the new.
#[doc(hidden)]
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);

    // Through a link, it is the target that gets replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if old
        .as_ref()
        .is_some_and(|old| !old.is_file() || old.permissions().readonly())
    {
        return Err(io::Error::other("it is read-only or not a plain file"));
    }
    let serial = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = path.with_file_name(format!(".amoba-{}-{serial}.tmp", std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}
