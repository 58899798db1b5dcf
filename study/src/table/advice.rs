//! The hint in a game. The engine is asked once in a position, and any change to the game ends it.

use amoba::Point;
use amoba::opening::Action;
use anyhow::Result;

use super::Table;
use crate::hint::{Hint, Hinting};

#[derive(Clone, Debug)]
pub(super) enum Advice {
    Wanted,
    Move(Hinting),
    /// An opening's step has no shape to show, so it comes at once.
    Step(Action),
}

impl Table {
    /// Gives more of the move away, or else [wants a hint](Table::wants_hint).
    pub fn ask_for_hint(&mut self) -> Result<()> {
        self.check_hint()?;
        match &mut self.advice {
            Some(Advice::Move(hinting)) => hinting.go_on(),
            advice => _ = advice.get_or_insert(Advice::Wanted),
        }
        Ok(())
    }

    /// Whether the user waits for what [`Table::think`] finds.
    pub fn wants_hint(&self) -> bool {
        matches!(self.advice, Some(Advice::Wanted))
    }

    /// What the engine would do in the user's place, or none if it has failed.
    pub fn take_hint(&mut self, action: Option<Action>) {
        self.advice = action.map(|action| match (action, self.live_opening()) {
            (Action::Stone(point), None) => {
                Advice::Move(Hinting::new(Hint::in_game(self.game.position(), point)))
            }
            _ => Advice::Step(action),
        });
    }

    pub fn hinting(&self) -> Option<&Hinting> {
        match &self.advice {
            Some(Advice::Move(hinting)) => Some(hinting),
            _ => None,
        }
    }

    pub fn hinted_step(&self) -> Option<Action> {
        match self.advice {
            Some(Advice::Step(action)) => Some(action),
            _ => None,
        }
    }

    /// Of a move or a step, once the hint has come to it.
    pub fn hinted_point(&self) -> Option<Point> {
        match self.hinted_step() {
            Some(Action::Stone(point)) => Some(point),
            _ => self.hinting()?.point(),
        }
    }
}
