//! The course, and what teaches elsewhere: hints.

use amoba::{Color, Point};
use amoba_study::course;
use amoba_study::hint::{Hinting, Idea};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::board::BoardView;
use crate::Fallible;

/// As much of it as is given away.
#[derive(Serialize, Tsify)]
pub struct HintView {
    idea: Idea,
    english: String,
    stones: Vec<Point>,
    at: Option<Point>,
}

impl From<&Hinting> for HintView {
    fn from(hinting: &Hinting) -> HintView {
        HintView {
            idea: hinting.idea(),
            english: hinting.describe(),
            stones: hinting.stones().to_vec(),
            at: hinting.point(),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CourseView {
    board: BoardView,
    side: Color,
    is_done: bool,
    hint: Option<HintView>,
    name: String,
    lesson: String,
    number: usize,
    count: usize,
    has_next: bool,
    finished: Vec<String>,
}

#[wasm_bindgen]
pub struct Course(course::Course);

#[wasm_bindgen]
impl Course {
    /// The page brings the lessons, so that a first visit need not wait for them.
    pub fn start(json: &str, finished: Vec<String>, in_hand: Option<String>) -> Fallible<Course> {
        let finished = finished.into_iter().collect();
        let course = course::Course::start(json, finished, in_hand.as_deref())?;
        Ok(Course(course))
    }

    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&mut self, name: &str) -> Fallible<()> {
        Ok(self.0.open_lesson(name)?)
    }

    #[wasm_bindgen(js_name = goOn)]
    pub fn go_on(&mut self) -> Fallible<()> {
        Ok(self.0.go_on()?)
    }

    pub fn restart(&mut self) -> Fallible<()> {
        Ok(self.0.restart()?)
    }

    /// Whether the move was right.
    pub fn play(&mut self, point: &str) -> Fallible<bool> {
        Ok(self.0.play(point.parse()?)?)
    }

    pub fn hint(&mut self) -> Fallible<()> {
        Ok(self.0.hint()?)
    }

    pub fn view(&self) -> Fallible<Ts<CourseView>> {
        let (exercise, place) = (self.0.exercise(), self.0.place());
        let view = CourseView {
            board: exercise.game().into(),
            side: exercise.side(),
            is_done: exercise.is_done(),
            hint: exercise.hinting().map(HintView::from),
            name: self.0.name().into(),
            lesson: place.lesson.clone(),
            number: place.number,
            count: place.count,
            has_next: self.0.has_next(),
            finished: self.0.finished().iter().cloned().collect(),
        };
        Ok(view.into_ts()?)
    }
}
