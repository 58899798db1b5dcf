//! One go at a puzzle.

use amoba::{Color, Point};
use anyhow::Result;

use super::Puzzle;
use super::defence::Defence;
use super::proof::fives;
use crate::game::Game;
use crate::notation::mover;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The user is to move, and has a win.
    Open,
    /// The user's move awaits the defence.
    Judging,
    Refuted(Refutation),
    Solved,
    /// The solution can be stepped through.
    Revealed,
}

/// Why the reply on the board ends the win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refutation {
    Five,
    /// The move was no four, so the defender had a free hand.
    FreeMove,
    Block,
    BlockWithFour,
}

pub struct Attempt {
    game: Game,
    stage: Stage,
    /// The number of stones in the puzzle.
    start: usize,
    /// A winning line from the start, and one from each position since where the user was to move.
    wins: Vec<Vec<Point>>,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle) -> Attempt {
        Attempt {
            game: puzzle.start.clone(),
            stage: Stage::Open,
            start: puzzle.start.ply(),
            wins: vec![puzzle.solution.clone()],
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn attacker(&self) -> Color {
        mover(self.start)
    }

    /// The way to win from where the user last had the move.
    pub fn win(&self) -> &[Point] {
        &self.wins[self.wins.len() - 1]
    }

    pub fn play(&mut self, point: Point) -> Result<()> {
        self.game.play(point)?;
        let has_won = self.game.ending().is_some_and(|end| end.winner().is_some());
        self.stage = if has_won {
            Stage::Solved
        } else {
            Stage::Judging
        };
        Ok(())
    }

    pub fn answer(&mut self, defence: Defence) -> Result<()> {
        let attacker = self.attacker();
        let was_four = !fives(self.game.position(), attacker).is_empty();
        self.stage = match defence {
            Defence::Fails { reply, rest } => {
                self.game.play(reply)?;
                self.wins.push(rest);
                Stage::Open
            }
            Defence::Holds { reply } => {
                self.game.play(reply)?;
                Stage::Refuted(match was_four {
                    _ if self.game.is_over() => Refutation::Five,
                    false => Refutation::FreeMove,
                    true if fives(self.game.position(), !attacker).is_empty() => Refutation::Block,
                    true => Refutation::BlockWithFour,
                })
            }
        };
        Ok(())
    }

    /// Takes back the user's last move, and what followed it.
    pub fn undo(&mut self) {
        if self.stage == Stage::Open && self.wins.len() > 1 {
            self.wins.pop();
        }
        self.reopen();
    }

    /// Goes back to where the user last had a win.
    pub fn reopen(&mut self) {
        self.game.go_to(self.start + 2 * (self.wins.len() - 1));
        self.game.forget_undone();
        self.stage = Stage::Open;
    }

    /// Shows the next move of the solution, with the rest ready for [`Attempt::step`].
    pub fn reveal(&mut self) -> Result<()> {
        self.reopen();
        self.stage = Stage::Revealed;
        let ply = self.game.ply();
        for point in self.win().to_vec() {
            self.game.play(point)?;
        }
        self.game.go_to(ply + 1);
        Ok(())
    }

    pub fn step(&mut self, plies: isize) {
        let ply = self.game.ply().saturating_add_signed(plies);
        self.game.go_to(ply.max(self.start));
    }
}
