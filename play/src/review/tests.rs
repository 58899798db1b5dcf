//! Reviews on a simulated terminal.

use std::fs;

use amoba::Score;
use amoba_study::Game;
use amoba_study::review::Judgement;

use super::graph::Graph;
use super::*;
use crate::ui::Input;
use crate::ui::testing::User;

/// Black has a five at i8 at move 9, and lets White make one.
const FIVE_LEFT: &str = "(;SZ[15]PB[Ann]IMPOSED[8];B[eh];W[dh];B[fh];W[ao];B[gh];W[an];B[hh];W[am]\
     ;B[oa]C[my note];W[al];B[ob];W[ak])";

fn review(text: &str) -> Review {
    let record = amoba_records::parse_text(text).unwrap().remove(0);
    Review::new(&Game::open(record, None, Rule::Freestyle).unwrap(), None).unwrap()
}

fn start() -> User {
    start_with(full_engine())
}

fn start_with(engine: amoba::Engine) -> User {
    User::new(ReviewScreen::new(
        review(FIVE_LEFT),
        engine,
        Duration::from_millis(20),
        None,
    ))
}

#[test]
fn the_graph_fills_from_the_bottom_with_blacks_chances() {
    let mut review = review("a1a2a3");
    for played in [Score::Loss(2), Score::Loss(2), Score::Eval(0)] {
        review.add(Judgement {
            played,
            rival: None,
            fault: None,
        });
    }
    let review = &review;
    assert_eq!(Graph { review, width: 4 }.rows(3), ["  █ ", "▄▄█ ", "███ "]);
}

#[test]
fn a_missed_five_is_named_with_the_better_move() {
    let mut user = start();
    user.sees("Analysing")
        .waits()
        .sees("X  Ann")
        .sees("Move 12 of 12");
    user.clicks("11 Black o14")
        .sees("Move 11, Black o14: missed win");
    user.sees("i8 wins by force").sees("X X X X ?");
    user.press(Input::Home).sees("The start").sees_no("(X)");
    user.sees("Remarks start at move 9");
    user.press(Input::End)
        .press(Input::Right)
        .sees("Move 12 of 12");
    user.clicks("Back").sees("Move 11, Black o14");
    user.clicks("Forward").sees("Move 12 of 12");
    user.clicks("Previous").sees("Move 11, Black o14");
    user.clicks("Back")
        .clicks("Next")
        .sees("Move 11, Black o14");
    user.press(Input::End)
        .clicks("Next")
        .sees_no("Move 12 of 12");
    user.press(Input::Home).clicks("Previous");
    user.sees("Move 11, Black o14");
}

#[test]
fn an_open_three_that_was_left_is_shown_on_the_board() {
    let review = review("(;SZ[15]IMPOSED[5];B[gh];W[ao];B[hh];W[oo];B[ih];W[aa])");
    let time = Duration::from_millis(5);
    let mut user = User::new(ReviewScreen::new(review, full_engine(), time, None));
    user.waits()
        .sees("This leaves Black's open three")
        // Either end stops it, and the label of f8 hides the first bracket.
        .sees("X!X!X!");
    user.press(Input::Left).sees_no("!X!");
}

#[test]
fn a_complete_review_is_saved_with_the_games_own_notes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.sgf");
    let mut user = start();
    user.types("s").sees("once it is complete").waits();
    user.types(&format!("s{}\n", path.display())).sees("Saved");
    let text = fs::read_to_string(path).unwrap();
    assert!(
        text.contains("my note") && text.contains("Amoba: Move 11, Black o14"),
        "{text}"
    );
}

#[test]
fn a_panic_in_the_search_is_told() {
    let (mut engine, (limits, control)) = (full_engine(), Default::default());
    let position = review("h8i9").game().position().clone();
    (engine.search(&position, &limits, &control, |_| panic!("staged"))).unwrap();
    let mut user = start_with(engine);
    user.waits().sees("An internal error cut").sees("staged");
    user.types("s").sees("once it is complete");
}
