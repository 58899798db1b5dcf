//! Tests that the engine's opening decisions and a repertoire follow a grown book.
//!
//! The books' values are made up, and far from what a search would say.

use amoba::Color::{Black, White};
use amoba::internal::{decide_from_book, level_score};
use amoba::opening::OpeningRule::{self, Rif, Soosorv8, Swap2, Taraguchi10, Yamaguchi};
use amoba::opening::{Action, Opening, decide};
use amoba::{Control, Engine, Limits, Point, Position, Rule, Score, Size};

use super::job::{Finished, Task};
use super::tests::{blank, grow, grow_by, plan, position, pretend};
use super::value::Value;
use super::{Database, Plan, level_openings};
use crate::after;
use crate::repertoire::{Reach, Repertoire};
use crate::symmetry::Key;

const NODES: u64 = 20_000;
const START: &str = "h8 i9 j6";

fn opening(rule: OpeningRule, actions: &str) -> Opening {
    let actions: Vec<_> = (actions.split_whitespace().map(|it| it.parse().unwrap())).collect();
    let empty = Opening::new(rule, Rule::Renju, Size::default()).unwrap();
    empty.after(&actions).unwrap()
}

fn limits(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits
}

fn decision(book: &Database, opening: &Opening, nodes: u64, seed: u64) -> Vec<Action> {
    let (mut engine, control) = (Engine::new(), Control::default());
    decide_from_book(&mut engine, opening, &limits(nodes), &control, seed, book).unwrap()
}

fn words(book: &Database, rule: OpeningRule, actions: &str) -> String {
    let actions = decision(book, &opening(rule, actions), NODES, 0);
    Vec::from_iter(actions.iter().map(Action::to_string)).join(" ")
}

fn set_label(book: &mut Database, position: &Position, label: u8) {
    (book.edit(position, |it| it.findings.edit(|it| it.label = label))).unwrap();
}

/// White's good fourths are f10 and then f6. After f10, Black's fifths are f7, f8, f9, g6 and so on,
/// of which the third is level. After f6 even the eighth is good.
fn made_up(rule: OpeningRule) -> Database {
    let judge = |position: &Position, point: Point| {
        let place = i32::from(point.x - 5.min(point.x)) * 5 + i32::from(point.y) - 5;
        let fourth = position.stones().get(3).map(|it| it.0.to_string());
        Score::Eval(match (fourth.as_deref(), &*point.to_string()) {
            (None, "f10") => -100,
            (None, "f6") => -200,
            (None, _) => -2_000,
            (Some("f10"), "f6") => -900,
            (Some("f10"), _) => level_score(Rule::Renju) + 600 - 200 * place,
            _ => 1_500 - place,
        })
    };
    ["", "f10", "f6"].iter().fold(blank(), |book, fourth| {
        let plan = plan(&format!("{START} {fourth}"), Some(rule), 1);
        grow_by(book, plan, 1, |job| pretend(job, judge))
    })
}

#[test]
fn it_lays_names_offers_and_keeps_as_the_book_has_it() {
    let book = made_up(Soosorv8);
    assert_eq!(words(&book, Soosorv8, "h8 i9 j6 stay"), "f10 3");
    let listed = super::fourths(&book, Soosorv8, &position(START)).unwrap();
    assert_eq!(
        (listed[0].point.to_string(), listed[0].rank),
        ("f10".into(), 3)
    );
    assert_eq!(words(&book, Soosorv8, "h8 i9 j6 stay f10 1"), "stay");
    assert_eq!(words(&book, Soosorv8, "h8 i9 j6 stay f10 8"), "swap");
    assert_eq!(
        words(&book, Soosorv8, "h8 i9 j6 stay f10 3 stay"),
        "f7 f8 f9"
    );
    assert_eq!(
        words(&book, Soosorv8, "h8 i9 j6 stay f10 2 stay g7 f7"),
        "g7"
    );
    assert_eq!(words(&book, Rif, "h8 i9 j6 stay f10"), "f7 f8");
    assert_eq!(words(&book, Rif, "h8 i9 j6"), "swap");
    assert_eq!(words(&book, Yamaguchi, "h8 i9 j6 8"), "stay");
    assert_eq!(words(&book, Yamaguchi, "h8 i9 j6 8 stay"), "f10");
    let ten = words(&book, Taraguchi10, "h8 stay i9 stay j6 stay f10 other");
    assert_eq!(ten, "f7 f8 f9 g6 g7 g8 f6 g9 g10 h6");
    // A mirror image.
    assert_eq!(words(&book, Rif, "h8 g9 f6 stay j10"), "j7 j8");
}

