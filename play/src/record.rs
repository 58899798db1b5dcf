//! Game files, as the engine's types.

use std::path::Path;

use amoba::{Color, Point, Rule, Size};
use amoba_records::{Outcome, Side};
use anyhow::{Context, Result, ensure};

use crate::game::Game;
use crate::notation::{parse_size, rule_name};

/// What the user says about a file. It outranks what the file says.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Reading {
    /// freestyle (five or more), standard (exactly five), renju, caro or caro-exact; or Gomocup's number
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board, from 5 to 22 a side: 15 or 15x20
    #[arg(long, value_parser = parse_size)]
    pub size: Option<Size>,
    /// Which game of a file that holds several [default: 1]
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
}

/// A game as its file has it, not yet refereed.
pub struct Record {
    pub rule: Option<Rule>,
    pub size: Size,
    pub moves: Vec<Point>,
    /// Black's and White's. They may be empty.
    pub names: [String; 2],
    pub winner: Option<Color>,
}

impl Record {
    pub fn read(path: &Path, reading: Reading) -> Result<Record> {
        let games = amoba_records::read(path)?;
        Record::pick(&games, reading).with_context(|| path.display().to_string())
    }

    fn pick(games: &[amoba_records::Record], reading: Reading) -> Result<Record> {
        let (number, count) = (reading.game.unwrap_or(1), games.len());
        ensure!(
            (1..=count).contains(&number),
            "there is no game {number}: the file holds {count}"
        );
        let game = &games[number - 1];
        let rule = match (reading.rule, game.rule()) {
            (None, Some(stated)) => {
                let rule = stated.to_string().parse::<Rule>();
                Some(rule.context("the file needs --rule")?)
            }
            (given, _) => given,
        };
        let stated = game.size_or_guess();
        let size = reading
            .size
            .map_or_else(|| Size::new(stated.width, stated.height), Ok)?;
        Ok(Record {
            rule,
            size,
            moves: game
                .points()?
                .iter()
                .map(|p| Point::new(p.x, p.y))
                .collect(),
            // A name must not be able to steer the terminal.
            names: Side::BOTH.map(|side| game.player(side).replace(char::is_control, " ")),
            winner: match game.outcome() {
                Some(Outcome::BlackWins) => Some(Color::Black),
                Some(Outcome::WhiteWins) => Some(Color::White),
                _ => None,
            },
        })
    }

    /// Plays the moves. With no rule stated it takes `usual`, or else one that allows them all.
    pub fn referee(&self, usual: Rule) -> Result<Game> {
        let under = |rule| Game::from_moves(rule, self.size, &self.moves);
        let rule = self.rule.unwrap_or(usual);
        under(rule).or_else(|error| {
            let mut others = Rule::ALL.iter().copied().filter(|_| self.rule.is_none());
            let error = error.context(format!("under the rule \"{}\"", rule_name(rule)));
            others.find_map(|rule| under(rule).ok()).ok_or(error)
        })
    }
}

/// Reads and referees a game.
pub fn load(path: &Path, reading: Reading, usual: Rule) -> Result<(Record, Game)> {
    let record = Record::read(path, reading)?;
    let game = record.referee(usual);
    Ok((record, game.with_context(|| path.display().to_string())?))
}

/// Saves a game, all or nothing, in the format that the file's name asks for.
pub fn save(path: &Path, game: &Game, names: [String; 2]) -> Result<()> {
    let (position, moves) = (game.position(), game.moves());
    let points = moves
        .iter()
        .map(|p| amoba_records::Point { x: p.x, y: p.y });
    let mut record = amoba_records::Record::from_points(points);
    record.size = Some(amoba_records::Size {
        width: position.size().width(),
        height: position.size().height(),
    });
    record.set_rule(position.rule().number());
    record.set_player(Side::Black, &names[0]);
    record.set_player(Side::White, &names[1]);
    record.set_outcome(game.ending().map(|ending| match ending.winner() {
        Some(Color::Black) => Outcome::BlackWins,
        Some(Color::White) => Outcome::WhiteWins,
        None => Outcome::Draw,
    }));
    amoba_records::save(path, &[record])
}
