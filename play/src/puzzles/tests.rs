//! The shipped puzzles, and solving on a simulated terminal.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use amoba::Control;
use amoba::solve::{Verdict, by_fours};
use tempfile::{TempDir, tempdir};

use super::*;
use crate::game::tests::game;
use crate::notation::parse_moves;
use crate::ui::Input;
use crate::ui::testing::User;

/// Black has a blocked three on row 8 and a two on column h, so h8 makes four and three.
const FOUR_THREE: &str = "e8d8f8a1g8c1h9m1h10o1";
const SOLUTION: &str = "h8i8h7h6h11";

fn puzzle(position: &str, solution: &str) -> Puzzle {
    Puzzle {
        start: game(Rule::Freestyle, position),
        solution: parse_moves(solution).unwrap(),
    }
}

fn start(puzzles: Vec<Puzzle>, home: &TempDir) -> User {
    User::new(PuzzleScreen::new(puzzles, None, Store::at(home.path())))
}

/// [`FOUR_THREE`] with more stones.
fn start_with(stones: &str, home: &TempDir) -> User {
    start(
        vec![puzzle(&format!("{FOUR_THREE}{stones}"), SOLUTION)],
        home,
    )
}

fn fixture_puzzles() -> Vec<Puzzle> {
    file::read(Path::new("tests/fixtures/puzzles-v1.json")).unwrap()
}

#[test]
fn the_shipped_puzzles_are_distinct_proved_and_graded_by_their_shortest_win() {
    let puzzles = file::built_in().unwrap();
    let boards: HashSet<_> = puzzles.iter().map(|puzzle| puzzle.start.moves()).collect();
    assert!(boards.len() >= 200 && boards.len() == puzzles.len());
    assert!(puzzles.is_sorted_by_key(Puzzle::length));
    let kinds: HashSet<_> = puzzles
        .iter()
        .map(|p| (p.rule(), p.grade().name()))
        .collect();
    assert_eq!(kinds.len(), 8);
    for puzzle in &puzzles {
        proof::check(puzzle).unwrap();
        let Verdict::Win { line, .. } = by_fours(puzzle.start.position(), &Control::default())
        else {
            panic!("{} has no win", puzzle.id());
        };
        assert_eq!(line.len(), puzzle.solution.len(), "{}", puzzle.id());
    }
}

#[test]
fn a_false_solution_fails_the_proof() {
    let fault = |position: &str, line| {
        proof::check(&puzzle(position, line))
            .unwrap_err()
            .to_string()
    };
    assert!(fault(FOUR_THREE, "h8a2i8").contains("move 2 of the solution (a2) is not forced"));
    assert!(fault(FOUR_THREE, "h8i8").contains("does not end in a five"));
    let with_white_four = format!("{FOUR_THREE}a15b1c15d1");
    assert!(fault(&with_white_four, SOLUTION).contains("not forced"));
}

#[test]
fn the_longest_shipped_puzzle_can_be_solved_by_its_hints() {
    let (home, last) = (tempdir().unwrap(), file::built_in().unwrap().pop().unwrap());
    let mut user = start(vec![last.clone()], &home);
    for _ in 0..last.length() {
        user.sees_no("Solved!").types("t\n").waits();
    }
    user.sees("Solved!");
}

#[test]
fn progress_is_kept_in_its_first_format() {
    let home = tempdir().unwrap();
    let mut user = start(fixture_puzzles(), &home);
    user.sees("Puzzle 1/2").sees("Black wins in 3 moves");
    user.plays("h8").sees("White answers i8").plays("h11");
    user.types("t\n")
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
        .sees("Easy     1/2");
}

#[test]
fn two_windows_both_keep_their_progress() {
    let home = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| start(fixture_puzzles(), &home));
    second.press(Input::Ctrl('n'));
    for _ in 0..3 {
        first.types("t\n").waits();
        second.types("t\n").waits();
    }
    start(fixture_puzzles(), &home).sees("Easy     2/2");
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
        .sees("No: White blocks at h8,")
        .sees("X X X(O)X");
    user.types("\n")
        .sees("You are Black")
        .plays("o15")
        .sees("No: that is no four");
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
        user.types("t\n").waits();
    }
    user.sees("That's it").sees("Easy     0/1");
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
