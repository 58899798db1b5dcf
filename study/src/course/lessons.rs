//! The way through the lessons: which comes first, and when one is finished.

use std::collections::BTreeSet;

use amoba::Point;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{Entry, Exercise};
use crate::hint::Hinting;

#[derive(Deserialize)]
struct Lesson {
    name: String,
    exercises: Vec<Entry>,
}

/// Where an exercise stands in the course.
pub struct Place {
    pub lesson: String,
    /// From 1, of the `count` that the lesson has.
    pub number: usize,
    pub count: usize,
}

pub struct Course {
    pub(super) steps: Vec<(Place, Entry)>,
    index: usize,
    exercise: Exercise,
    finished: BTreeSet<String>,
}

impl Course {
    /// Opens the exercise that was in hand, or else the first lesson that is not finished.
    pub fn start(json: &str, finished: BTreeSet<String>, in_hand: Option<&str>) -> Result<Course> {
        let mut steps = Vec::new();
        for Lesson { name, exercises } in serde_json::from_str::<Vec<Lesson>>(json)? {
            let count = exercises.len();
            let place = |number| Place {
                lesson: name.clone(),
                number,
                count,
            };
            steps.extend((1..).map(place).zip(exercises));
        }
        let index = (steps.iter().position(|it| Some(&*it.1.name) == in_hand))
            .or_else(|| (steps.iter()).position(|it| !finished.contains(&it.0.lesson)))
            .unwrap_or(0);
        let exercise = Exercise::new(&steps.get(index).context("it has no lessons")?.1)?;
        Ok(Course {
            steps,
            index,
            exercise,
            finished,
        })
    }

    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The exercise's.
    pub fn name(&self) -> &str {
        &self.steps[self.index].1.name
    }

    pub fn place(&self) -> &Place {
        &self.steps[self.index].0
    }

    pub fn finished(&self) -> &BTreeSet<String> {
        &self.finished
    }

    pub fn has_next(&self) -> bool {
        self.index + 1 < self.steps.len()
    }

    fn open(&mut self, index: usize) -> Result<()> {
        let (_, entry) = self.steps.get(index).context("there is no such lesson")?;
        (self.exercise, self.index) = (Exercise::new(entry)?, index);
        Ok(())
    }

    pub fn open_lesson(&mut self, name: &str) -> Result<()> {
        let index = self.steps.iter().position(|it| it.0.lesson == name);
        self.open(index.context("there is no such lesson")?)
    }

    pub fn go_on(&mut self) -> Result<()> {
        ensure!(self.exercise.is_done(), "The exercise is not solved");
        self.open(self.index + 1)
    }

    pub fn restart(&mut self) -> Result<()> {
        self.open(self.index)
    }

    /// Whether the move is right. A lesson is finished with its last exercise.
    pub fn play(&mut self, point: Point) -> Result<bool> {
        let is_right = self.exercise.play(point)?;
        let place = self.place();
        if self.exercise.is_done() && place.number == place.count {
            self.finished.insert(place.lesson.clone());
        }
        Ok(is_right)
    }

    /// Gives more of the right move away.
    pub fn hint(&mut self) -> Result<()> {
        match &mut self.exercise.hinting {
            Some(hinting) => hinting.go_on(),
            None => self.exercise.hinting = Some(Hinting::new(self.exercise.hint()?)),
        }
        Ok(())
    }
}
