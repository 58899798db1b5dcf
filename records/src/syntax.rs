//! Telling what a file holds, by its contents where they are sure and else by its name.

use std::borrow::Cow;
use std::path::Path;

use amoba::internal::file::has_extension;

use crate::encoding::Decoder;
use crate::error::{Cause, Foreign, Result, ensure};
use crate::limits::MAX_GAME_MIB;
use crate::list::link;
use crate::text::{lines, uncommented_lines};
use crate::{
    Collection, Encoding, Format, Notice, Record, diagram, list, pos, psq, renlib, rif, sgf, yixin,
};

const FOREIGN: [(&[u8], Foreign); 8] = [
    (&amoba::internal::LZ4_MAGIC, Foreign::Database),
    (b"PK\x03\x04", Foreign::Zip),
    (b"Rar!", Foreign::Rar),
    (b"7z\xbc\xaf", Foreign::SevenZip),
    (b"%PDF", Foreign::Pdf),
    (b"{\\rtf", Foreign::RichText),
    (b"\x89PNG", Foreign::Picture),
    (b"\xff\xd8\xff", Foreign::Picture),
];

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
    /// Boards drawn as text.
    Diagrams,
    /// Moves by name, or an opening on each line.
    Lines,
}

/// A folder's other files are passed over.
pub fn is_game_file(path: &Path) -> bool {
    let only_read = ["rif", "rec", "sav", "gz"];
    Format::of(path).is_ok() || only_read.iter().any(|it| has_extension(path, it))
}

pub(crate) struct Contents<'a> {
    pub syntax: Syntax,
    bytes: &'a [u8],
    /// Empty for a binary format.
    pub text: Cow<'a, str>,
    encoding: Option<Encoding>,
    /// About `text`.
    notices: Vec<Notice>,
}

impl<'a> Contents<'a> {
    pub fn new(bytes: &'a [u8], name: &Path, encoding: Option<Encoding>) -> Result<Self> {
        let extension = extension(name);
        let contents = |syntax, text, notices| Self {
            syntax,
            bytes,
            text,
            encoding,
            notices,
        };
        let foreign = |what| Err(Cause::Foreign { what }.into());
        if bytes.starts_with(renlib::MAGIC) {
            return Ok(contents(Syntax::RenLib, "".into(), Vec::new()));
        }
        if let Some(&(_, what)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start))
            && extension != "pos"
        {
            return foreign(what);
        }
        let mut decoder = Decoder::for_file(bytes, sgf::declared_charset(bytes), encoding);
        let text = decoder.decode(bytes);
        let is_plain = |c: char| !c.is_ascii_control() || c.is_whitespace();
        let is_binary = !text.chars().take(64).all(is_plain);
        let syntax = match (extension.as_str(), of_text(&text, &extension)) {
            ("pos", _) if is_binary_pos(bytes, &text, is_binary) => Syntax::BinaryPos,
            ("lib", Syntax::Lines) if is_binary => Syntax::RenLib,
            ("db", Syntax::Lines) if is_binary => return foreign(Foreign::Database),
            (_, Syntax::Lines) if is_binary => return foreign(Foreign::Binary),
            (_, syntax) => syntax,
        };
        Ok(contents(syntax, text, decoder.notices()))
    }

    pub fn parse(self) -> Result<Collection> {
        ensure!(!self.bytes.is_empty(), Cause::Empty);
        let text = &*self.text;
        let one = |parse: fn(&str) -> Result<Record>| -> Result<_> {
            ensure!(
                text.len() <= MAX_GAME_MIB << 20,
                Cause::TooLarge {
                    mib: MAX_GAME_MIB as u64
                }
            );
            Ok(vec![parse(text)?])
        };
        let records = match self.syntax {
            Syntax::BinaryPos => {
                return Collection::new(vec![yixin::parse_binary_pos(self.bytes)?], Vec::new());
            }
            Syntax::RenLib => return renlib::parse(self.bytes, self.encoding),
            Syntax::Sgf => sgf::parse_games(text)?,
            Syntax::Rif => rif::parse(text)?,
            Syntax::Psq => one(psq::parse)?,
            Syntax::Rec => one(psq::parse_rec)?,
            Syntax::Sav => one(yixin::parse_sav)?,
            Syntax::Links => link::parse(text)?,
            Syntax::Diagrams => diagram::parse(text)?,
            Syntax::Lines => list::parse(text)?,
        };
        Collection::new(records, self.notices)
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
        _ if first.starts_with("<http") => Syntax::Links,
        _ if first.starts_with('<') => Syntax::Rif,
        "sgf" => Syntax::Sgf,
        "psq" => Syntax::Psq,
        "rec" => Syntax::Rec,
        "sav" => Syntax::Sav,
        _ if said.any(|line| line.starts_with("(;")) => Syntax::Sgf,
        _ if diagram::has_board(text) => Syntax::Diagrams,
        _ if link::is_link(first)
            || lines(text)
                .take(2)
                .any(|(_, line)| link::carries_game(line)) =>
        {
            Syntax::Links
        }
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
