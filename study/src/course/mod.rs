//! Short lessons, played on the board. They are in `study/course.json`, and their words in the front end.

mod lessons;
#[cfg(test)]
mod tests;

use amoba::{Color, Point, Position, Size, parse_moves};
use anyhow::{Context, Result};
use serde::Deserialize;

use crate::Game;
use crate::hint::{Hint, Hinting};
pub use lessons::{Course, Place};

/// What a turn's answers do, and no other move does. The tests check each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Claim {
    Five,
    /// The opponent then has no five.
    Block,
    /// The opponent then has no win by fours.
    Hold,
    /// It threatens an open four.
    Three,
    /// A four that no reply stops.
    Unstoppable,
    /// A four after which fours win.
    Fours,
    /// No four, yet fours win after every reply.
    DoubleThree,
}

#[derive(Clone, Debug, Deserialize)]
struct Turn {
    claim: Claim,
    answers: String,
    /// Only a turn with one answer has one.
    #[serde(default)]
    reply: String,
}

#[derive(Clone, Debug, Deserialize)]
struct Entry {
    name: String,
    rule: String,
    black: String,
    white: String,
    turns: Vec<Turn>,
}

/// One position of a lesson, and how far the learner has come in it.
pub struct Exercise {
    game: Game,
    /// Those still to come.
    turns: Vec<Turn>,
    hinting: Option<Hinting>,
}

impl Exercise {
    /// The learner has Black, unless Black has more stones.
    fn new(entry: &Entry) -> Result<Exercise> {
        let mut position = Position::new(entry.rule.parse()?, Size::default());
        let stones = [parse_moves(&entry.black)?, parse_moves(&entry.white)?];
        for (color, points) in Color::BOTH.into_iter().zip(&stones) {
            points
                .iter()
                .try_for_each(|&at| position.place(at, color))?;
        }
        position.set_to_move(amoba_records::turn_by_count(&stones));
        Ok(Exercise {
            game: Game::from_position(&position),
            turns: entry.turns.clone(),
            hinting: None,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn side(&self) -> Color {
        self.game.steps()[0].position.to_move()
    }

    pub fn is_done(&self) -> bool {
        self.turns.is_empty()
    }

    fn turn(&self) -> Result<&Turn> {
        self.turns.first().context("It is not your move")
    }

    /// Whether the move is right. Only then is it played, and answered.
    fn play(&mut self, point: Point) -> Result<bool> {
        self.game.check_allowed(point)?;
        if !parse_moves(&self.turn()?.answers)?.contains(&point) {
            return Ok(false);
        }
        self.game.play(point)?;
        self.hinting = None;
        for reply in parse_moves(&self.turns.remove(0).reply)? {
            self.game.play(reply)?;
        }
        Ok(true)
    }

    /// It starts over in each position.
    pub fn hinting(&self) -> Option<&Hinting> {
        self.hinting.as_ref()
    }

    fn hint(&self) -> Result<Hint> {
        let turn = self.turn()?;
        let point = *parse_moves(&turn.answers)?
            .first()
            .context("it has no answer")?;
        Ok(Hint::new(
            self.game.position(),
            point,
            turn.claim == Claim::Hold,
        ))
    }
}
