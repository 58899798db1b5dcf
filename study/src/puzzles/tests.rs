//! The shipped puzzles, their proofs, and the verdicts on moves.

use std::collections::HashSet;

use amoba::solve::{Verdict, by_fours};
use amoba::{Control, Point, Position, Rule, Size, parse_moves};

use super::counting::{fives, legal_moves};
use super::*;
use crate::game::tests::{FOUR_THREE, at};
use crate::hint::Idea;

/// White's g3 makes a four whose block at g7 is a double three.
const FOUL_TRAP: &str = "h8g6f6g5f7g4h7a1g2c1g8";
/// Black's h8 makes two open threes.
const TWO_THREES: &str = "f8a1g8c1h9m1h10o1";

fn puzzle(kind: Kind, rule: Rule, position: &str, solution: &str) -> Puzzle {
    Puzzle {
        kind,
        start: Position::parse(rule, Size::default(), position).unwrap(),
        solution: parse_moves(solution).unwrap(),
        trap: Vec::new(),
    }
}

fn shipped(kind: Kind) -> Vec<Puzzle> {
    let mut puzzles = file::built_in().unwrap();
    puzzles.retain(|puzzle| puzzle.kind == kind);
    puzzles
}

fn fault(puzzle: &Puzzle) -> String {
    format!("{:#}", proof::check(puzzle).unwrap_err())
}

fn try_move(attempt: &mut Attempt, point: Point) -> Stage {
    attempt.play(point).unwrap();
    if let Some(question) = attempt.question() {
        (attempt.answer(question.answer(&Control::default()).unwrap())).unwrap();
    }
    attempt.stage().clone()
}

#[test]
fn the_shipped_puzzles_are_distinct_and_fill_every_grade() {
    let ids: HashSet<_> = file::built_in().unwrap().iter().map(Puzzle::id).collect();
    assert_eq!(ids.len(), 564);
    for (kind, each) in Kind::ALL.into_iter().zip([30, 10, 7]) {
        for rule in RULES {
            let mut set = shipped(kind);
            set.retain(|puzzle| puzzle.rule() == rule);
            assert!(set.is_sorted_by_key(Puzzle::length));
            let count = |grade| set.iter().filter(|p| p.grade() == grade).count();
            assert_eq!(Grade::MINED.map(count), [each; 4], "{kind:?} {rule}");
        }
    }
}

#[test]
fn the_shipped_wins_by_fours_are_proved_and_shortest() {
    for puzzle in shipped(Kind::Fours) {
        proof::check(&puzzle).unwrap();
        let Verdict::Win { line, .. } = by_fours(&puzzle.start, &Control::default()) else {
            panic!("{} has no win", puzzle.id());
        };
        // A trap ends at its four, where a plain win of as many fours goes on to the five.
        assert!(
            line.len().abs_diff(puzzle.solution.len())
                <= 2 * usize::from(puzzle.rule() == Rule::Renju),
            "{}",
            puzzle.id()
        );
    }
}

#[test]
fn the_starters_are_proved_short_sparse_and_new() {
    let starters = file::parse(include_bytes!("../../starters.json")).unwrap();
    let all = [file::built_in().unwrap(), starters.clone()].concat();
    assert_eq!(
        all.iter().map(Puzzle::id).collect::<HashSet<_>>().len(),
        564 + 120
    );
    for puzzle in starters {
        assert_eq!(puzzle.grade(), Grade::Starter);
        assert!(puzzle.start.stones().len() <= 15);
        let has_five = !fives(&puzzle.start, puzzle.start.to_move()).is_empty();
        assert_eq!(puzzle.length(), if has_five { 1 } else { 2 });
    }
}

#[test]
fn every_hint_has_stones_to_show() {
    let mut sitting = Sitting::new(file::built_in().unwrap()).unwrap();
    for index in 0..sitting.puzzles().len() {
        sitting.open(index);
        let (hint, start) = (sitting.explain(), &sitting.puzzle().start);
        assert!(!hint.stones.is_empty() && hint.stones.iter().all(|&at| !start.is_free(at)));
        let is_no_four = matches!(hint.idea, Idea::Three | Idea::DoubleThree | Idea::Quiet);
        assert!(
            sitting.puzzle().kind != Kind::Fours || !is_no_four,
            "{index}"
        );
    }
}

