//! The review of one line. The worker judges its moves, and it outlasts edits to the tree.

use amoba::{Color, Point};
use amoba_study::Game;
use amoba_study::review::{Label, Reason, Retry, Review};
use anyhow::Context;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;
use crate::wire::{Job, Judgement, Line, Score};

const NO_REVIEW: &str = "there is no review";

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReviewView {
    /// Black's winning chance at each ply, where it is known.
    chances: Vec<Option<f64>>,
    remarks: Vec<RemarkView>,
    moves: usize,
    left: usize,
    /// How many steps the line in hand shares with the reviewed one.
    shared: usize,
    is_current: bool,
    /// Up to which move the stones are taken as a laid opening, if that spares them a remark.
    excused: Option<usize>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RemarkView {
    ply: usize,
    number: usize,
    side: Color,
    played: Option<Point>,
    score: Score,
    better: Line,
    labels: Vec<Label>,
    was_lost: bool,
    can_retry: bool,
    reason: Option<Reason>,
}

#[derive(Serialize, Tsify)]
pub struct Jobs(Vec<Job>);

impl ReviewView {
    pub(super) fn of(review: &Review, game: &Game) -> ReviewView {
        let remarks = review.remarks().into_iter().map(|remark| RemarkView {
            ply: remark.ply,
            number: remark.number,
            side: remark.side,
            played: remark.played,
            score: remark.score.into(),
            better: Line::new(remark.better.score, &remark.better.moves),
            labels: remark.labels(),
            was_lost: remark.was_lost(),
            can_retry: review.can_retry(&remark),
            reason: remark.reason,
        });
        ReviewView {
            chances: ((0..=review.game().ply()).map(|ply| review.black_chance(ply))).collect(),
            remarks: remarks.collect(),
            moves: review.turns().len(),
            left: review.moves_left(),
            shared: review.shared_with(game),
            is_current: review.is_of(game),
            excused: review.excused(),
        }
    }
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(js_name = startReview)]
    pub fn start_review(&mut self) -> Fallible<bool> {
        Ok(self.board.start_review()?)
    }

    #[wasm_bindgen(js_name = endReview)]
    pub fn end_review(&mut self) {
        self.board.review = None;
    }

    #[wasm_bindgen(js_name = reviewJobs)]
    pub fn review_jobs(&mut self, workers: usize) -> Fallible<Ts<Jobs>> {
        self.seams = Default::default();
        let turns = self.board.review.as_ref().context(NO_REVIEW)?.turns();
        let parts = amoba_study::stretch::count(turns.len(), workers);
        let job = |part| {
            let turns = turns.iter().map(|it| ((&it.before).into(), it.point));
            let turns = turns.collect();
            Job::Review { turns, part, parts }
        };
        Ok(Jobs((0..parts).map(job).collect()).into_ts()?)
    }

    #[wasm_bindgen(js_name = addJudgement)]
    pub fn add_judgement(
        &mut self,
        part: usize,
        index: usize,
        judgement: Ts<Judgement>,
        is_last: bool,
    ) -> Fallible<Ts<ReviewView>> {
        let review = self.board.review.as_mut().context(NO_REVIEW)?;
        let judged = (index, judgement.to_rust()?.build()?);
        self.seams.add(review, part, judged, is_last);
        Ok(ReviewView::of(review, &self.board.game).into_ts()?)
    }

    #[wasm_bindgen(js_name = startRetry)]
    pub fn start_retry(&mut self, ply: usize) -> Fallible<Ts<Retry>> {
        let review = self.board.review.as_ref().context(NO_REVIEW)?;
        Ok(review.start_retry(&mut self.board.game, ply)?.into_ts()?)
    }

    #[wasm_bindgen(js_name = tryMove)]
    pub fn try_move(&self, retry: Ts<Retry>, point: &str) -> Fallible<Ts<Retry>> {
        let retry = retry.to_rust()?.play(&self.board.game, point.parse()?)?;
        Ok(retry.into_ts()?)
    }

    #[wasm_bindgen(js_name = nextRetry)]
    pub fn next_retry(&self, retry: Ts<Retry>, ply: usize) -> Fallible<Option<usize>> {
        let (retry, review) = (retry.to_rust()?, self.board.review.as_ref());
        Ok(review.and_then(|it| it.next_retry(retry, ply)))
    }

    /// Returns to the reviewed line, at this ply.
    #[wasm_bindgen(js_name = goToReviewed)]
    pub fn go_to_reviewed(&mut self, ply: usize) -> Fallible<()> {
        let review = self.board.review.as_ref().context(NO_REVIEW)?;
        Ok(review.go_to(&mut self.board.game, ply)?)
    }
}