#[test]
fn it_opens_with_the_books_opening() {
    let (book, empty) = (made_up(Soosorv8), opening(Soosorv8, ""));
    for seed in 0..3 {
        let laid = empty.after(&decision(&book, &empty, NODES, seed)).unwrap();
        assert_eq!(Key::of(laid.position()), Key::of(&position(START)));
    }
}

#[test]
fn a_move_labelled_x_is_not_offered_and_a_search_adds_what_the_book_lacks() {
    let mut book = made_up(Soosorv8);
    let fifth = position("h8 i9 j6 f10 f7");
    set_label(&mut book, &fifth, b'x');
    assert_eq!(words(&book, Rif, "h8 i9 j6 stay f10"), "f8 f9");
    let listed = super::fourths(&book, Soosorv8, &position(START)).unwrap();
    assert_eq!(words(&book, Soosorv8, "h8 i9 j6 stay"), "f10 2");
    assert_eq!(listed[0].rank, 2);
    let twelve = words(&book, Yamaguchi, "h8 i9 j6 12 stay f10");
    let twelve: Vec<_> = twelve.split(' ').collect();
    assert!(twelve.len() == 12 && twelve.contains(&"f8") && !twelve.contains(&"f7"));
}

#[test]
fn a_fifth_labelled_as_the_users_choice_is_offered_and_counts_as_the_one_that_is_kept() {
    let mut book = made_up(Soosorv8);
    let fifth = position("h8 i9 j6 f10 g7");
    set_label(&mut book, &fifth, b'!');
    assert_eq!(words(&book, Rif, "h8 i9 j6 stay f10"), "g7 f7");
    // However few are offered, White keeps g7, so Black gives up its colour.
    assert_eq!(words(&book, Soosorv8, "h8 i9 j6 stay f10 2"), "swap");
    let listed = super::fourths(&book, Rif, &position(START)).unwrap();
    let fifths = Vec::from_iter(listed[0].fifths.iter().map(|it| it.point.to_string()));
    assert_eq!(fifths[..2], ["g7", "f7"]);
    assert!(listed[0].score < Score::Eval(-200), "{:?}", listed[0]);
}

#[test]
fn a_forced_fourth_is_the_one_that_counts() {
    let (mut book, start) = (made_up(Soosorv8), position(START));
    let first = |book: &Database| super::main_line(book, &start, 1)[0].to_string();
    assert_eq!(
        (first(&book), words(&book, Yamaguchi, "h8 i9 j6 8")),
        ("f10".into(), "stay".into())
    );
    set_label(&mut book, &position("h8 i9 j6 f6"), b'!');
    assert_eq!(
        (first(&book), words(&book, Yamaguchi, "h8 i9 j6 8")),
        ("f6".into(), "swap".into())
    );
    let listed = super::fourths(&book, Soosorv8, &start).unwrap();
    assert!(listed[0].point.to_string() == "f6" && listed[0].is_playable);
}

#[test]
fn a_forced_fourth_counts_alone_even_if_it_has_not_been_searched() {
    let (mut book, start) = (made_up(Rif), position(START));
    let unsearched = super::moves(&book, &start)[2].point;
    set_label(&mut book, &after(&start, unsearched), b'!');
    assert_eq!(words(&book, Rif, "h8 i9 j6 stay"), unsearched.to_string());
    let listed = super::fourths(&book, Rif, &start).unwrap();
    assert!(listed.len() == 2 && listed.iter().all(|it| !it.is_playable));
    let (ruled, _) = super::ruled_moves(&book, Rif, &start).unwrap();
    assert_eq!(ruled[0].point, unsearched);
}