#[test]
fn a_hint_goes_on_until_the_position_changes() {
    let changes: [fn(&mut Sitting); 4] = [
        |it| it.play(at("a1"), 0).unwrap(),
        |it| it.reveal(0).unwrap(),
        Sitting::undo,
        Sitting::go_on,
    ];
    let mut sitting = Sitting::new(shipped(Kind::Fours)).unwrap();
    for change in changes {
        for shown in [(false, false), (true, false), (true, true), (true, true)] {
            sitting.hint(0);
            let hinting = sitting.hinting().unwrap();
            assert_eq!(
                (!hinting.stones().is_empty(), hinting.point().is_some()),
                shown
            );
        }
        change(&mut sitting);
        assert!(sitting.hinting().is_none());
    }
}

fn prove_threats_and_defences(step: usize) {
    for kind in [Kind::Threats, Kind::Defence] {
        for puzzle in shipped(kind).iter().step_by(step) {
            proof::check(puzzle).unwrap_or_else(|error| panic!("{}: {error:#}", puzzle.id()));
            assert_eq!(by_fours(&puzzle.start, &Control::default()), Verdict::NoWin);
        }
    }
}

#[test]
fn a_sample_of_the_shipped_threats_and_defences_is_proved() {
    prove_threats_and_defences(17);
}

#[test]
#[ignore = "slow: it tries every reply in 204 puzzles"]
fn all_the_shipped_threats_and_defences_are_proved() {
    prove_threats_and_defences(1);
}

#[test]
fn every_shipped_puzzle_is_solved_by_its_hints() {
    for puzzle in file::built_in().unwrap() {
        let mut attempt = Attempt::new(&puzzle);
        while *attempt.stage() == Stage::Open {
            let hint = attempt.solution()[0];
            try_move(&mut attempt, hint);
        }
        assert_eq!(*attempt.stage(), Stage::Solved, "{}", puzzle.id());
    }
}

#[test]
fn fives_are_those_that_trying_every_point_finds() {
    let mut found = 0;
    for puzzle in shipped(Kind::Fours).iter().step_by(9) {
        let mut position = puzzle.start.clone();
        for &point in &puzzle.solution {
            let side = position.to_move();
            position.play(point).unwrap();
            let wins = |&point: &Point| {
                let mut trial = position.clone();
                trial.place(point, side).is_ok() && trial.winning_line(point).is_some()
            };
            let plain: Vec<_> = position.size().points().filter(wins).collect();
            assert_eq!(fives(&position, side), plain);
            found += plain.len();
        }
    }
    assert!(found > 100);
}

#[test]
fn a_false_win_by_fours_fails_the_proof() {
    let fours = |rule, position: &str, line| fault(&puzzle(Kind::Fours, rule, position, line));
    let free = Rule::Freestyle;
    assert!(
        fours(free, FOUR_THREE, "h8a2i8").contains("move 2 of the solution (a2) is not forced")
    );
    assert!(fours(free, FOUR_THREE, "h8i8").contains("does not end in a five"));
    let with_white_four = format!("{FOUR_THREE}a15b1c15d1");
    assert!(fours(free, &with_white_four, "h8i8h7h6h11").contains("not forced"));
    assert!(fours(free, FOUL_TRAP, "g3").contains("does not end in a five"));
    let two_fours = "e8d8f8a1g8c1h9m1h10o1h11h12";
    proof::check(&puzzle(Kind::Fours, free, two_fours, "h8i8h7")).unwrap();
    assert!(fours(Rule::Renju, two_fours, "h8i8h7").contains("h8 is forbidden"));
}

#[test]
fn a_win_by_threats_must_beat_every_reply_and_not_only_its_own() {
    let threats = |rule, position, line| puzzle(Kind::Threats, rule, position, line);
    proof::check(&threats(Rule::Freestyle, TWO_THREES, "h8i8h7h6h11")).unwrap();
    assert!(fault(&threats(Rule::Renju, TWO_THREES, "h8i8h7h6h11")).contains("forbidden"));
    let one_three = threats(Rule::Freestyle, "f8a1g8c1", "h8o15i8j8e8");
    assert!(fault(&one_three).contains("no win was found against"));
}

#[test]
fn a_defence_must_hold_and_be_the_only_one() {
    let mut swapped = shipped(Kind::Defence).remove(0);
    swapped.solution = vec![swapped.trap[0]];
    assert!(fault(&swapped).contains("is not shown to hold"));
    let mut either_end = puzzle(Kind::Defence, Rule::Freestyle, "f8a1g8c1h8", "i8");
    either_end.trap = parse_moves("o15i8j8e8").unwrap();
    assert!(fault(&either_end).contains("no win was found against e8"));
}

