//! A lesson's exercise, and what teaches elsewhere: hints and threats.

use amoba::Point;
use amoba_study::course;
use amoba_study::hint::{Hint, Idea, Shown};
use amoba_study::shapes::{Shape, ShapeKind};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::board::BoardView;
use crate::Fallible;
use crate::wire::{Color, Word, words};

#[derive(Serialize, Tsify)]
pub struct HintView {
    idea: Idea,
    stones: Vec<Word<Point>>,
    at: Word<Point>,
    steps: Vec<Shown>,
}

impl From<Hint> for HintView {
    fn from(hint: Hint) -> HintView {
        HintView {
            idea: hint.idea,
            stones: words(&hint.stones),
            at: Word(hint.point),
            steps: hint.steps().to_vec(),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct ThreatView {
    kind: ShapeKind,
    stones: Vec<Word<Point>>,
}

impl From<Shape> for ThreatView {
    fn from(shape: Shape) -> ThreatView {
        ThreatView {
            kind: shape.kind,
            stones: words(&shape.stones),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExerciseView {
    board: BoardView,
    side: Color,
    is_done: bool,
}

#[wasm_bindgen]
pub struct Exercise(course::Exercise);

#[wasm_bindgen]
impl Exercise {
    pub fn parse(json: &str) -> Fallible<Exercise> {
        Ok(Exercise(course::Exercise::parse(json)?))
    }

    /// Whether the move was right.
    pub fn play(&mut self, point: &str) -> Fallible<bool> {
        Ok(self.0.play(point.parse()?)?)
    }

    pub fn hint(&self) -> Fallible<Ts<HintView>> {
        Ok(HintView::from(self.0.hint()?).into_ts()?)
    }

    pub fn view(&self) -> Fallible<Ts<ExerciseView>> {
        let view = ExerciseView {
            board: self.0.game().into(),
            side: self.0.side().into(),
            is_done: self.0.is_done(),
        };
        Ok(view.into_ts()?)
    }
}
