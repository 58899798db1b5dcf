//! A position that a flag names, and the board that it stands on.

use std::path::Path;

use amoba::{Color, Position, Rule, Size};
use amoba_openings::library::boards_of;
use amoba_openings::names::Name;
use amoba_records::Record;
use amoba_study::notation::{color_name, parse_size};
use amoba_study::record;
use anyhow::{Context, Result, ensure};
use clap::builder::TypedValueParser;

use crate::flags::one_of;
use crate::record::{Reading, find_position};

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Board {
    /// freestyle (five or more), standard (exactly five), renju, caro or caro-exact; or Gomocup's number
    #[arg(long)]
    pub rule: Option<Rule>,
    #[arg(long, value_parser = parse_size)]
    #[arg(help = format!("The board, from {} to {} a side: 15 or 15x20", Size::MIN_SIDE, Size::MAX_SIDE))]
    pub size: Option<Size>,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        Board {
            rule: Some(position.rule()),
            size: Some(position.size()),
        }
    }

    /// The rule and the size that most of the games have.
    pub fn of_games(games: &[Record]) -> Board {
        let boards = boards_of(games);
        Board {
            rule: boards.iter().find_map(|board| board.0),
            size: boards.first().map(|board| board.1),
        }
    }

    pub fn admits(self, position: &Position) -> bool {
        self.rule.is_none_or(|rule| rule == position.rule())
            && self.size.is_none_or(|size| size == position.size())
    }

    pub fn or(self, other: Board) -> Board {
        Board {
            rule: self.rule.or(other.rule),
            size: self.size.or(other.size),
        }
    }

    /// Reads moves, a link, a game file or the name of a renju opening. With none, the board is empty.
    pub fn position(self, argument: Option<&Path>) -> Result<Position> {
        let argument = argument.unwrap_or(Path::new(""));
        let size = self.size.unwrap_or_default();
        if let Some(name) = opening_named(argument) {
            return name.position(self.rule.unwrap_or(Rule::Renju), size);
        }
        let is_word = argument
            .to_str()
            .is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphabetic));
        ensure!(
            !is_word || argument.exists(),
            "{} is not a file, moves, or the name of one of renju's 26 openings",
            argument.display()
        );
        let read = || {
            let reading = Reading {
                board: self,
                ..Reading::default()
            };
            let found = find_position(argument, reading)?;
            let (game, rule) = (&found.record, found.rule.unwrap_or_default());
            record::position(game, game.end(), rule, record::size(game)?)
        };
        read().context("the position")
    }
}

pub fn opening_named(argument: &Path) -> Option<Name> {
    Name::parse(argument.to_str()?)
}

pub fn color() -> impl TypedValueParser<Value = Color> {
    one_of(&Color::BOTH, color_name)
}
