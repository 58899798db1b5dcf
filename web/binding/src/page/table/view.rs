//! A game in play, as the page shows it.

use amoba::Point;
use amoba::opening::{Action, Alternative, Opening, Seat, Step};
use amoba_study::table::Forfeit;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Options, Table};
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
    is_begun: bool,
    /// What the other player has just chosen in the opening.
    choices: Vec<Word<Action>>,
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
            winner: Some((!loser).into()),
            line: Vec::new(),
        }
    }
}

#[wasm_bindgen]
impl Table {
    pub fn view(&self) -> Fallible<Ts<TableView>> {
        let table = &self.0;
        let (setup, opening) = (table.setup(), table.opening());
        let mut board = BoardView::from(table.game());
        board.steps.truncate(board.ply);
        board.ending = board.ending.or(table.forfeit().map(Ending::from));
        let view = TableView {
            board,
            options: Options {
                rule: Word(setup.rule),
                side: setup.size.width(),
                human: setup.human,
                level: setup.level,
                opening: opening.map(|opening| Word(opening.rule())),
            },
            actor: table.actor().into(),
            is_swapped: opening.is_some_and(|it| it.seat_of(amoba::Color::White) == Seat::First),
            is_engines_turn: table.is_engines_turn(),
            can_undo: table.clone().undo().is_ok(),
            is_begun: table.is_begun(),
            choices: words(&table.opponents_choices()),
            opening: (opening.filter(|_| !table.is_over())).and_then(OpeningView::of),
        };
        Ok(view.into_ts()?)
    }
}
