//! The choices that a game starts from.

use amoba::{Color, Rule, Size};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::Level;
use crate::game::Game;
use crate::record::Record;

const PERSON: &str = "Player";

/// The stones that people play. Amoba has the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Human {
    #[default]
    Black,
    White,
    Both,
}

impl Human {
    fn only(side: Color) -> Human {
        match side {
            Color::Black => Human::Black,
            Color::White => Human::White,
        }
    }

    pub fn plays(self, side: Color) -> bool {
        self == Human::Both || self == Human::only(side)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub human: Human,
    pub level: Level,
    pub rule: Rule,
    pub size: Size,
}

impl Setup {
    /// Black's and White's, as they go into a saved game.
    pub fn names(self) -> [String; 2] {
        Color::BOTH.map(|side| match self.human.plays(side) {
            true => PERSON.into(),
            false => format!("Amoba {}", self.level.name()),
        })
    }

    /// The setup for going on with a saved game. One of ours names its players. In any other,
    /// the level stays and you have the move.
    pub fn for_record(self, record: &Record, game: &Game) -> Setup {
        let position = game.position();
        let with = |human, level| Setup {
            human,
            level,
            rule: position.rule(),
            size: position.size(),
        };
        let levels = [self.level].into_iter().chain(Level::ALL);
        let mut ours = levels.flat_map(|level| {
            let humans = Human::value_variants().iter();
            humans.map(move |&human| with(human, level))
        });
        let human = match self.human {
            Human::Both => Human::Both,
            _ => Human::only(position.to_move()),
        };
        ours.find(|setup| setup.names() == record.names)
            .unwrap_or(with(human, self.level))
    }
}
