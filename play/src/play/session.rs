//! A game and its players: whose turn it is, and what undo and redo mean.

use amoba::Point;
use anyhow::{Context, Result, ensure};

use super::Setup;
use crate::game::Game;
use crate::notation::mover;

#[derive(Debug, PartialEq, Eq)]
pub struct Session {
    setup: Setup,
    game: Game,
}

impl Session {
    pub fn new(setup: Setup) -> Session {
        Session::resume(setup, Game::new(setup.rule, setup.size))
    }

    pub fn resume(setup: Setup, game: Game) -> Session {
        Session { setup, game }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether a person has put moves into it that have not come to an end.
    pub fn is_unfinished(&self) -> bool {
        let moves = self.game.whole_line().len();
        !self.game.is_over() && self.last_human_move(moves).is_some()
    }

    pub fn is_engines_turn(&self) -> bool {
        !self.game.is_over() && !self.setup.human.plays(self.game.position().to_move())
    }

    pub fn check_humans_turn(&self) -> Result<()> {
        ensure!(!self.game.is_over(), "The game is over");
        ensure!(
            !self.is_engines_turn(),
            "That came too early: it was Amoba's turn"
        );
        Ok(())
    }

    /// A foul is refused rather than punished, unless nothing else is left.
    pub fn play_human(&mut self, point: Point) -> Result<()> {
        self.check_humans_turn()?;
        let position = self.game.position();
        let has_choice = || position.fouls().len() + self.game.ply() < position.size().area();
        ensure!(
            !(position.is_foul(point) && has_choice()),
            "{point} is forbidden: Black may not make two threes, two fours or six in a row"
        );
        self.game.play(point)
    }

    pub fn play_engine(&mut self, point: Point) -> Result<()> {
        self.game.play(point)
    }

    /// Takes back a person's last move, and the engine's reply with it.
    pub fn undo(&mut self) -> Result<()> {
        let index = self.last_human_move(self.game.ply());
        self.game.go_to(index.context("There is nothing to undo")?);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        ensure!(self.game.redo(), "There is nothing to redo");
        if self.is_engines_turn() {
            self.game.redo();
        }
        Ok(())
    }

    fn last_human_move(&self, moves: usize) -> Option<usize> {
        (0..moves).rfind(|&index| self.setup.human.plays(mover(index)))
    }
}
