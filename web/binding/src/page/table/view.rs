//! A game in play, as the page shows it.

use amoba::opening::{Action, Alternative, Step};
use amoba::{Color, Point};
use amoba_study::hint::{Hint, Hinting};
use amoba_study::shapes::Shape;
use amoba_study::table::{self, Forfeit, Human, ShippedBook, ShippedProof};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Options, Table};
use crate::Fallible;
use crate::page::board::{BoardView, EndedBy, Ending};
use crate::page::course::HintView;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    pub board: BoardView,
    /// As the game began, before any swap.
    options: Options,
    /// The stones that people play now.
    human: Human,
    sides: Vec<Color>,
    /// The colour of the player to act.
    pub actor: Color,
    /// The colour that the player who started holds now.
    starter: Color,
    /// What Amoba needs for its move.
    wanted_proof: Option<ShippedProof>,
    wanted_book: Option<ShippedBook>,
    lacks_proof: bool,
    /// The most moves that Amoba still needs.
    promise: Option<usize>,
    may_show_threats: bool,
    can_be_rated: bool,
    rated_id: Option<String>,
    allows_help: bool,
    can_hint: bool,
    can_resign: bool,
    pub is_engines_turn: bool,
    pub can_undo: bool,
    is_begun: bool,
    /// What the other player has just chosen in the opening, each with its English.
    choices: Vec<(Action, String)>,
    /// What the choice "other" means: two more stones, or else ten offers.
    adds_two_stones: bool,
    /// While it lasts.
    opening: Option<OpeningView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpeningView {
    step: OpeningStep,
    /// The answers that are not stones.
    answers: Vec<Action>,
    stones_in_turn: usize,
    offers: Vec<Point>,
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
    fn of(table: &table::Table) -> Option<OpeningView> {
        let opening = table.opening().filter(|_| !table.is_over())?;
        let step = match opening.step()? {
            Step::Place { color, within } => OpeningStep::Place { color, within },
            Step::Swap { alternative } => match alternative {
                None => OpeningStep::Swap,
                Some(Alternative::TwoStones) => OpeningStep::SwapOrTwoStones,
                Some(Alternative::TenOffers) => OpeningStep::SwapOrTenOffers,
            },
            Step::Name { most } => OpeningStep::Name { most },
            Step::Offer { count, left } => OpeningStep::Offer { count, left },
            Step::Keep => OpeningStep::Keep,
        };
        Some(OpeningView {
            step,
            answers: table.choices(),
            stones_in_turn: table.stones_in_turn(),
            offers: opening.offers().to_vec(),
            number: opening.number(),
        })
    }
}

impl From<Forfeit> for Ending {
    fn from(Forfeit { loser, on_time }: Forfeit) -> Ending {
        Ending {
            reason: [EndedBy::Resignation, EndedBy::Time][usize::from(on_time)],
            winner: Some(!loser),
            line: Vec::new(),
        }
    }
}

#[wasm_bindgen]
impl Table {
    /// The engine's advice after so many presses, unless it is for a step of the opening.
    pub fn explain(&self, action: &str, presses: usize) -> Fallible<Option<Ts<HintView>>> {
        let Some(mut hinting) = Hint::at_table(&self.0, action.parse()?).map(Hinting::new) else {
            return Ok(None);
        };
        (1..presses).for_each(|_| hinting.go_on());
        Ok(Some(HintView::from(&hinting).into_ts()?))
    }

    pub fn threat(&self) -> Fallible<Option<Ts<Shape>>> {
        Ok(self.0.threat().map(|it| it.into_ts()).transpose()?)
    }

    pub fn view(&self) -> Fallible<Ts<TableView>> {
        let table = &self.0;
        let setup = table.first_setup();
        let mut board = BoardView::from(table.game());
        board.steps.truncate(board.ply);
        board.ending = board.ending.or(table.forfeit().map(Ending::from));
        let view = TableView {
            board,
            options: Options::of(setup, table.rated_id().is_some()),
            actor: table.actor(),
            human: table.setup().human,
            sides: table.setup().human.sides().collect(),
            starter: table.starter(),
            wanted_proof: table.wanted_proof(),
            wanted_book: table.wanted_book(),
            lacks_proof: setup.lacks_proof(),
            promise: table.promise(),
            may_show_threats: table.may_show_threats(),
            can_be_rated: setup.can_be_rated(),
            rated_id: table.rated_id().map(String::from),
            allows_help: table.allows_help(),
            can_hint: table.can_hint(),
            can_resign: table.check_resignation().is_ok(),
            is_engines_turn: table.is_engines_turn(),
            can_undo: table.can_undo(),
            is_begun: table.is_begun(),
            choices: table.opponents_choices(),
            adds_two_stones: table.alternative() == Some(Alternative::TwoStones),
            opening: OpeningView::of(table),
        };
        Ok(view.into_ts()?)
    }
}
