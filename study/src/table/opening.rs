//! A table while its opening rule runs.

use amoba::Point;
use amoba::opening::{Action, Opening, Seat, Step};
use anyhow::Result;

use super::Table;
use crate::session::{Human, Session};
use crate::{Game, record};

pub(super) fn stones(opening: &Opening) -> Vec<Point> {
    let stones = opening.position().stones().iter();
    stones.map(|&(at, _)| at).collect()
}

impl Table {
    /// It stays once it is over.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    pub fn live_opening(&self) -> Option<&Opening> {
        self.opening().filter(|opening| opening.step().is_some())
    }

    pub(super) fn stones_laid(&self) -> usize {
        (self.opening()).map_or(0, |opening| opening.position().stones().len())
    }

    /// What the other player has chosen since the one to act last did anything. The board cannot show it.
    pub fn opponents_choices(&self) -> Vec<Action> {
        let Some(mut opening) = self.opening.clone() else {
            return Vec::new();
        };
        let moves = &self.game().steps()[self.stones_laid() + 1..self.game().ply() + 1];
        let has_moved = (moves.iter()).any(|it| it.played.is_some_and(|it| it.0 == self.actor()));
        let (seat, mut choices) = (opening.seat_of(self.actor()), Vec::new());
        while let Some(action) = opening.undo() {
            if has_moved || opening.to_act() == seat {
                break;
            }
            if !matches!(action, Action::Stone(_)) {
                choices.insert(0, action);
            }
        }
        choices
    }

    /// The opening without this offer, if it is one and more are still to be made.
    pub(super) fn without_offer(&self, action: Action) -> Option<Opening> {
        let mut opening = self.opening.clone()?;
        let (Some(Step::Offer { .. }), Action::Stone(point)) = (opening.step(), action) else {
            return None;
        };
        let place = opening.offers().iter().position(|&it| it == point)?;
        let later: Vec<_> = opening.offers()[place + 1..].to_vec();
        for _ in 0..=later.len() {
            opening.undo();
        }
        let later: Vec<_> = later.into_iter().map(Action::Stone).collect();
        opening.after(&later).ok()
    }

    /// Goes back to before a person's last step of the opening, if they have taken one.
    pub(super) fn undo_in_opening(&mut self) -> bool {
        self.forfeit = None;
        while let Some(mut opening) = self.opening.clone() {
            if opening.undo().is_none() || self.set_opening(opening).is_err() {
                break;
            }
            if !self.is_engines_turn() {
                return true;
            }
        }
        false
    }

    /// Moves to a later or earlier state of the opening, where the colours may have changed hands.
    pub(super) fn set_opening(&mut self, opening: Opening) -> Result<()> {
        let mut setup = self.setup();
        let first = |opening: &Opening| opening.color_of(Seat::First);
        if self.opening().map(first) != Some(first(&opening)) {
            setup.human = match setup.human {
                Human::Black => Human::White,
                Human::White => Human::Black,
                Human::Both => Human::Both,
            };
        }
        let stones = stones(&opening);
        let offers: Vec<_> = (opening.offers().iter().copied().map(record::cell)).collect();
        let mut record = (Game::from_moves(setup.rule, setup.size, &stones)?.record()).clone();
        record.set_imposed(stones.len());
        record.set_offers(&offers);
        self.session = Session::resume(setup, Game::open(record, Some(setup.rule), setup.rule)?);
        self.opening = Some(opening);
        Ok(())
    }
}
