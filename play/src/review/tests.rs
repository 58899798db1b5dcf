//! Findings from given scores, and whole reviews of games that proofs decide.

use std::time::Duration;

use amoba::{Color, Point, Rule, Score};

use super::analysis::{Alternative, Judgement};
use super::findings::findings;
use super::graph::Graph;
use super::*;
use crate::game::tests::game;
use crate::ui::Input;
use crate::ui::testing::User;

/// Each pair is the score of a move, and that of the best other move.
fn review(scores: &[(Score, Score)], winner: Option<Color>) -> Review {
    let moves: String = (1..=scores.len()).map(|row| format!("a{row}")).collect();
    let mut review = Review::new(&game(Rule::Freestyle, &moves), Default::default(), winner);
    for &(played, score) in scores.iter().rev() {
        let line = vec![Point::new(7, 7)];
        let alternative = Some(Alternative { score, line });
        review.add(Judgement {
            played,
            alternative,
        });
    }
    review
}

fn labels(review: &Review) -> Vec<(usize, &'static str)> {
    let found = findings(review);
    found.iter().map(|f| (f.index + 1, f.label())).collect()
}

fn evals(points: &[(i32, i32)]) -> Vec<(Score, Score)> {
    let scores = |&(played, other)| (Score::Eval(played), Score::Eval(other));
    points.iter().map(scores).collect()
}

#[test]
fn the_losing_move_is_the_costliest_since_the_game_was_last_even() {
    // Black blunders, White returns the favour, and then Black slides.
    let scores = evals(&[
        (-900, 0),
        (-10, 900),
        (-50, 10),
        (50, 0),
        (-400, -50),
        (400, 0),
        (-999, -400),
    ]);
    let expected = [(1, "mistake"), (2, "mistake"), (5, "losing move")];
    assert_eq!(labels(&review(&scores, None)), expected);
}

#[test]
fn a_loss_on_time_in_a_good_position_has_no_losing_move() {
    let scores = evals(&[(50, 100), (-50, -90)]);
    assert_eq!(labels(&review(&scores, Some(Color::White))), []);
}

#[test]
fn the_graph_fills_from_the_bottom_with_blacks_chances() {
    let even = Score::Eval(0);
    let scores = [(even, even), (Score::Loss(2), even), (Score::Loss(2), even)];
    let review = &review(&scores, None);
    assert_eq!(Graph { review, width: 4 }.rows(3), ["  █ ", "▄▄█ ", "███ "]);
}

#[test]
fn a_missed_five_is_named_with_the_better_move() {
    let game = game(Rule::Freestyle, "e8d8f8a1g8a2h8a3o15i8");
    let review = Review::new(&game, ["Ann".into(), String::new()], None);
    let mut user = User::new(ReviewScreen::new(review, Duration::from_millis(20)));
    user.sees("Analysing")
        .waits()
        .sees("X  Ann")
        .sees("Move 10 of 10");
    user.clicks("9 Black o15")
        .sees("Move 9, Black o15: missed win");
    user.sees("i8 wins by force").sees("X X X X ?");
    user.press(Input::Home).sees("The start").sees_no("(X)");
    user.press(Input::End)
        .press(Input::Right)
        .sees("Move 10 of 10");
}
