//! The puzzles, and one go at one of them.

use amoba::{Color, Rule};
use amoba_study::notation::cut_short;
use amoba_study::puzzles::{
    self, Answer, Grade, Kind, Progress, Puzzle, Refutation, Sitting, Stage,
};
use anyhow::Context;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use super::board::BoardView;
use super::course::HintView;
use crate::Fallible;
use crate::wire::{Job, named};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleView {
    id: String,
    kind: Kind,
    rule: Rule,
    grade: Grade,
    /// The winner's moves.
    length: usize,
    is_solved: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AttemptView {
    puzzle: PuzzleView,
    group: Vec<PuzzleView>,
    rules: Vec<Rule>,
    tallies: Vec<(Grade, usize, usize)>,
    total: (usize, usize),
    board: BoardView,
    side: Color,
    stage: StageView,
    /// Its start, from where the user last had the move.
    solution: String,
    has_trapped: bool,
    can_undo: bool,
    allows_help: bool,
    has_line: bool,
    hint: Option<HintView>,
    /// These two are in English.
    task: String,
    comment: String,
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
    Win { line: String },
}

#[wasm_bindgen]
pub struct Trainer(pub(super) Sitting);

/// Each `now` is in seconds since 1970.
#[wasm_bindgen]
impl Trainer {
    /// The page brings the two files of puzzles, so that a first visit need not wait for them.
    pub fn start(starters: &str, others: &str) -> Fallible<Trainer> {
        let all = puzzles::file::starters_first(starters.as_bytes(), others.as_bytes())?;
        Ok(Trainer(Sitting::new(all)?))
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

    pub fn has(&self, id: &str) -> bool {
        self.0.puzzles().iter().any(|it| it.id() == id)
    }

    pub fn open(&mut self, id: &str) {
        self.0.open_id(id);
    }

    #[wasm_bindgen(js_name = openGroup)]
    pub fn open_group(&mut self, kind: &str, rule: &str, grade: &str) -> Fallible<()> {
        self.0
            .open_group(named(kind)?, rule.parse()?, named(grade)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = goOn)]
    pub fn go_on(&mut self) {
        self.0.go_on();
    }

    pub fn play(&mut self, point: &str, now: f64) -> Fallible<()> {
        Ok(self.0.play(point.parse()?, now as u64)?)
    }

    pub fn hint(&mut self, now: f64) {
        self.0.hint(now as u64);
    }

    pub fn answer(&mut self, answer: Option<Ts<Answer>>) -> Fallible<()> {
        Ok(self.0.answer(answer.map(|it| it.to_rust()).transpose()?)?)
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    pub fn reveal(&mut self, now: f64) -> Fallible<()> {
        Ok(self.0.reveal(now as u64)?)
    }

    pub fn step(&mut self, plies: isize) {
        self.0.attempt.step(plies);
    }

    pub fn study(&mut self, now: f64) -> Study {
        Study::of(self.0.for_analysis(now as u64))
    }

    pub fn view(&self) -> Fallible<Ts<AttemptView>> {
        let attempt = &self.0.attempt;
        let stage = match attempt.stage() {
            Stage::Open => StageView::Open,
            Stage::Judging => {
                let question = attempt.question().context("there is no move to judge")?;
                let job = Job::Judge {
                    puzzle: question.kind,
                    position: (&question.position).into(),
                    known: question.known,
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
            Stage::Refuted(Refutation::Win(line)) => StageView::Win {
                line: cut_short(line),
            },
        };
        let (sitting, all) = (&self.0, self.0.puzzles());
        let view_of = |puzzle: &Puzzle| PuzzleView {
            id: puzzle.id(),
            kind: puzzle.kind,
            rule: puzzle.rule(),
            grade: puzzle.grade(),
            length: puzzle.length(),
            is_solved: sitting.progress.has(puzzle),
        };
        let group = sitting.group(sitting.puzzle().grade());
        let view = AttemptView {
            puzzle: view_of(sitting.puzzle()),
            group: group.map(view_of).collect(),
            rules: puzzles::RULES.to_vec(),
            tallies: sitting.tallies().collect(),
            total: (sitting.progress.count(all.iter()), all.len()),
            board: attempt.game().into(),
            side: attempt.side(),
            stage,
            solution: cut_short(attempt.solution()),
            has_trapped: attempt.has_trapped(),
            can_undo: attempt.can_undo(),
            allows_help: attempt.allows_help(),
            has_line: attempt.has_line(),
            hint: sitting.hinting().map(HintView::from),
            task: sitting.puzzle().task(),
            comment: sitting.comment(),
        };
        Ok(view.into_ts()?)
    }
}
