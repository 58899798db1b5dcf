//! Reading games in whichever format a file has.

use std::io;
use std::path::Path;

use amoba::internal::file::{self, MAX_RECORD_MIB, read_within};
use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;

use crate::list::link::is_link;
use crate::syntax::{Contents, extension};
use crate::{Cause, Collection, Encoding, Error, Record, yixin};

/// Reads a file of any known format that is already in memory. Only the extension of `name` is used.
///
/// `encoding` overrules the guess.
pub fn open(bytes: &[u8], name: &Path, encoding: Option<Encoding>) -> Result<Collection, Error> {
    let too_large = Cause::TooLarge {
        mib: MAX_RECORD_MIB,
    };
    let is_binary_pos = extension(name) == "pos" && yixin::has_pos_length(bytes);
    if bytes.starts_with(b"\x1f\x8b") && !is_binary_pos {
        let unpacked = read_within(MultiGzDecoder::new(bytes), 0, MAX_RECORD_MIB << 20);
        let unpacked = unpacked.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large,
            _ => Cause::CannotUnpack,
        })?;
        return Contents::new(&unpacked, name, encoding)?.parse();
    }
    if bytes.len() as u64 > MAX_RECORD_MIB << 20 {
        return Err(too_large.into());
    }
    Contents::new(bytes, name, encoding)?.parse()
}

/// As [`open`], from the disk. An error names the file.
pub fn open_file(path: &Path, encoding: Option<Encoding>) -> Result<Collection> {
    open(&read_bytes(path)?, path, encoding).with_context(|| path.display().to_string())
}

/// The games of [`open_file`], for a caller that shows no text.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    Ok(open_file(path, None)?.games)
}

/// The games of [`open`].
pub fn parse(bytes: &[u8], name: &Path) -> Result<Vec<Record>> {
    Ok(open(bytes, name, None)?.games)
}

/// As [`parse`], for text with no name.
pub fn parse_text(text: &str) -> Result<Vec<Record>> {
    parse(text.as_bytes(), Path::new(""))
}

/// Reads a command's argument: a file if there is one of that name, or else moves or a link.
pub fn open_argument(argument: &Path, encoding: Option<Encoding>) -> Result<Collection> {
    let text = argument.to_string_lossy();
    if text.is_empty() {
        return Ok(Collection::new(vec![Record::default()], Vec::new())?);
    }
    if argument.exists() && !argument.is_dir() {
        return open_file(argument, encoding);
    }
    open(text.as_bytes(), Path::new(""), None).or_else(|error| {
        let has_extension = text
            .rsplit_once('.')
            .is_some_and(|(_, end)| !end.is_empty() && end.chars().all(char::is_alphabetic));
        let has_folder = text.contains(['/', '\\']) && !text.contains(char::is_whitespace);
        if is_link(&text) {
            Err(error.into())
        } else if has_extension || has_folder || argument.is_dir() {
            open_file(argument, encoding)
        } else {
            Err(error).context("it is neither a file nor a list of moves")
        }
    })
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_capped(path, MAX_RECORD_MIB).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a whole file of any kind, unless it has more than `limit_mib` MiB. The error does not name it.
pub fn read_capped(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    file::read_capped(path, limit_mib << 20)
}
