//! Reading and saving games in whichever format a file has.

use std::io;
use std::path::Path;

use amoba::internal::file::{self, ensure_within, read_within, write_atomically};
use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;

use crate::limits::MAX_FILE_MIB;
use crate::list::link::is_link;
use crate::syntax::{Contents, extension};
use crate::{Format, Record, yixin};

/// Reads every game in a file of any known format. There is at least one.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    parse(&read_bytes(path)?, path).with_context(|| path.display().to_string())
}

/// As [`read`], for a file that is already in memory. Only the extension of `name` is used.
pub fn parse(bytes: &[u8], name: &Path) -> Result<Vec<Record>> {
    let is_binary_pos = extension(name) == "pos" && yixin::has_pos_length(bytes);
    if bytes.starts_with(b"\x1f\x8b") && !is_binary_pos {
        let unpacked = read_within(MultiGzDecoder::new(bytes), 0, MAX_FILE_MIB << 20);
        return Contents::new(&unpacked.context("cannot unpack it")?, name)?.parse();
    }
    ensure_within(bytes.len() as u64, MAX_FILE_MIB << 20)?;
    Contents::new(bytes, name)?.parse()
}

/// As [`parse`], for text that was pasted.
pub fn parse_text(text: &str) -> Result<Vec<Record>> {
    parse(text.as_bytes(), Path::new(""))
}

/// Reads a command's argument: a file if there is one of that name, or else moves or a link.
pub fn read_or_parse(argument: &Path) -> Result<Vec<Record>> {
    let text = argument.to_string_lossy();
    if text.is_empty() {
        return Ok(vec![Record::default()]);
    }
    if argument.exists() && !argument.is_dir() {
        return read(argument);
    }
    parse_text(&text).or_else(|error| {
        let has_extension = text
            .rsplit_once('.')
            .is_some_and(|(_, end)| !end.is_empty() && end.chars().all(char::is_alphabetic));
        let has_folder = text.contains(['/', '\\']) && !text.contains(char::is_whitespace);
        if is_link(&text) {
            Err(error)
        } else if has_extension || has_folder || argument.is_dir() {
            read(argument)
        } else {
            Err(error.context("it is neither a file nor a list of moves"))
        }
    })
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_capped(path, MAX_FILE_MIB).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a whole file of any kind, unless it has more than `limit_mib` MiB. The error does not name it.
pub fn read_capped(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    file::read_capped(path, limit_mib << 20)
}

/// Saves records, all or nothing, in the format that the file's name asks for.
pub fn save(path: &Path, records: &[Record]) -> Result<()> {
    let bytes = Format::of(path)?.write(records);
    let bytes = bytes.with_context(|| format!("cannot write {}", path.display()))?;
    write_atomically(path, bytes)
}
