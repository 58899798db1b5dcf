//! The positions are lopsided, so that no test hangs on the weights.

use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::game::opening::OpeningRule::{Rif, Soosorv8, Swap2, Taraguchi10, Yamaguchi};
use crate::{Clock, Rule, Size};

fn opening(rule: OpeningRule, actions: &str) -> Opening {
    let actions = actions.split_whitespace().map(|word| word.parse().unwrap());
    let start = Opening::new(rule, rule.usual_game(), Size::default()).unwrap();
    start.after(&actions.collect::<Vec<_>>()).unwrap()
}

fn limits(nodes: u64) -> Limits {
    Limits {
        nodes: Some(nodes),
        ..Limits::default()
    }
}

fn decision(rule: OpeningRule, actions: &str, seed: u64) -> Vec<Action> {
    let (opening, control) = (opening(rule, actions), Control::default());
    decide(
        &mut Engine::new(),
        &opening,
        &limits(20_000),
        &control,
        seed,
    )
    .unwrap()
}

fn words(rule: OpeningRule, actions: &str) -> String {
    let words: Vec<_> = (decision(rule, actions, 0).iter().map(Action::to_string)).collect();
    words.join(" ")
}

#[test]
fn it_finishes_any_opening_legally_with_few_nodes_or_no_time() {
    let (mut engine, mut rng) = (Engine::new(), Rng::new(1));
    for (seed, &rule) in (0..90).zip(OpeningRule::ALL.iter().cycle()) {
        let size = Size::square([5, 9, 15][rng.below(3)]).unwrap();
        let mut opening = Opening::new(rule, Rule::ALL[rng.below(5)], size).unwrap();
        let clock = [Clock::default(), Clock::per_move(Duration::ZERO)][rng.below(2)];
        while opening.step().is_some() {
            let legal = opening.legal_actions();
            let actions = match rng.below(2) {
                0 => vec![legal[rng.below(legal.len())]],
                _ => decide(
                    &mut engine,
                    &opening,
                    &limits(500),
                    &Control::new(clock),
                    seed,
                )
                .unwrap(),
            };
            assert!(!actions.is_empty());
            opening = opening.after(&actions).unwrap();
        }
        assert!(decide(&mut engine, &opening, &limits(1), &Control::default(), 0).is_err());
    }
}

#[test]
fn it_takes_the_better_colour() {
    assert_eq!(words(Swap2, "h8 a1 i8"), "swap");
    assert_eq!(words(Swap2, "h8 a1 i8 other o1 h9"), "stay");
    assert_eq!(words(Rif, "h8 h9 i9"), "swap");
    assert_eq!(words(Soosorv8, "h8 h9 i9 stay a1 2"), "stay");
    let fifth = "h8 stay h9 stay j6 stay i9 stay d4";
    assert_eq!(words(Taraguchi10, fifth), "stay");
}

#[test]
fn the_number_of_offers_decides_the_swap() {
    assert_eq!(words(Yamaguchi, "h8 h9 i9 1"), "swap");
    assert_eq!(words(Yamaguchi, "h8 h9 i9 100"), "stay");
}

#[test]
fn it_names_more_offers_the_better_black_stands() {
    let named = |actions| words(Soosorv8, actions).parse::<u8>().unwrap();
    assert!(named("h8 h9 i9 stay a1") > named("h8 i9 f6 stay h9"));
}

#[test]
fn it_offers_stones_in_the_fight_and_keeps_the_one_outside() {
    let offers = decision(Soosorv8, "h8 h9 h10 stay h7 5 stay", 0);
    let is_near = |offer: &Action| matches!(offer, Action::Stone(point) if point.distance(Point::new(7, 7)) <= 4);
    assert!(
        offers.len() == 5 && offers.iter().all(is_near),
        "{offers:?}"
    );
    assert_eq!(words(Soosorv8, "h8 h9 i9 stay g7 3 stay i8 a15 i7"), "a15");
}

#[test]
fn it_knows_the_26_openings_and_varies_them() {
    let layouts = layouts(&opening(Rif, ""), &mut Rng::new(1)).unwrap();
    assert_eq!(layouts.len(), 26);
    let shapes = (0..6).map(|seed| {
        let laid = opening(Soosorv8, "").after(&decision(Soosorv8, "", seed));
        let [a, b, c] = [0, 1, 2].map(|i| laid.as_ref().unwrap().position().stones()[i].0);
        // The distances between the stones do not change with the mirror image.
        [(a, b), (b, c), (a, c)].map(|(p, q)| p.x.abs_diff(q.x).pow(2) + p.y.abs_diff(q.y).pow(2))
    });
    assert!(shapes.collect::<HashSet<_>>().len() > 2);
}

#[test]
fn its_offers_differ_by_the_symmetry_of_the_stones() {
    for (rule, actions, count) in [
        (Rif, "h8 h9 h7 stay h6", 2),
        (Yamaguchi, "h8 h9 h7 5 stay h6", 5),
        (Soosorv8, "h8 h9 h7 stay h6 8 stay", 8),
        (Taraguchi10, "h8 stay h9 stay h7 stay h6 other", 10),
    ] {
        // The axes are the h column, and the line between rows 7 and 8.
        let offsets = decision(rule, actions, 0)
            .into_iter()
            .map(|offer| match offer {
                Action::Stone(point) => (point.x.abs_diff(7), (2 * point.y).abs_diff(13)),
                _ => panic!("{offer} is no offer"),
            });
        assert_eq!(offsets.collect::<HashSet<_>>().len(), count, "{rule}");
    }
}
