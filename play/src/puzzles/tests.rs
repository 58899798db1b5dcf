//! Solving puzzles on a simulated terminal.

use std::fs;

use amoba::{Position, Size, parse_moves};
use amoba_study::puzzles::Puzzle;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::ui::Input;
use crate::ui::testing::User;

/// Black has a blocked three on row 8 and a two on column h, so h8 makes four and three.
const FOUR_THREE: &str = "e8d8f8a1g8c1h9m1h10o1";
const SOLUTION: &str = "h8i8h7h6h11";

fn puzzle(position: &str, solution: &str) -> Puzzle {
    Puzzle {
        kind: Kind::Fours,
        start: Position::parse(Rule::Freestyle, Size::default(), position).unwrap(),
        trap: Vec::new(),
        solution: parse_moves(solution).unwrap(),
    }
}

fn start(puzzles: Vec<Puzzle>, home: &TempDir) -> User {
    User::new(PuzzleScreen::new(puzzles, Rule::Freestyle, Store::at(home.path())).unwrap())
}

/// [`FOUR_THREE`] with more stones.
fn start_with(stones: &str, home: &TempDir) -> User {
    start(
        vec![puzzle(&format!("{FOUR_THREE}{stones}"), SOLUTION)],
        home,
    )
}

fn fixture_puzzles() -> Vec<Puzzle> {
    file::parse(include_bytes!("../../tests/fixtures/puzzles-v1.json")).unwrap()
}

#[test]
fn both_versions_of_the_file_open_and_are_written_the_same() {
    for fixture in [
        include_str!("../../tests/fixtures/puzzles-v1.json"),
        include_str!("../../tests/fixtures/puzzles-v2.json"),
    ] {
        let puzzles = file::parse(fixture.as_bytes()).unwrap();
        assert_eq!(
            file::write(&puzzles).unwrap(),
            fixture.replace("\r\n", "\n")
        );
    }
}

/// Without help from the screen.
fn solve(user: &mut User, puzzle: &Puzzle) {
    for point in puzzle.solution.iter().step_by(2) {
        user.plays(&point.to_string());
    }
}

#[test]
fn a_hint_keeps_a_puzzle_from_counting_even_after_a_restart() {
    let home = tempdir().unwrap();
    start(fixture_puzzles(), &home).types("t");
    let mut user = start(fixture_puzzles(), &home);
    solve(&mut user, &fixture_puzzles()[0]);
    user.sees("You had help").sees("Easy     0/1");
}

#[test]
fn hints_lead_through_a_puzzle_of_each_kind_which_then_does_not_count() {
    let home = tempdir().unwrap();
    let mut user = start(file::built_in().unwrap(), &home);
    for (kind, task) in [
        ("[Fours]", "wins in 3"),
        ("[Threats]", "by threats"),
        ("[Defence]", "one defence"),
    ] {
        user.sees(kind).sees(task).sees("Five or more");
        for _ in 0..4 {
            if user.find("That's it").is_none() {
                user.types("ttt\n").waits();
            }
        }
        user.sees("That's it")
            .sees("Easy     0/")
            .press(Input::Ctrl('k'));
    }
    user.sees("[Fours]").sees_no("(solved)");
}

#[test]
fn a_wrong_defence_is_shown_how_it_loses() {
    let home = tempdir().unwrap();
    let mut user = start(file::built_in().unwrap(), &home);
    user.press(Input::Ctrl('k')).press(Input::Ctrl('k'));
    user.plays("a1")
        .sees("wins by force")
        .types("\n")
        .sees("only move");
}

#[test]
fn stepping_keeps_to_the_rule_until_another_is_asked_for() {
    let home = tempdir().unwrap();
    let mut user = start(file::built_in().unwrap(), &home);
    for _ in 0..5 {
        user.press(Input::Ctrl('n')).sees("Five or more");
    }
    user.types("r")
        .sees("Exactly five")
        .types("r")
        .sees("Renju");
    user.types("p").sees("Renju").sees("[Fours]").sees("q Quit");
}

