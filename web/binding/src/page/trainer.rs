//! The puzzles, and one go at one of them.

use amoba::{Point, Rule};
use amoba_study::puzzles::{Kind, Progress, Refutation, Sitting, Stage, file};
use anyhow::Context;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use super::board::BoardView;
use crate::Fallible;
use crate::wire::{Answer, Color, Job, Word, words};

#[derive(Serialize, Tsify)]
pub struct Catalogue(Vec<PuzzleView>);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleView {
    id: String,
    kind: Kind,
    rule: Word<Rule>,
    #[tsify(type = r#""easy" | "medium" | "hard" | "expert""#)]
    grade: String,
    /// The winner's moves.
    length: usize,
    is_solved: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AttemptView {
    board: BoardView,
    side: Color,
    stage: StageView,
    /// From where the user last had the move.
    solution: Vec<Word<Point>>,
    has_trapped: bool,
}

/// The last six are the refutations.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum StageView {
    Open,
    Judging { job: Job },
    Solved,
    Revealed,
    Five,
    FreeMove,
    Block,
    BlockWithFour,
    Unproved,
    Win { line: Vec<Word<Point>> },
}

#[wasm_bindgen]
pub struct Trainer(Sitting);

/// Each `now` is in seconds since 1970.
#[wasm_bindgen]
impl Trainer {
    pub fn start() -> Fallible<Trainer> {
        Ok(Trainer(Sitting::new(file::built_in()?)?))
    }

    pub fn catalogue(&self) -> Fallible<Ts<Catalogue>> {
        let views = self.0.puzzles().iter().map(|puzzle| PuzzleView {
            id: puzzle.id(),
            kind: puzzle.kind,
            rule: Word(puzzle.rule()),
            grade: puzzle.grade().name().to_lowercase(),
            length: puzzle.length(),
            is_solved: self.0.progress.has(puzzle),
        });
        Ok(Catalogue(views.collect()).into_ts()?)
    }

    /// Takes in stored progress, which another tab may have added to.
    #[wasm_bindgen(js_name = mergeProgress)]
    pub fn merge_progress(&mut self, text: &str) -> Fallible<()> {
        self.0.progress.merge(Progress::parse(text.as_bytes())?);
        Ok(())
    }

    #[wasm_bindgen(js_name = writeProgress)]
    pub fn write_progress(&self) -> Fallible<String> {
        Ok(self.0.progress.write()?)
    }

    pub fn open(&mut self, index: usize) -> Fallible<()> {
        Ok(self.0.open(index)?)
    }

    pub fn play(&mut self, point: &str, now: f64) -> Fallible<()> {
        Ok(self.0.play(point.parse()?, now as u64)?)
    }

    #[wasm_bindgen(js_name = noteHelp)]
    pub fn note_help(&mut self, now: f64) {
        self.0.note_help(now as u64);
    }

    pub fn answer(&mut self, answer: Ts<Answer>) -> Fallible<()> {
        Ok(self.0.attempt.answer(answer.to_rust()?.into())?)
    }

    pub fn undo(&mut self) {
        self.0.attempt.undo();
    }

    pub fn reveal(&mut self) -> Fallible<()> {
        Ok(self.0.attempt.reveal()?)
    }

    pub fn step(&mut self, plies: isize) {
        self.0.attempt.step(plies);
    }

    pub fn study(&self) -> Study {
        Study::of(self.0.attempt.game().clone())
    }

    pub fn view(&self) -> Fallible<Ts<AttemptView>> {
        let attempt = &self.0.attempt;
        let stage = match attempt.stage() {
            Stage::Open => StageView::Open,
            Stage::Judging => {
                let question = attempt.question().context("there is no move to judge")?;
                let (puzzle, position, known) = question.into_parts();
                let job = Job::Judge {
                    puzzle,
                    position: (&position).into(),
                    known: words(&known),
                };
                StageView::Judging { job }
            }
            Stage::Solved => StageView::Solved,
            Stage::Revealed => StageView::Revealed,
            Stage::Refuted(Refutation::Five) => StageView::Five,
            Stage::Refuted(Refutation::FreeMove) => StageView::FreeMove,
            Stage::Refuted(Refutation::Block) => StageView::Block,
            Stage::Refuted(Refutation::BlockWithFour) => StageView::BlockWithFour,
            Stage::Refuted(Refutation::Unproved) => StageView::Unproved,
            Stage::Refuted(Refutation::Win(line)) => StageView::Win { line: words(line) },
        };
        let view = AttemptView {
            board: attempt.game().into(),
            side: attempt.side().into(),
            stage,
            solution: words(attempt.solution()),
            has_trapped: attempt.has_trapped(),
        };
        Ok(view.into_ts()?)
    }
}
