//! The formats that records can be written in.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::{Cause, Result};
use crate::{Loss, Record, loss, pos, psq, renlib, sgf};

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// RenLib's library.
    Lib,
    Pos,
    Psq,
    Sgf,
}

impl Format {
    /// Those that [`Format::of`] knows, in words.
    pub const EXTENSIONS: &str = ".sgf, .lib, .psq, .pos or .txt";

    /// The format that a file's name asks for. Both `.pos` and `.txt` mean a pos string.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            "lib" => Ok(Self::Lib),
            "pos" | "txt" => Ok(Self::Pos),
            "psq" => Ok(Self::Psq),
            "sgf" => Ok(Self::Sgf),
            _ => Err(Cause::UnknownFormat {
                name: path.display().to_string(),
            }
            .into()),
        }
    }

    /// What writing these records would lose. SGF loses nothing.
    pub fn losses(self, records: &[Record]) -> Vec<Loss> {
        let mut losses = BTreeSet::new();
        for record in records.iter().filter(|_| self != Self::Sgf) {
            let at_stake = loss::at_stake(record).into_iter();
            losses.extend(at_stake.filter(|&loss| !self.holds(loss, record)));
        }
        losses.extend((self == Self::Lib && records.len() > 1).then_some(Loss::Games));
        losses.into_iter().collect()
    }

    fn holds(self, loss: Loss, record: &Record) -> bool {
        match (self, loss) {
            (Self::Psq, Loss::Size | Loss::Times) => true,
            (Self::Psq, Loss::Players) => psq::holds_names(record),
            (Self::Psq, Loss::Imposed) => psq::shows_imposed(record),
            (Self::Lib, Loss::Variations | Loss::Comments | Loss::Passes) => true,
            (Self::Lib, Loss::Labels | Loss::Bookmarks) => true,
            _ => false,
        }
    }

    /// The file's bytes. It fails where the format would hold another position, or not every game.
    pub fn write(self, records: &[Record]) -> Result<Vec<u8>> {
        let count = records.len();
        let text = match (self, records) {
            (Self::Lib, _) => return renlib::write(records),
            (Self::Pos, _) => pos::write_lines(records)?,
            (Self::Psq, [record]) => psq::write(record)?,
            (Self::Psq, _) => return Err(Cause::OneGameOnly { count }.into()),
            (Self::Sgf, _) => records.iter().map(sgf::write).collect(),
        };
        Ok(text.into_bytes())
    }
}
