//! A review in stretches of moves, for several workers.
//!
//! A review runs from the last move back, and carries proofs with it. So a stretch goes on into the
//! next one for as long as it has a proof to carry, and there its judgements are the ones that count.
//! The first one also goes on to where the game was last even, so the seams hide no losing move.

use std::collections::BTreeMap;

use amoba::{Engine, Score};
use anyhow::Result;

use crate::review::{Analysis, Judgement, Review};
use crate::{Effort, Turn};

/// A shorter stretch would not pay for its worker's start.
const LEAST_MOVES: usize = 10;

/// How many stretches to make of so many moves.
pub fn count(moves: usize, workers: usize) -> usize {
    workers.min(moves / LEAST_MOVES).max(1)
}

/// Gives each judgement with its index in the review. Stretch 0 starts at the game's last move.
pub struct Stretch {
    analysis: Analysis,
    next: usize,
    /// Where the next stretch starts.
    end: usize,
    moves: usize,
    is_first: bool,
    goes_on: bool,
}

impl Stretch {
    pub fn new(mut turns: Vec<Turn>, part: usize, parts: usize, effort: Effort) -> Stretch {
        let moves = turns.len();
        let [next, end] = [part, part + 1].map(|it| (moves * it / parts.max(1)).min(moves));
        turns.truncate(moves - next);
        Stretch {
            analysis: Analysis::new(turns, Engine::new(), effort),
            next,
            end,
            moves,
            is_first: part == 0,
            goes_on: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.next == self.moves || (self.next >= self.end && !self.goes_on)
    }
}

impl Iterator for Stretch {
    type Item = Result<(usize, Judgement)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over() {
            return None;
        }
        Some(self.analysis.next()?.map(|judgement| {
            let has_proof = !matches!(judgement.best(), Score::Eval(_));
            self.goes_on = has_proof || (self.is_first && self.analysis.seeks_turning_point());
            self.next += 1;
            (self.next - 1, judgement)
        }))
    }
}

/// Joins the stretches. One's judgements wait until those before it have ended.
#[derive(Default)]
pub struct Seams(BTreeMap<usize, (Vec<(usize, Judgement)>, bool)>);

impl Seams {
    /// Judgements that the review has already are passed over, so a stretch may start again.
    pub fn add(
        &mut self,
        review: &mut Review,
        part: usize,
        judged: (usize, Judgement),
        is_last: bool,
    ) {
        let (waiting, is_over) = self.0.entry(part).or_default();
        waiting.push(judged);
        *is_over = is_last;
        for part in 0.. {
            let (waiting, is_over) = self.0.entry(part).or_default();
            for (index, judgement) in waiting.drain(..) {
                if index == review.judgements().len() {
                    review.add(judgement);
                }
            }
            if !*is_over {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::open;

    #[test]
    fn the_first_stretch_judges_the_losers_decline_as_a_whole_review_does() {
        let (turns, effort) = (
            open("h8 a1 i9 o1 h10 a15").turns().unwrap(),
            Effort::Nodes(300),
        );
        let first = Stretch::new(turns.clone(), 0, 6, effort).map(|it| it.unwrap().1);
        let whole = Analysis::new(turns, Engine::new(), effort).map(Result::unwrap);
        assert_eq!(Vec::from_iter(first.take(5)), Vec::from_iter(whole.take(5)));
    }

    #[test]
    fn the_earlier_stretch_counts_whichever_worker_is_faster() {
        let game = open("h8 a1 i8 a3 j8 a5 k8 a7 l8");
        let joined = |order: [usize; 3]| {
            let (mut review, mut seams) = (Review::new(&game, None).unwrap(), Seams::default());
            for part in order {
                let mut stretch = Stretch::new(game.turns().unwrap(), part, 3, Effort::Nodes(300));
                while let Some(judged) = stretch.next() {
                    let (index, mut judgement) = judged.unwrap();
                    judgement.played = Score::Eval(part as i32);
                    seams.add(&mut review, part, (index, judgement), stretch.is_over());
                }
            }
            Vec::from_iter(review.judgements().iter().map(|it| it.played))
        };
        let parts = joined([0, 1, 2]);
        assert_eq!((parts.len(), parts[3]), (9, Score::Eval(0)));
        assert_eq!([joined([2, 1, 0]), joined([1, 0, 2])], [&*parts; 2]);
    }

    #[test]
    fn stretches_leave_no_gap_and_a_proof_crosses_the_seam() {
        // The last four moves are made in positions that are decided.
        let turns = open("h8 a1 i8 a3 j8 a5 k8 a7 l8").turns().unwrap();
        let indices = |part| -> Vec<_> {
            let stretch = Stretch::new(turns.clone(), part, 9, Effort::Nodes(300));
            stretch.map(|it| it.unwrap().0).collect()
        };
        assert!(indices(0).starts_with(&[0, 1, 2, 3]));
        assert!(indices(0).len() < 9);
        assert!((1..9).all(|part| indices(part)[0] == part));
        assert_eq!([count(19, 4), count(25, 4), count(90, 4)], [1, 2, 4]);
    }
}
