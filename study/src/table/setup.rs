//! The choices that a game starts from.

use amoba::opening::{Opening, OpeningRule};
use amoba::{Color, Rule, Size};
use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr};

use super::{Level, TimeControl};
use crate::Game;

/// The players' names in a saved game.
pub const PERSON: &str = "Player";
pub(crate) const ENGINE: &str = "Amoba ";

pub fn engine_name(level: Level) -> String {
    format!("{ENGINE}{}", level.name())
}

/// The stones that people play. Amoba has the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[derive(EnumCount, IntoStaticStr)]
pub enum Human {
    #[default]
    Black,
    White,
    Both,
}

impl Human {
    pub const ALL: [Human; Human::COUNT] = [Human::Black, Human::White, Human::Both];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn only(side: Color) -> Human {
        match side {
            Color::Black => Human::Black,
            Color::White => Human::White,
        }
    }

    pub(super) fn swapped_if(self, is_swap: bool) -> Human {
        match self {
            Human::Black if is_swap => Human::White,
            Human::White if is_swap => Human::Black,
            _ => self,
        }
    }

    pub fn plays(self, side: Color) -> bool {
        self == Human::Both || self == Human::only(side)
    }

    /// Only their moves count in a review of the user's games.
    pub fn sides(self) -> impl Iterator<Item = Color> {
        (Color::BOTH.into_iter()).filter(move |&side| self.plays(side))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// Under an opening rule, the player who starts has black until a swap.
    pub human: Human,
    pub level: Level,
    pub rule: Rule,
    pub size: Size,
    pub opening: Option<OpeningRule>,
    pub clock: Option<TimeControl>,
}

impl Setup {
    /// Black's and White's, as they go into a saved game.
    pub fn names(self) -> [String; 2] {
        Color::BOTH.map(|side| match self.human.plays(side) {
            true => PERSON.into(),
            false => engine_name(self.level),
        })
    }

    /// Without its opening rule, if that does not suit the board.
    pub fn fitted(self) -> Setup {
        let opening = (self.opening).filter(|&it| Opening::new(it, self.rule, self.size).is_ok());
        Setup { opening, ..self }
    }

    /// The setup for going on with a saved game.
    ///
    /// One of ours names its players. In a bare position you have the move, and the level stays.
    /// Anything else is there to be studied, so Amoba keeps out of it.
    pub fn for_game(self, game: &Game) -> Setup {
        let (position, names) = (game.position(), game.names());
        let with = |human, level| Setup {
            human,
            level,
            rule: position.rule(),
            size: position.size(),
            ..Setup::default()
        };
        let levels = [self.level].into_iter().chain(Level::ALL);
        let mut ours = levels.flat_map(|level| Human::ALL.map(|human| with(human, level)));
        let human = match self.human != Human::Both && is_bare(game) && !game.is_over() {
            true => Human::only(position.to_move()),
            false => Human::Both,
        };
        ours.find(|setup| setup.names() == names)
            .unwrap_or(with(human, self.level))
    }
}

/// Whether a game has no players and only one line, so that whoever plays on may have it.
pub(super) fn is_bare(game: &Game) -> bool {
    game.names().iter().all(String::is_empty) && !game.record().has_variations()
}

/// Whether a game's players are a person and Amoba, or two people at one keyboard.
pub(crate) fn has_our_names(game: &Game) -> bool {
    Setup::default().for_game(game).names() == game.names()
}
