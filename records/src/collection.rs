//! The games of a file, and what its reader should be told.

use std::fmt;

use serde::Serialize;

use crate::error::{Cause, Result};
use crate::{Encoding, Error, Record};

/// The games of a file, in its order. At least one is sound, and an odd one has [`Record::damage`].
#[derive(Clone, Debug)]
pub struct Collection {
    pub games: Vec<Record>,
    /// About the whole file. [`Collection::odd_games`] and [`Record::notices`] tell the rest.
    pub notices: Vec<Notice>,
}

/// Something that was guessed or passed over. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Notice {
    /// The text is not Unicode, and nobody named its encoding.
    GuessedEncoding { encoding: Encoding },
    /// Some bytes are no characters of the encoding. They show as U+FFFD.
    DamagedText { encoding: Encoding },
    /// A library ends between two moves, before its variations do.
    OpenEnd,
    /// `game` counts from 1.
    OddGame { game: usize, error: Error },
    /// The record states no rule.
    NoRule,
    /// The record says that it is of go, or of another game.
    OtherGame,
}

impl Notice {
    /// Whether writing the file anew, from what was read of it, would lose some of it.
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::DamagedText { .. } | Self::OpenEnd)
    }
}

impl Collection {
    /// If no game is sound, the file is refused for the first one's fault.
    pub(crate) fn new(games: Vec<Record>, notices: Vec<Notice>) -> Result<Self> {
        if games.iter().all(|game| game.damage().is_some()) {
            games.first().ok_or(Cause::NoGame)?.ensure_sound()?;
        }
        Ok(Self { games, notices })
    }

    /// A [`Notice::OddGame`] for each game that cannot be replayed.
    pub fn odd_games(&self) -> impl Iterator<Item = Notice> {
        (1..).zip(&self.games).filter_map(|(game, record)| {
            let error = record.damage()?.clone();
            Some(Notice::OddGame { game, error })
        })
    }
}

impl Record {
    /// What to say on opening this game.
    pub fn notices(&self) -> impl Iterator<Item = Notice> + use<> {
        let other_game = self.is_of_another_game().then_some(Notice::OtherGame);
        let no_rule = self.rule().is_none().then_some(Notice::NoRule);
        other_game.into_iter().chain(no_rule)
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GuessedEncoding { encoding } => write!(f, "The text is taken to be {encoding}."),
            Self::DamagedText { encoding } => {
                write!(
                    f,
                    "Some of the text is not {encoding}, and shows as \u{fffd}."
                )
            }
            Self::OpenEnd => write!(f, "The library ends early, so variations may be missing."),
            Self::OddGame { game, error } => write!(f, "Game {game} cannot be read: {error}."),
            Self::NoRule => write!(f, "The file states no rule."),
            Self::OtherGame => write!(f, "This seems to be go or another game, not five in a row."),
        }
    }
}