#[test]
fn progress_is_kept_in_its_first_format() {
    let home = tempdir().unwrap();
    let mut user = start(fixture_puzzles(), &home);
    user.sees("Puzzle 1/2").sees("Black wins in 3 moves");
    user.plays("h8").sees("White answers i8").plays("h7");
    user.plays("h11")
        .sees("Solved!")
        .types("\n")
        .sees("Puzzle 2/2");
    let fixture = include_str!("../../tests/fixtures/progress-v1.json").replace("\r\n", "\n");
    assert_eq!(
        fs::read_to_string(home.path().join("progress.json")).unwrap(),
        fixture
    );
    start(fixture_puzzles(), &home)
        .sees("Puzzle 2/2")
        .sees("Easy     0/1");
}

#[test]
fn two_windows_both_keep_their_progress() {
    let home = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| start(fixture_puzzles(), &home));
    second.press(Input::Ctrl('n'));
    solve(&mut first, &fixture_puzzles()[0]);
    solve(&mut second, &fixture_puzzles()[1]);
    let mut third = start(fixture_puzzles(), &home);
    third
        .sees("1/2")
        .sees("(solved)")
        .types("r")
        .sees("2/2")
        .sees("(solved)");
}

#[test]
fn a_command_during_the_judging_leaves_the_puzzle_open() {
    let home = tempdir().unwrap();
    let mut user = start_with("", &home);
    user.types("h8\n").sees("thinking").press(Input::Ctrl('g'));
    user.waits().sees("You are Black");
}

#[test]
fn a_spare_four_keeps_the_win() {
    let home = tempdir().unwrap();
    let mut user = start_with("a15d13b15f13c15h13", &home);
    user.plays("d15").sees("Right. White answers e15");
    user.types("u").sees("You are Black").sees_no("e15");
}

#[test]
fn a_quiet_move_counts_if_no_reply_stops_the_fours() {
    let home = tempdir().unwrap();
    start_with("l12a15m12a12", &home)
        .plays("k12")
        .sees("Right.");
}

#[test]
fn a_wrong_move_is_shown_its_refutation() {
    let home = tempdir().unwrap();
    let mut user = start_with("", &home);
    user.plays("i8")
        .sees("No. White blocks at h8.")
        .sees("X X X(O)X");
    user.types("\n")
        .sees("You are Black")
        .plays("o15")
        .sees("No. That is no four");
    user.plays("h8").sees("Right.");
    start_with("a15b1c15d1", &home)
        .plays("h8")
        .sees("White makes five at e1");
    start_with("a15h7c15h6e15h5", &home)
        .plays("i8")
        .sees("blocks at h8 with a four");
}

#[test]
fn a_puzzle_whose_solution_was_shown_does_not_count() {
    let home = tempdir().unwrap();
    let mut user = start_with("", &home);
    user.types("s").sees("h8 i8 h7 h6 h11").sees("X X X(X).");
    user.press(Input::Right).sees("X X X X(O)").types("u");
    for _ in 0..3 {
        user.types("ttt\n").waits();
    }
    user.sees("That's it").sees("Easy     0/1");
}

#[test]
fn the_starters_have_a_grade_of_their_own() {
    let home = tempdir().unwrap();
    let mut user = start(file::shipped().unwrap(), &home);
    user.sees("> Easy").sees("Expert   0/30");
    for _ in 0..4 {
        user.press(Input::Ctrl('g'));
    }
    user.sees("> Starter  0/40").sees("wins in 1 move");
    solve(&mut user, &file::starters().unwrap()[0]);
    user.sees("Solved!").sees("Starter  1/40");
    user.press(Input::Ctrl('t')).press(Input::Ctrl('s'));
    user.sees("Solved!");
}

#[test]
fn the_grade_command_goes_round_the_grades() {
    let home = tempdir().unwrap();
    let mut user = start(file::built_in().unwrap(), &home);
    for grade in ["Medium", "Hard", "Expert", "Easy"] {
        user.press(Input::Ctrl('g')).sees(&format!("> {grade}"));
    }
    user.types("p").sees("> Expert");
}