#[test]
fn a_forced_fourth_that_has_not_been_searched_leaves_the_others_their_rank() {
    let (mut book, start) = (made_up(Yamaguchi), position(START));
    set_label(&mut book, &position("h8 i9 j6 a1"), b'!');
    let listed = super::fourths(&book, Yamaguchi, &start).unwrap();
    assert_eq!(Vec::from_iter(listed.iter().map(|it| it.rank)), [3, 3]);
}

#[test]
fn a_forced_move_is_grown_even_if_it_has_no_value() {
    for rule in [Some(Rif), None] {
        let (mut book, forced) = (made_up(Rif), position("h8 i9 j6 a1"));
        set_label(&mut book, &forced, b'!');
        let book = grow_by(book, plan(START, rule, 5), 1, |job| {
            pretend(job, |_, _| Score::Eval(0))
        });
        assert!(super::is_searched(&book, &forced), "{rule:?}");
        assert_eq!(book.get(&forced).unwrap().verdict().label, b'!');
    }
}

#[test]
fn a_renju_opening_behind_an_x_is_neither_laid_nor_grown() {
    for (labelled, left) in [("h8 i9", 13), (START, 25)] {
        let (mut book, empty) = (made_up(Soosorv8), opening(Soosorv8, ""));
        set_label(&mut book, &position(labelled), b'x');
        let laid = empty.after(&decision(&book, &empty, NODES, 0)).unwrap();
        assert_ne!(Key::of(laid.position()), Key::of(&position(START)));

        let mut book = blank();
        set_label(&mut book, &position(labelled), b'x');
        let book = grow_by(book, plan("", Some(Soosorv8), 26), 1, |job| {
            pretend(job, |_, _| Score::Eval(0))
        });
        let mut openings = super::ruled_openings(Soosorv8, &position("")).unwrap();
        openings.retain(|it| super::is_searched(&book, it));
        assert_eq!(openings.len(), left);
    }
}

#[test]
fn a_further_offer_is_never_better_for_black() {
    let ladder = super::fifths::ladder(&[100, 300, -200], 0);
    assert_eq!(ladder[..4], [100, 100, -200, -200]);
}

#[test]
fn outside_the_book_or_beyond_its_work_the_decision_is_the_searchs() {
    let book = made_up(Soosorv8);
    for (rule, actions, nodes) in [
        (Soosorv8, "h8 h9 h10 stay", NODES),
        (Rif, "h8 h9 h10 stay h7", NODES),
        (Swap2, "", NODES),
        (Rif, "h8 i9 j6 stay f10", 200_000),
    ] {
        let (opening, control) = (opening(rule, actions), Control::default());
        let searched = decide(&mut Engine::new(), &opening, &limits(nodes), &control, 0);
        assert_eq!(
            decision(&book, &opening, nodes, 0),
            searched.unwrap(),
            "{actions}"
        );
    }
}

/// Grows a book in which every opening is level.
fn levelled(book: Database, positions: usize) -> Database {
    grow_by(
        book,
        plan("", Some(Swap2), positions),
        1,
        |job| match &job.task {
            Task::Scout(field) => Finished {
                found: Some(vec![(field[0].clone(), Value::new(Score::Eval(0), 6))]),
                nodes: job.nodes,
                task: job.task,
            },
            Task::Search(_) => pretend(job, |_, _| Score::Eval(0)),
        },
    )
}

