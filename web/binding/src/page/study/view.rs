//! The analysis board, as the page shows it.

use amoba::Point;
use amoba_openings::names::Name;
use amoba_records::{Info, Mark};
use amoba_study::Details;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use super::review::ReviewView;
use crate::Fallible;
use crate::page::board::BoardView;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StudyView {
    board: BoardView,
    /// One for each of the board's steps.
    forks: Vec<Fork>,
    details: Details,
    states_rule: bool,
    /// Its name, in renju.
    opening: Option<String>,
    /// The moves of the main line.
    length: usize,
    /// The round and the notes on the game, as far as the record has them.
    notes: Vec<String>,
    comment: String,
    labels: Vec<(Point, String)>,
    shapes: Vec<(Point, char)>,
    /// The record's next move if it cannot be played, and whether that is as the game has ended.
    overrun: Option<(usize, Point, bool)>,
    review: Option<ReviewView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fork {
    /// The record's moves at this step. A pass or a set-up has no point.
    choices: Vec<Option<Point>>,
    taken: usize,
    end_mark: Option<usize>,
    has_comment: bool,
}

#[wasm_bindgen]
impl Study {
    pub fn view(&self) -> Fallible<Ts<StudyView>> {
        let (game, record) = (&self.board.game, self.board.game.record());
        let fork = |ply| Fork {
            choices: (game.moves_at(ply).into_iter())
                .map(|step| step?.point)
                .collect(),
            taken: game.choice_at(ply),
            end_mark: game.end_mark_at(ply),
            has_comment: game.has_comment_at(ply),
        };
        let notes = [Info::Round, Info::Notes].map(|info| record.info(info));
        let (mut labels, mut shapes) = (Vec::new(), Vec::new());
        for (at, mark) in game.marks() {
            match mark {
                Mark::Circle => shapes.push((at, '○')),
                Mark::Cross => shapes.push((at, '×')),
                Mark::Square => shapes.push((at, '□')),
                Mark::Triangle => shapes.push((at, '△')),
                Mark::Label(text) => labels.push((at, text)),
            }
        }
        let view = StudyView {
            board: game.into(),
            forks: (1..=game.last_ply()).map(fork).collect(),
            length: record.moves().count(),
            opening: Name::of(game.position()).map(|it| it.to_string()),
            details: game.details(),
            states_rule: record.rule().is_some(),
            notes: notes.into_iter().filter(|text| !text.is_empty()).collect(),
            comment: game.raw_comment(),
            labels,
            shapes,
            overrun: game
                .overrun()
                .map(|it| (it.number, it.point, it.is_past_end)),
            review: (self.board.review.as_ref()).map(|it| ReviewView::of(it, game)),
        };
        Ok(view.into_ts()?)
    }
}
