//! Every move of every lesson is put to the rules and the solver.

use amoba::Control;
use amoba::solve::{Verdict, by_fours};

use super::*;
use crate::hint::Idea;
use crate::puzzles::counting::{after, blocks, has_five, legal_moves};

fn course(finished: &[&str], in_hand: Option<&str>) -> Course {
    let finished = finished.iter().map(|&it| it.into()).collect();
    Course::start(include_str!("../../course.json"), finished, in_hand).unwrap()
}

fn exercises() -> Vec<(String, Exercise)> {
    let named = |(_, it): &(Place, Entry)| (it.name.clone(), Exercise::new(it).unwrap());
    course(&[], None).steps.iter().map(named).collect()
}

#[test]
fn a_lesson_is_finished_with_its_last_exercise_and_the_next_visit_starts_after_it() {
    let mut first = course(&[], None);
    while first.place().lesson == "five" {
        assert!(first.finished().is_empty() && first.go_on().is_err());
        (0..3).for_each(|_| first.hint().unwrap());
        let point = first.exercise().hinting().and_then(Hinting::point);
        assert!(first.play(point.unwrap()).unwrap());
        assert!(first.exercise().hinting().is_none());
        first.go_on().unwrap();
    }
    assert_eq!(Vec::from_iter(first.finished()), ["five"]);
    assert_eq!(course(&["five"], Some("gone")).name(), first.name());
    assert_eq!(course(&["five"], Some("diagonal")).name(), "diagonal");
    let all = Vec::from_iter(first.steps.iter().map(|it| &*it.0.lesson));
    assert_eq!(course(&all, None).name(), "row");
}

fn wins_by_fours(position: &Position) -> bool {
    let verdict = by_fours(position, &Control::default());
    assert_ne!(verdict, Verdict::Unknown);
    verdict != Verdict::NoWin
}

fn holds(claim: Claim, position: &Position, point: Point) -> bool {
    let next = after(position, point).unwrap();
    if next.winning_line(point).is_some() {
        return true;
    }
    let mut passed = next.clone();
    passed.set_to_move(position.to_move());
    let is_four = blocks(&next).is_some();
    let after_every_reply = |wins: fn(&Position) -> bool| {
        let mut replies = legal_moves(&next).into_iter();
        !has_five(&next) && replies.all(|reply| wins(&after(&next, reply).unwrap()))
    };
    match claim {
        Claim::Five => false,
        Claim::Block => !has_five(&next),
        Claim::Hold => !wins_by_fours(&next),
        Claim::Three => !is_four && wins_by_fours(&passed),
        Claim::Unstoppable => is_four && after_every_reply(has_five),
        Claim::Fours => is_four && after_every_reply(wins_by_fours),
        Claim::DoubleThree => !is_four && after_every_reply(wins_by_fours),
    }
}

#[test]
fn a_lesson_accepts_just_the_moves_that_do_what_it_claims() {
    for (name, mut exercise) in exercises() {
        while let Ok(turn) = exercise.turn().cloned() {
            let position = exercise.game().position().clone();
            assert!(position.outcome().is_none(), "{name}");
            let (right, wrong): (Vec<_>, Vec<_>) = (legal_moves(&position).into_iter())
                .partition(|&at| holds(turn.claim, &position, at));
            assert_eq!(parse_moves(&turn.answers).unwrap(), right, "{name}");
            assert!(wrong.iter().all(|&at| !exercise.play(at).unwrap()));
            assert_eq!(turn.reply.is_empty(), exercise.turns.len() == 1, "{name}");
            assert!(turn.reply.is_empty() || right.len() == 1, "{name}");
            assert!(exercise.play(right[0]).unwrap());
        }
    }
}

#[test]
fn a_hint_names_the_idea_and_its_stones() {
    let all = exercises();
    for (name, idea, stones) in [
        ("gap", Idea::Five, "f8g8i8j8"),
        ("blockGap", Idea::Block, "f10g9h8j6"),
        ("makeThree", Idea::Three, "g8h8"),
        ("openFour", Idea::OpenFour, "g8h8i8"),
        ("fourThree", Idea::FourThree, "e8f8g8h9h10"),
        ("doubleThree", Idea::DoubleThree, "f8g8h9h10"),
        ("doubleFour", Idea::DoubleFour, "e8f8g8h9h10h11"),
        ("stopBroken", Idea::Defend, "f6g7i9"),
        ("chain", Idea::Four, "e8f8g8"),
        ("trap", Idea::Trap, "g4g5g6"),
    ] {
        let hint = all
            .iter()
            .find(|it| it.0 == name)
            .unwrap()
            .1
            .hint()
            .unwrap();
        assert_eq!(
            (hint.idea, hint.stones),
            (idea, parse_moves(stones).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn the_fouls_that_the_lessons_speak_of_are_forbidden() {
    let all = exercises();
    for (name, foul) in [("overline", "g8"), ("allowed", "m4"), ("trap", "g7")] {
        let game = all.iter().find(|it| it.0 == name).unwrap().1.game();
        assert_eq!(game.forbidden(), parse_moves(foul).unwrap(), "{name}");
    }
}
