//! Telling what a file holds, by its contents where they are sure and else by its name.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::limits::MAX_GAME_MIB;
use crate::list::link;
use crate::text::{decode, lines, uncommented_lines};
use crate::{Record, list, pos, psq, renlib, rif, sgf, yixin};

/// Files that people take for game files, by how they start.
const UNREADABLE: [(&[u8], &str); 8] = [
    (b"\x04\x22\x4d\x18", DATABASE),
    (b"PK\x03\x04", "a ZIP archive: unpack it first"),
    (b"Rar!", "a RAR archive: unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive: unpack it first"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "rich text: save it as plain text"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];
const DATABASE: &str = "a Yixin or Rapfi database of positions: export it as a .lib, with yxdbtolib in pbrain-amoba or Rapfi";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    BinaryPos,
    RenLib,
    Sgf,
    Rif,
    Psq,
    Rec,
    Sav,
    Links,
    /// Moves by name, or an opening on each line.
    Lines,
}

pub(crate) struct Contents<'a> {
    pub syntax: Syntax,
    bytes: &'a [u8],
    /// Empty for a binary format.
    pub text: Cow<'a, str>,
}

impl<'a> Contents<'a> {
    pub fn new(bytes: &'a [u8], name: &Path) -> Result<Self> {
        let extension = extension(name);
        let contents = |syntax, text| Self {
            syntax,
            bytes,
            text,
        };
        if bytes.starts_with(renlib::MAGIC) {
            return Ok(contents(Syntax::RenLib, "".into()));
        }
        if let Some((_, what)) = UNREADABLE
            .iter()
            .find(|(start, _)| bytes.starts_with(start))
            && extension != "pos"
        {
            bail!("Amoba cannot read {what}");
        }
        let text = decode(bytes, sgf::declared_charset(bytes));
        let is_plain = |c: char| !c.is_ascii_control() || c.is_whitespace();
        let is_binary = !text.chars().take(64).all(is_plain);
        let syntax = match (extension.as_str(), of_text(&text, &extension)) {
            ("pos", _) if is_binary_pos(bytes, &text, is_binary) => Syntax::BinaryPos,
            (_, Syntax::Lines) if is_binary => match extension.as_str() {
                "lib" => Syntax::RenLib,
                "db" => bail!("Amoba cannot read {DATABASE}"),
                _ => bail!("it is a binary file of a kind that Amoba cannot read"),
            },
            (_, syntax) => syntax,
        };
        Ok(contents(syntax, text))
    }

    /// There is at least one record.
    pub fn parse(&self) -> Result<Vec<Record>> {
        ensure!(
            !self.bytes.is_empty(),
            "the file is empty: it holds no game"
        );
        let text = &*self.text;
        let one = |parse: fn(&str) -> Result<Record>| {
            ensure!(
                text.len() <= MAX_GAME_MIB << 20,
                "it is larger than {MAX_GAME_MIB} MiB, the limit for a format of one game"
            );
            Ok(vec![parse(text)?])
        };
        let records = match self.syntax {
            Syntax::BinaryPos => vec![yixin::parse_binary_pos(self.bytes)?],
            Syntax::RenLib => vec![renlib::parse(self.bytes)?],
            Syntax::Sgf => sgf::parse(text)?,
            Syntax::Rif => rif::parse(text)?,
            Syntax::Psq => one(psq::parse)?,
            Syntax::Rec => one(psq::parse_rec)?,
            Syntax::Sav => one(yixin::parse_sav)?,
            Syntax::Links => link::parse(text)?,
            Syntax::Lines => list::parse(text)?,
        };
        ensure!(!records.is_empty(), "the file holds no game");
        Ok(records)
    }
}

fn of_text(text: &str, extension: &str) -> Syntax {
    let line = |index| lines(text).nth(index).map_or("", |(_, line)| line);
    let is_name = |line: &str| line.starts_with(char::is_alphabetic) && pos::parse(line).is_err();
    let mut said = uncommented_lines(text).map(|(_, line)| line).peekable();
    let first = said.peek().copied().unwrap_or_default();
    let opens_sgf = first.strip_prefix('(').is_some_and(|rest| {
        let rest = rest.trim_start().trim_start_matches(char::is_alphabetic);
        rest.is_empty() || rest.starts_with([';', '[', '('])
    });
    match extension {
        _ if psq::has_header(line(0)) => Syntax::Psq,
        _ if opens_sgf => Syntax::Sgf,
        _ if first.starts_with('<') => Syntax::Rif,
        "sgf" => Syntax::Sgf,
        "psq" => Syntax::Psq,
        "rec" => Syntax::Rec,
        "sav" => Syntax::Sav,
        _ if said.any(|line| line.starts_with("(;")) => Syntax::Sgf,
        _ if link::is_link(first) => Syntax::Links,
        _ if psq::parse_move(line(2)).is_some() && is_name(line(0)) && is_name(line(1)) => {
            Syntax::Rec
        }
        _ => Syntax::Lines,
    }
}

/// The name `.pos` serves both for pos strings and for the binary format.
fn is_binary_pos(bytes: &[u8], text: &str, is_binary: bool) -> bool {
    let reads_as_text = || list::parse(text).is_ok_and(|games| !games.is_empty());
    let could_be = bytes.len() <= 1 + usize::from(u8::MAX);
    could_be && (yixin::has_pos_length(bytes) || is_binary || !text.is_ascii()) && !reads_as_text()
}

/// In lower case. A name that ends in `.gz` has the extension before that.
pub(crate) fn extension(path: &Path) -> String {
    let name = path.to_string_lossy().to_lowercase();
    let extension = Path::new(name.trim_end_matches(".gz")).extension();
    extension.unwrap_or_default().to_string_lossy().into()
}
