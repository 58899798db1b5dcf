//! The review of one line. The worker judges its moves, and it outlasts edits to the tree.

use amoba::Point;
use amoba_study::Game;
use amoba_study::review::Review;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;
use crate::wire::{Color, Job, Judgement, Line, Score, Track, Word};

pub struct Reviewed {
    review: Review,
    pub judgements: Vec<Judgement>,
}

#[derive(Deserialize, Tsify)]
pub struct Judgements(Vec<Judgement>);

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
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RemarkView {
    ply: usize,
    number: usize,
    side: Color,
    played: Option<Word<Point>>,
    score: Score,
    better: Line,
    is_missed_win: bool,
    is_losing_move: bool,
}

impl Reviewed {
    pub fn new(game: &Game, judgements: Vec<Judgement>) -> Result<Reviewed> {
        let mut review = Review::new(game, None)?;
        // The worker gets moves in turn, so the review starts after the last set-up.
        let mut pairs = review.turns().windows(2);
        if let Some(pair) = pairs.rfind(|pair| pair[0].after != pair[1].before) {
            review = Review::new(game, Some(pair[1].number))?;
        }
        let fits = judgements.len() <= review.moves_left();
        ensure!(fits, "the review is longer than its game");
        for judgement in &judgements {
            review.add(judgement.build()?);
        }
        Ok(Reviewed { review, judgements })
    }

    pub fn route(&self, game: &Game) -> Option<Vec<usize>> {
        game.route_of(self.review.game())
    }

    pub fn view(&self, game: &Game) -> ReviewView {
        let review = &self.review;
        let remarks = review.remarks().into_iter().map(|remark| RemarkView {
            ply: remark.ply,
            number: remark.number,
            side: remark.side.into(),
            played: remark.played.map(Word),
            score: remark.score.into(),
            better: Line::new(remark.better.score, &remark.better.moves),
            is_missed_win: remark.is_missed_win(),
            is_losing_move: remark.is_losing_move,
        });
        let [ours, theirs] = [self.route(game), game.route_of(game)].map(Option::unwrap_or_default);
        ReviewView {
            chances: ((0..=review.game().ply()).map(|ply| review.black_chance(ply))).collect(),
            remarks: remarks.collect(),
            moves: review.turns().len(),
            left: review.moves_left(),
            shared: ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count(),
            is_current: review.is_of(game),
        }
    }
}

#[wasm_bindgen]
impl Study {
    /// Reviews the line in hand.
    #[wasm_bindgen(js_name = startReview)]
    pub fn start_review(&mut self) -> Fallible<()> {
        self.reviewed = Some(Reviewed::new(&self.game, Vec::new())?);
        Ok(())
    }

    #[wasm_bindgen(js_name = endReview)]
    pub fn end_review(&mut self) {
        self.reviewed = None;
    }

    #[wasm_bindgen(js_name = reviewJob)]
    pub fn review_job(&self) -> Fallible<Ts<Job>> {
        let turns = self.reviewed()?.review.turns();
        let track = Track {
            start: (&turns[0].before).into(),
            moves: turns.iter().map(|turn| turn.point.map(Word)).collect(),
        };
        Ok(Job::Review { track }.into_ts()?)
    }

    /// Takes all that the job has found so far.
    #[wasm_bindgen(js_name = setJudgements)]
    pub fn set_judgements(&mut self, judgements: Ts<Judgements>) -> Fallible<()> {
        let game = self.reviewed()?.review.game();
        self.reviewed = Some(Reviewed::new(game, judgements.to_rust()?.0)?);
        Ok(())
    }

    /// Returns to the reviewed line, at this ply.
    #[wasm_bindgen(js_name = goToReviewed)]
    pub fn go_to_reviewed(&mut self, ply: usize) -> Fallible<()> {
        let route = self.reviewed()?.route(&self.game);
        self.game.follow(&route.context("that line is gone")?)?;
        self.game.go_to(ply);
        Ok(())
    }
}

impl Study {
    fn reviewed(&self) -> Result<&Reviewed> {
        self.reviewed.as_ref().context("there is no review")
    }
}
