//! A game in play, as the page shows it.

use amoba::Point;
use amoba::internal::opening::{Action, Alternative, Opening, Seat, Step};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Forfeit, Options, Table};
use crate::Fallible;
use crate::page::board::{BoardView, Ending, Reason};
use crate::wire::{Color, Word, words};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    pub board: BoardView,
    /// With the colours as they are now.
    options: Options,
    /// The colour of the player to act.
    pub actor: Color,
    /// Whether the player who started holds white.
    is_swapped: bool,
    pub is_engines_turn: bool,
    pub can_undo: bool,
    /// While it lasts.
    opening: Option<OpeningView>,
}

#[derive(Serialize, Tsify)]
pub struct OpeningView {
    step: OpeningStep,
    allowed: Vec<Word<Point>>,
    offers: Vec<Word<Point>>,
    number: Option<u8>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum OpeningStep {
    Place { color: Color, within: Option<u8> },
    Swap,
    SwapOrTwoStones,
    SwapOrTenOffers,
    Name { most: u8 },
    Offer { count: u8, left: u8 },
    Keep,
}

impl OpeningView {
    fn of(opening: &Opening) -> Option<OpeningView> {
        let step = match opening.step()? {
            Step::Place { color, within } => OpeningStep::Place {
                color: color.into(),
                within,
            },
            Step::Swap { alternative } => match alternative {
                None => OpeningStep::Swap,
                Some(Alternative::TwoStones) => OpeningStep::SwapOrTwoStones,
                Some(Alternative::TenOffers) => OpeningStep::SwapOrTenOffers,
            },
            Step::Name { most } => OpeningStep::Name { most },
            Step::Offer { count, left } => OpeningStep::Offer { count, left },
            Step::Keep => OpeningStep::Keep,
        };
        let points = opening.position().size().points();
        let allowed = points.filter(|&point| opening.check(Action::Stone(point)).is_ok());
        Some(OpeningView {
            step,
            allowed: allowed.map(Word).collect(),
            offers: words(opening.offers()),
            number: opening.number(),
        })
    }
}

impl From<Forfeit> for Ending {
    fn from(Forfeit { loser, on_time }: Forfeit) -> Ending {
        Ending {
            reason: [Reason::Resignation, Reason::Time][usize::from(on_time)],
            winner: Some((!amoba::Color::from(loser)).into()),
            line: Vec::new(),
        }
    }
}

#[wasm_bindgen]
impl Table {
    pub fn view(&self) -> Fallible<Ts<TableView>> {
        Ok(self.state().into_ts()?)
    }
}

impl Table {
    pub(super) fn state(&self) -> TableView {
        let (setup, opening) = (self.session.setup(), self.opening.as_ref());
        let mut board = BoardView::from(self.session.game());
        board.steps.truncate(board.ply);
        board.ending = board.ending.or(self.forfeit.map(Ending::from));
        TableView {
            board,
            options: Options {
                rule: Word(setup.rule),
                side: setup.size.width(),
                human: setup.human,
                level: setup.level,
                opening: opening.map(|opening| Word(opening.rule())),
            },
            actor: self.actor().into(),
            is_swapped: opening.is_some_and(|it| it.seat_of(amoba::Color::White) == Seat::First),
            is_engines_turn: self.is_engines_turn(),
            can_undo: self.clone().undo().is_ok(),
            opening: (opening.filter(|_| !self.is_over())).and_then(OpeningView::of),
        }
    }
}
