//! The analysis board, as the page shows it.

use amoba::Point;
use amoba_records::{Info, Mark, Outcome};
use amoba_study::record;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use super::review::ReviewView;
use crate::Fallible;
use crate::page::board::BoardView;
use crate::wire::Word;

#[derive(Serialize, Tsify)]
pub struct StudyView {
    board: BoardView,
    /// One for each of the board's steps.
    forks: Vec<Fork>,
    names: [String; 2],
    /// The event, the date, the notes and the result, as far as the record has them.
    details: Vec<String>,
    comment: String,
    labels: Vec<(Word<Point>, String)>,
    review: Option<ReviewView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fork {
    /// The record's moves at this step. A pass or a set-up has no point.
    choices: Vec<Option<Word<Point>>>,
    taken: usize,
    has_comment: bool,
}

#[wasm_bindgen]
impl Study {
    pub fn view(&self) -> Fallible<Ts<StudyView>> {
        let (game, record) = (&self.game, self.game.record());
        let fork = |ply| Fork {
            choices: (game.moves_at(ply).into_iter())
                .map(|step| Some(Word(record::point(step?.point?))))
                .collect(),
            taken: game.choice_at(ply),
            has_comment: game.has_comment_at(ply),
        };
        let result = record.outcome().map(|outcome| match outcome {
            Outcome::BlackWins => "1–0".into(),
            Outcome::WhiteWins => "0–1".into(),
            Outcome::Draw => "½–½".into(),
        });
        let details = [Info::Event, Info::Round, Info::Date, Info::Notes];
        let details = details.map(|info| record.info(info));
        let details = details.into_iter().chain(result);
        let labels = (game.marks().into_iter()).map(|(at, mark)| (Word(at), label(mark)));
        let view = StudyView {
            board: game.into(),
            forks: (1..=game.last_ply()).map(fork).collect(),
            names: game.names(),
            details: details.filter(|text| !text.is_empty()).collect(),
            comment: game.raw_comment(),
            labels: labels.collect(),
            review: self.reviewed.as_ref().map(|reviewed| reviewed.view(game)),
        };
        Ok(view.into_ts()?)
    }
}

fn label(mark: Mark) -> String {
    match mark {
        Mark::Circle => "○".into(),
        Mark::Cross => "×".into(),
        Mark::Square => "□".into(),
        Mark::Triangle => "△".into(),
        Mark::Label(text) => text,
    }
}
