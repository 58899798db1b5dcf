//! Telling a file's format from its name and contents.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};

use crate::text::lines;
use crate::{Loss, Record, loss, pos, psq, sgf};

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

    /// What writing these records would lose. SGF loses nothing.
    pub fn losses(self, records: &[Record]) -> Vec<Loss> {
        let mut losses = BTreeSet::new();
        for record in records.iter().filter(|_| self != Self::Sgf) {
            let at_stake = loss::at_stake(record).into_iter();
            losses.extend(at_stake.filter(|&loss| !self.holds(loss, record)));
        }
        losses.into_iter().collect()
    }

    fn holds(self, loss: Loss, record: &Record) -> bool {
        match (self, loss) {
            (Self::Sgf, _) | (Self::Psq, Loss::Size | Loss::Players | Loss::Times) => true,
            (Self::Psq, Loss::Imposed) => psq::shows_imposed(record),
            _ => false,
        }
    }

    /// The file's bytes. It fails where the format would hold another position, or not every game.
    pub fn write(self, records: &[Record]) -> Result<Vec<u8>> {
        let text = match (self, records) {
            (Self::Pos, _) => pos::write_lines(records)?,
            (Self::Psq, [record]) => psq::write(record)?,
            (Self::Psq, _) => bail!("a .psq holds one game, not {}", records.len()),
            (Self::Sgf, _) => records.iter().map(sgf::write).collect(),
        };
        Ok(text.into_bytes())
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
