//! A game in play, as the page shows it.

use amoba::opening::{Action, Alternative, Step};
use amoba::{Color, Point};
use amoba_study::shapes::Shape;
use amoba_study::table::{self, Human, ShippedBook, ShippedProof};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Options, Table};
use crate::Fallible;
use crate::page::board::BoardView;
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
    next_stone: Option<Color>,
    /// The colour that the player who started holds now.
    starter: Color,
    /// What Amoba needs for its move.
    wanted_proof: Option<ShippedProof>,
    wanted_book: Option<ShippedBook>,
    has_proof: bool,
    lacks_proof: bool,
    /// The most moves that Amoba still needs.
    promise: Option<usize>,
    may_show_threats: bool,
    threat: Option<Shape>,
    can_be_rated: bool,
    rated_id: Option<String>,
    allows_help: bool,
    can_hint: bool,
    wants_hint: bool,
    hint: Option<HintView>,
    hinted_step: Option<Action>,
    hinted_point: Option<Point>,
    can_resign: bool,
    pub is_engines_turn: bool,
    pub can_undo: bool,
    is_begun: bool,
    is_unfinished: bool,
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

#[wasm_bindgen]
impl Table {
    pub fn view(&self) -> Fallible<Ts<TableView>> {
        let table = &self.0;
        let setup = table.first_setup();
        let view = TableView {
            board: table.into(),
            options: Options::of(setup, table.rated_id().is_some()),
            actor: table.actor(),
            next_stone: table.next_stone(),
            human: table.setup().human,
            sides: table.setup().human.sides().collect(),
            starter: table.starter(),
            wanted_proof: table.wanted_proof(),
            wanted_book: table.wanted_book(),
            has_proof: setup.proof().is_some(),
            lacks_proof: setup.lacks_proof(),
            promise: table.promise(),
            may_show_threats: table.may_show_threats(),
            threat: table.threat(),
            can_be_rated: setup.can_be_rated(),
            rated_id: table.rated_id().map(String::from),
            allows_help: table.allows_help(),
            can_hint: table.check_hint().is_ok(),
            wants_hint: table.wants_hint(),
            hint: table.hinting().map(HintView::from),
            hinted_step: table.hinted_step(),
            hinted_point: table.hinted_point(),
            can_resign: table.check_resignation().is_ok(),
            is_engines_turn: table.is_engines_turn(),
            can_undo: table.can_undo(),
            is_begun: table.is_begun(),
            is_unfinished: table.is_unfinished(),
            choices: table.opponents_choices(),
            adds_two_stones: table.alternative() == Some(Alternative::TwoStones),
            opening: OpeningView::of(table),
        };
        Ok(view.into_ts()?)
    }
}
