//! One go at a puzzle.

use amoba::{Color, Point};
use anyhow::{Result, ensure};

use super::counting::{blocks, is_trapped};
use super::{Answer, Kind, Puzzle, Question};
use crate::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The user is to move, and can still solve it.
    Open,
    /// The user's move awaits the answer to [`Attempt::question`].
    Judging,
    Refuted(Refutation),
    Solved,
    /// The solution can be stepped through.
    Revealed,
}

/// Why the reply on the board shows the user's move to be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refutation {
    Five,
    /// The move was no four, so the defender had a choice.
    FreeMove,
    Block,
    BlockWithFour,
    /// The move was no defence against this line, which starts with the reply and can be stepped through.
    Win(Vec<Point>),
    /// No win was found after the reply, though none was ruled out.
    Unproved,
}

/// A position where the user had the move, and a solution from there.
struct Chance {
    game: Game,
    solution: Vec<Point>,
}

pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    stage: Stage,
    /// The puzzle's own comes first.
    chances: Vec<Chance>,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle) -> Attempt {
        let game = Game::from_position(&puzzle.start);
        Attempt {
            puzzle: puzzle.clone(),
            game: game.clone(),
            stage: Stage::Open,
            chances: vec![Chance {
                game,
                solution: puzzle.solution.clone(),
            }],
        }
    }

    /// It starts from the puzzle's position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The user's side.
    pub fn side(&self) -> Color {
        self.puzzle.start.to_move()
    }

    /// A solution from where the user last had the move.
    pub fn solution(&self) -> &[Point] {
        &self.last_chance().solution
    }

    fn last_chance(&self) -> &Chance {
        &self.chances[self.chances.len() - 1]
    }

    /// Whether the user has won by a four that Black may not block.
    pub fn has_trapped(&self) -> bool {
        !self.game.is_over() && is_trapped(self.game.position())
    }

    pub(super) fn play(&mut self, point: Point) -> Result<()> {
        ensure!(self.stage == Stage::Open, "It is not your move");
        self.game.play_allowed(point)?;
        let has_won = self.game.ending().is_some_and(|end| end.winner().is_some());
        let is_solved = match self.puzzle.kind {
            Kind::Defence => self.puzzle.solution == [point],
            Kind::Fours | Kind::Threats => has_won || self.has_trapped(),
        };
        self.stage = if is_solved {
            Stage::Solved
        } else {
            Stage::Judging
        };
        Ok(())
    }

    pub fn question(&self) -> Option<Question> {
        let proved = match self.puzzle.kind {
            Kind::Defence => &self.puzzle.trap,
            Kind::Fours | Kind::Threats => self.solution(),
        };
        let played = self
            .game
            .last_move()
            .filter(|_| self.stage == Stage::Judging)?;
        Some(Question {
            kind: self.puzzle.kind,
            position: self.game.position().clone(),
            known: proved.strip_prefix(&[played]).unwrap_or_default().into(),
        })
    }

    pub(super) fn answer(&mut self, answer: Answer) -> Result<()> {
        let was_four = blocks(self.game.position()).is_some();
        self.stage = match answer {
            Answer::Fails { reply, rest } => {
                self.game.play(reply)?;
                self.chances.push(Chance {
                    game: self.game.clone(),
                    solution: rest,
                });
                Stage::Open
            }
            Answer::Holds { reply } => {
                self.game.play(reply)?;
                Stage::Refuted(match blocks(self.game.position()) {
                    _ if self.game.is_over() => Refutation::Five,
                    _ if !was_four => Refutation::FreeMove,
                    None => Refutation::Block,
                    Some(_) => Refutation::BlockWithFour,
                })
            }
            Answer::Unproved { reply } => {
                self.game.play(reply)?;
                Stage::Refuted(Refutation::Unproved)
            }
            Answer::Wins { line } => {
                self.show(&line)?;
                Stage::Refuted(Refutation::Win(line))
            }
        };
        Ok(())
    }

    /// Whether a hint or the solution can be asked for.
    pub fn allows_help(&self) -> bool {
        self.stage != Stage::Solved
    }

    /// Whether the board has a line to [`step`](Attempt::step) through.
    pub fn has_line(&self) -> bool {
        matches!(
            self.stage,
            Stage::Revealed | Stage::Refuted(Refutation::Win(_))
        )
    }

    pub fn can_undo(&self) -> bool {
        self.stage != Stage::Open || self.chances.len() > 1
    }

    pub(super) fn undo(&mut self) {
        if self.stage == Stage::Open && self.chances.len() > 1 {
            self.chances.pop();
        }
        self.reopen();
    }

    /// Goes back to where the user last had the move.
    pub(super) fn reopen(&mut self) {
        self.game = self.last_chance().game.clone();
        self.stage = Stage::Open;
    }

    pub(super) fn reveal(&mut self) -> Result<()> {
        self.reopen();
        self.stage = Stage::Revealed;
        self.show(&self.last_chance().solution.clone())
    }

    fn show(&mut self, line: &[Point]) -> Result<()> {
        let ply = self.game.ply();
        for &point in line {
            self.game.play(point)?;
        }
        self.game.go_to(ply + 1);
        Ok(())
    }

    pub fn step(&mut self, plies: isize) {
        (self.game).go_to(self.game.ply().saturating_add_signed(plies));
    }
}