#[test]
fn an_opening_behind_an_x_is_not_proposed_listed_or_grown_and_another_takes_its_place() {
    let listed = |book: &Database| level_openings(book, &position("")).into_iter();
    let keys = |book: &Database| Vec::from_iter(listed(book).map(|it| Key::of(&it.0)));
    for stones in 1..=3 {
        let mut book = levelled(blank(), 3);
        let blocked = listed(&book).next().unwrap().0;
        let mut labelled = blocked.clone();
        (stones..3).for_each(|_| _ = labelled.undo());
        set_label(&mut book, &labelled, b'x');
        let (left, empty) = (keys(&book), opening(Swap2, ""));
        assert!(left.len() == 2 && !left.contains(&Key::of(&blocked)));
        for seed in 0..6 {
            let laid = empty.after(&decision(&book, &empty, NODES, seed)).unwrap();
            assert!(left.contains(&Key::of(laid.position())));
        }
        let answers = super::moves(&book, &blocked);
        let book = levelled(book, 20);
        assert!(keys(&book).len() == 3 && !keys(&book).contains(&Key::of(&blocked)));
        assert_eq!(super::moves(&book, &blocked), answers);
    }
}

#[test]
fn under_swap2_it_proposes_the_books_level_openings_and_takes_its_better_colour() {
    let level = levelled(blank(), 6);
    let known = level_openings(&level, &position(""));
    let known: Vec<_> = known.iter().map(|it| Key::of(&it.0)).collect();
    let empty = opening(Swap2, "");
    let proposed = |seed| {
        let laid = empty.after(&decision(&level, &empty, NODES, seed)).unwrap();
        Key::of(laid.position())
    };
    let proposed: Vec<_> = (0..12).map(proposed).collect();
    assert!(proposed.iter().all(|it| known.contains(it)));
    assert!(proposed.iter().any(|it| *it != proposed[0]));

    // Where it is prepared, it keeps the choice of colour, however level the game is.
    let laid = empty.after(&decision(&level, &empty, NODES, 0)).unwrap();
    assert_eq!(decision(&level, &laid, NODES, 0), [Action::Stay]);

    // A search would take Black at once.
    let lopsided = plan("h8 a1 i8", None, 1);
    let book = grow_by(blank(), lopsided, 1, |job| {
        pretend(job, |_, _| Score::Eval(500))
    });
    assert_eq!(words(&blank(), Swap2, "h8 a1 i8"), "swap");
    assert_eq!(words(&book, Swap2, "h8 a1 i8"), "stay");
}

#[test]
fn every_rule_is_played_to_its_end_from_a_searched_book() {
    let plan = Plan {
        nodes: 2_000,
        ..plan(START, Some(Rif), 6)
    };
    let book = grow(blank(), plan);
    for &rule in OpeningRule::ALL {
        let mut opening = opening(
            rule,
            if rule == Taraguchi10 {
                "h8 stay i9 stay j6"
            } else {
                START
            },
        );
        while opening.step().is_some() {
            opening = opening.after(&decision(&book, &opening, 5_000, 1)).unwrap();
        }
        assert!(opening.position().stones().len() >= 3);
    }
}

#[test]
fn a_repertoire_takes_the_offers_of_its_opening_rule() {
    let book = made_up(Soosorv8);
    let own = |opening, color, moves: &str| {
        let mut repertoire = Repertoire::new(Rule::Renju, Size::default());
        let (from, depth) = (&position(""), Some(5));
        let reach = Reach { color, from, depth };
        repertoire.add_book(&book, opening, reach).unwrap();
        let asked = position(moves);
        let card = repertoire.card(&asked);
        card.map(|it| amoba_study::notation::spaced(&it.moves_on(&asked)))
    };
    let four = "h8 i9 j6 f10";
    assert_eq!(own(Some(Soosorv8), White, START).unwrap(), "f10");
    assert_eq!(own(None, Black, four).unwrap(), "f7");
    assert_eq!(own(Some(Rif), Black, four).unwrap(), "f8 f7");
    assert_eq!(own(Some(Soosorv8), Black, four).unwrap(), "f9 f8 f7");
    assert!(own(None, Black, "h8 i9").is_some());
    assert_eq!(own(Some(Rif), Black, "h8 i9"), None);
}
