//! A table while its opening rule runs.

use std::iter::successors;

use amoba::internal::moves_of;
use amoba::opening::{Action, Alternative, Opening, Seat, Step};
use amoba::{Color, Point};
use anyhow::Result;

use super::{Setup, Table};
use crate::notation::{color_name, counted};

fn earlier(opening: &Opening) -> Option<Opening> {
    let mut opening = opening.clone();
    opening.undo().map(|_| opening)
}

impl Table {
    /// It stays once it is over.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    /// The opening, while a step of it is left.
    pub fn live_opening(&self) -> Option<&Opening> {
        self.opening().filter(|opening| opening.step().is_some())
    }

    /// The colour that the player who started holds now.
    pub fn starter(&self) -> Color {
        (self.opening()).map_or(Color::Black, |opening| opening.color_of(Seat::First))
    }

    /// As the game began, before any swap. It starts another like it.
    pub fn first_setup(&self) -> Setup {
        let human = self.setup.human.swapped_if(self.starter() == Color::White);
        Setup {
            human,
            ..self.setup
        }
    }

    pub(super) fn stones_laid(&self) -> usize {
        (self.opening()).map_or(0, |opening| opening.position().stones().len())
    }

    /// Whether the user has stepped back to where the opening was not yet laid.
    pub fn is_among_opening_stones(&self) -> bool {
        self.game.ply() < self.stones_laid()
    }

    pub(super) fn follows_opening(&self) -> bool {
        let line = self.game.whole_line();
        self.game.ply() <= self.end()
            && self
                .opening()
                .is_none_or(|it| line.starts_with(&moves_of(it.position())))
    }

    /// The answers to the step that is due, other than stones. Staying comes first.
    pub fn choices(&self) -> Vec<Action> {
        let mut actions = (self.live_opening()).map_or(Vec::new(), Opening::legal_actions);
        actions.retain(|action| !matches!(action, Action::Stone(_)));
        actions.sort_by_key(|&action| action != Action::Stay);
        actions
    }

    /// What [`Action::Other`] means, once the opening has come to that choice.
    pub fn alternative(&self) -> Option<Alternative> {
        successors(self.opening.clone(), earlier).find_map(|it| match it.step()? {
            Step::Swap { alternative } => alternative,
            _ => None,
        })
    }

    /// How many stones the player to act lays in this turn of the opening, in both colours if several.
    pub fn stones_in_turn(&self) -> usize {
        let later = |opening: &Opening| opening.after(opening.legal_actions().get(..1)?).ok();
        let is_placing = |opening: &Opening| matches!(opening.step(), Some(Step::Place { .. }));
        let run = |next: &dyn Fn(&Opening) -> Option<Opening>| {
            let states = successors(self.opening.clone(), next);
            states.take_while(is_placing).count()
        };
        (run(&earlier) + run(&later)).saturating_sub(1)
    }

    /// What the other player has chosen since the one to act last did anything. The board cannot
    /// show it, so each comes with words to follow that player's name.
    pub fn opponents_choices(&self) -> Vec<(Action, String)> {
        let Some(mut opening) = self.opening.clone() else {
            return Vec::new();
        };
        let mut moves = (self.game.steps()[..=self.game.ply()].iter()).skip(self.stones_laid() + 1);
        let has_moved = moves.any(|it| it.played.is_some_and(|it| it.0 == self.actor()));
        let (seat, mut choices) = (opening.seat_of(self.actor()), Vec::new());
        while let Some(action) = opening.undo() {
            if has_moved || opening.to_act() == seat {
                break;
            }
            let words = match action {
                Action::Stone(_) => continue,
                Action::Stay => format!("stayed {}", color_name(!self.actor())),
                Action::Swap => format!("swapped to {}", color_name(!self.actor())),
                Action::Number(count) => {
                    format!("asks for {}", counted(count.into(), "fifth stone"))
                }
                Action::Other if self.alternative() == Some(Alternative::TwoStones) => {
                    "added two stones".into()
                }
                Action::Other => "chose to offer ten fifth stones".into(),
            };
            choices.insert(0, (action, words));
        }
        choices
    }

    /// The opening without this offer, if it is one and more are still to be made.
    pub(super) fn without_offer(&self, point: Point) -> Option<Opening> {
        let is_offering = |opening: &Opening| matches!(opening.step(), Some(Step::Offer { .. }));
        let mut opening = self.opening.clone().filter(is_offering)?;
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
        let human = self.first_setup().human;
        let is_humans = |it: &Opening| human.plays(Color::BOTH[it.to_act() as usize]);
        let found = successors(self.opening.clone(), earlier)
            .skip(1)
            .find(is_humans);
        let (Some(now), Some(then)) = (&self.opening, found) else {
            return false;
        };
        (self.undone).extend(now.actions()[then.actions().len()..].iter().rev());
        self.set_opening(then).is_ok()
    }

    /// Moves to a later or earlier state of the opening, where the colours may have changed hands.
    /// Stones that are taken back stay in the record, as moves do.
    pub(super) fn set_opening(&mut self, opening: Opening) -> Result<()> {
        let is_swap = self.starter() != opening.color_of(Seat::First);
        self.game
            .lay_opening(&moves_of(opening.position()), opening.offers())?;
        self.seat(self.setup.human.swapped_if(is_swap));
        self.opening = Some(opening);
        Ok(())
    }
}