#[test]
fn a_four_that_black_may_not_block_solves_a_puzzle() {
    let trap = puzzle(Kind::Fours, Rule::Renju, FOUL_TRAP, "g3");
    proof::check(&trap).unwrap();
    let mut attempt = Attempt::new(&trap);
    assert_eq!(try_move(&mut attempt, at("g3")), Stage::Solved);
    assert!(attempt.has_trapped());
}

#[test]
fn any_move_that_keeps_a_win_by_threats_counts() {
    let start = format!("{TWO_THREES}a15d13b15f13c15h13");
    let mut attempt = Attempt::new(&puzzle(
        Kind::Threats,
        Rule::Freestyle,
        &start,
        "h8i8h7h6h11",
    ));
    assert_eq!(try_move(&mut attempt, at("d15")), Stage::Open);
    assert_eq!(attempt.game().last_move(), Some(at("e15")));
    let mut attempt = Attempt::new(&puzzle(Kind::Threats, Rule::Freestyle, "f8a1g8c1", "h8"));
    assert_eq!(
        try_move(&mut attempt, at("i8")),
        Stage::Refuted(Refutation::FreeMove)
    );
}

#[test]
fn every_wrong_defence_is_shown_a_win() {
    let puzzle = shipped(Kind::Defence).remove(0);
    for point in legal_moves(&puzzle.start) {
        match try_move(&mut Attempt::new(&puzzle), point) {
            Stage::Solved => assert_eq!(puzzle.solution, [point]),
            stage => assert!(
                matches!(stage, Stage::Refuted(Refutation::Win(_))),
                "{point}"
            ),
        }
    }
}

#[test]
fn the_first_240_keep_their_numbers_and_the_ids_that_progress_files_hold() {
    let ids: String = file::built_in().unwrap()[..240]
        .iter()
        .map(|p| p.id() + "\n")
        .collect();
    let sum = (ids.bytes()).fold(0u32, |sum, byte| {
        sum.wrapping_mul(31).wrapping_add(byte.into())
    });
    assert_eq!(sum, 3_514_015_602);
}

#[test]
fn a_refutation_is_stepped_through() {
    let mut attempt = Attempt::new(&shipped(Kind::Defence)[0]);
    let Stage::Refuted(Refutation::Win(line)) = try_move(&mut attempt, at("a1")) else {
        panic!("a1 is no defence");
    };
    assert_eq!(
        (attempt.game().ply(), &attempt.game().undone()[..]),
        (2, &line[1..])
    );
    attempt.step(1);
    assert_eq!(attempt.game().last_move(), Some(line[1]));
    attempt.undo();
    assert_eq!(attempt.game().last_ply(), 0);
}

#[test]
fn a_puzzle_counts_only_an_hour_after_help_with_it() {
    let sitting = || Sitting::new(vec![puzzle(Kind::Fours, Rule::Renju, FOUL_TRAP, "g3")]).unwrap();
    let counts = |mut sitting: Sitting, now| {
        sitting.play(at("g3"), now).unwrap();
        sitting.progress.has(&sitting.puzzles()[0])
    };
    let mut helped = sitting();
    helped.hint(1_000);
    let fixture = include_str!("../../tests/fixtures/progress-v2.json").replace("\r\n", "\n");
    assert_eq!(helped.progress.write().unwrap(), fixture);
    assert!(!counts(helped, 9_000));
    for (now, expected) in [(1_001, false), (4_599, false), (4_600, true)] {
        let mut later = sitting();
        later
            .progress
            .merge(Progress::parse(fixture.as_bytes()).unwrap());
        assert_eq!(counts(later, now), expected);
    }
}

#[test]
fn a_move_that_is_hard_to_judge_gets_its_verdict() {
    let mut easy = shipped(Kind::Threats);
    easy.retain(|puzzle| puzzle.rule() == Rule::Freestyle);
    let mut attempt = Attempt::new(&easy[9]);
    // j8 does hold, but the proof takes millions of nodes more.
    assert_eq!(
        try_move(&mut attempt, at("j9")),
        Stage::Refuted(Refutation::Unproved)
    );
    assert_eq!(attempt.game().last_move(), Some(at("j8")));
}

#[test]
fn a_move_that_could_not_be_judged_is_taken_back() {
    let mut sitting = Sitting::new(shipped(Kind::Fours)).unwrap();
    let start = sitting.attempt.game().position().clone();
    let mut free = start.size().points().filter(|&it| start.is_free(it));
    sitting.play(free.next().unwrap(), 0).unwrap();
    assert!(sitting.attempt.question().is_some());
    sitting.answer(None).unwrap();
    assert_eq!(sitting.attempt.stage(), &Stage::Open);
    assert_eq!(sitting.attempt.game().position(), &start);
}
