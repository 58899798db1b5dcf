//! A game and its players: whose turn it is, and what undo and redo mean.

mod level;
mod saved;
mod setup;
#[cfg(test)]
mod tests;

use amoba::{Color, Point};
use anyhow::{Context, Result, ensure};

use crate::Game;
pub use level::{Level, THINKING_TIME};
pub use setup::{Human, Setup};

#[derive(Clone, Debug)]
pub struct Session {
    setup: Setup,
    game: Game,
    /// Whether the game is the user's own, not a record of other players. In their own game the
    /// latest line is the main one. In another's, what they play makes variations.
    is_own: bool,
    /// Whether moves have been added to another's record since it was opened or saved.
    is_edited: bool,
}

impl Session {
    pub fn new(setup: Setup) -> Session {
        Session::resume(setup, Game::new(setup.rule, setup.size))
    }

    pub fn resume(setup: Setup, mut game: Game) -> Session {
        let is_own = setup::has_our_names(&game) || (setup::is_bare(&game) && !game.is_over());
        if is_own {
            game.set_names(&setup.names());
        }
        Session {
            setup,
            game,
            is_own,
            is_edited: false,
        }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// Whether it holds work of the user's that has not come to an end.
    pub fn is_unfinished(&self) -> bool {
        match self.is_own {
            true => !self.game.is_over() && self.last_human_move(self.game.last_ply()).is_some(),
            false => self.is_edited,
        }
    }

    /// Notes that the record is safe in a file.
    pub fn mark_saved(&mut self) {
        self.is_edited = false;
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

    pub fn play_human(&mut self, point: Point) -> Result<()> {
        self.check_humans_turn()?;
        self.game.check_allowed(point)?;
        self.play(point)
    }

    pub fn play_engine(&mut self, point: Point) -> Result<()> {
        self.play(point)
    }

    fn play(&mut self, point: Point) -> Result<()> {
        let is_new = !self.game.has_next(point);
        self.game.play(point)?;
        match self.is_own {
            true => self.game.promote(),
            false => self.is_edited |= is_new,
        }
        Ok(())
    }

    /// Gives Amoba the side to move, and the user the other.
    pub fn hand_over(&mut self) -> Result<()> {
        ensure!(!self.game.is_over(), "The game is over");
        self.setup.human = Human::only(!self.game.position().to_move());
        if self.is_own {
            self.game.set_names(&self.setup.names());
        }
        Ok(())
    }

    /// Takes back a person's last move, and the engine's reply with it.
    pub fn undo(&mut self) -> Result<()> {
        let ply = self.last_human_move(self.game.ply());
        self.game
            .go_to(ply.context("There is nothing to undo")? - 1);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        ensure!(self.game.redo(), "There is nothing to redo");
        if self.is_engines_turn() {
            self.game.redo();
        }
        Ok(())
    }

    /// See [`Game::go_to`].
    pub fn go_to(&mut self, ply: usize) {
        self.game.go_to(ply);
    }

    /// See [`Game::next_variation`].
    pub fn next_variation(&mut self) -> Result<()> {
        self.game.next_variation()
    }

    /// The ply after the last such move up to `ply`.
    fn last_human_move(&self, ply: usize) -> Option<usize> {
        let is_human = |(side, _): (Color, _)| self.setup.human.plays(side);
        (self.game.steps()[..=ply].iter()).rposition(|step| step.played.is_some_and(is_human))
    }
}
