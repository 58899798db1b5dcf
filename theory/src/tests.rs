//! The checker against brute force, on small boards under every rule. `PROOF_CASES=10` runs ten
//! times as many cases.

use amoba::internal::{Rng, Symmetry};
use amoba::{Color, Control, Point, Position, Rule, Size};

use crate::check::{Checker, Grid, Points, Zone};
use crate::plan::{Link, Plan, Step};
use crate::{Cause, Contents, Draft, Ending, Proof, Search, Walk, check};

const BYTES: usize = 8 << 20;
/// Brute force gives up on a plan after this many replies.
const MOST_REPLIES: u32 = 60_000;

fn cases(usual: usize) -> usize {
    usual * std::env::var("PROOF_CASES").map_or(1, |times| times.parse().unwrap())
}

fn free_point(position: &Position, rng: &mut Rng) -> Point {
    let free: Vec<_> = position
        .size()
        .points()
        .filter(|&it| position.is_free(it))
        .collect();
    free[rng.below(free.len())]
}

fn is_won(position: &Position) -> bool {
    position
        .stones()
        .iter()
        .any(|&(point, _)| position.winning_line(point).is_some())
}

/// Stones on about this share of the points, and neither side with a five to make.
fn random_position(rule: Rule, percent: usize, rng: &mut Rng) -> Position {
    let size = Size::new(6 + rng.below(3) as u8, 7 + rng.below(2) as u8).unwrap();
    let mut position = Position::new(rule, size);
    let black_percent = 35 + rng.below(35);
    for _ in 0..size.area() * percent / 100 {
        let point = free_point(&position, rng);
        position
            .place(
                point,
                Color::BOTH[usize::from(rng.below(100) >= black_percent)],
            )
            .unwrap();
        let grid = Grid::new(&position);
        if grid.is_won()
            || Color::BOTH
                .iter()
                .any(|&it| grid.fives(it) != Points::default())
        {
            position.remove(point).unwrap();
        }
    }
    position.set_to_move(Color::BOTH[rng.below(2)]);
    position
}

fn prove(position: &Position, level: u8) -> Option<Proof> {
    let search = Search::new(Draft::new(position), BYTES, 1, None);
    (search.work_up_to(level, &Control::default(), &|| {}) == Ending::Proved).then(|| {
        search
            .into_draft()
            .finish(BYTES, &Control::default())
            .unwrap()
    })
}

/// Wins that need more than fours.
fn random_proofs(rule: Rule, rng: &mut Rng) -> impl Iterator<Item = Proof> {
    let positions = std::iter::repeat_with(move || random_position(rule, 25 + rng.below(25), rng));
    let proofs = positions.filter_map(move |position| prove(&position, 0));
    proofs.filter(|proof| matches!(proof.plan, Plan::Play(..)))
}

fn checker(position: &Position) -> Checker {
    Checker::new(position, BYTES, &Control::default())
}

#[derive(Debug, PartialEq)]
enum Played {
    /// With the plies of the longest game.
    Wins(u32),
    Fails,
    TooMany,
}

/// Plays the plan against the pass and every legal reply at every turn, with the engine as referee.
fn brute_force(position: &Position, plan: &Plan) -> Played {
    fn longest(
        position: &mut Position,
        walk: &mut Walk,
        point: Point,
        left: &mut u32,
    ) -> Result<u32, Played> {
        assert!(!position.is_foul(point));
        position.play(point).unwrap();
        let mut plies = 1;
        if position.winning_line(point).is_none() {
            let defender = position.to_move();
            let legal = position.size().points().filter(|&it| position.is_legal(it));
            for reply in legal.map(Some).chain([None]).collect::<Vec<_>>() {
                *left = left.checked_sub(1).ok_or(Played::TooMany)?;
                let answer = walk.answer(reply).map_err(|_| Played::Fails)?;
                reply.inspect(|&it| position.play(it).unwrap());
                assert!(reply.is_none_or(|it| position.winning_line(it).is_none()));
                position.set_to_move(!defender);
                plies = plies.max(2 + longest(position, walk, answer, left)?);
                reply.and_then(|_| position.undo());
                position.set_to_move(defender);
                walk.take_back();
            }
        }
        position.undo();
        Ok(plies)
    }
    let proof = Proof {
        position: position.clone(),
        plies: u32::MAX,
        plan: plan.clone(),
    };
    let playbook = proof.playbook().unwrap();
    let Ok((first, mut walk)) = Walk::start(&playbook) else {
        return Played::Fails;
    };
    let plies = longest(
        &mut position.clone(),
        &mut walk,
        first,
        &mut MOST_REPLIES.clone(),
    );
    plies.map_or_else(|played| played, Played::Wins)
}

/// Gives the verdict on which the checker and brute force agree.
#[track_caller]
fn compare(position: &Position, plan: &Plan) -> Option<bool> {
    match (brute_force(position, plan), checker(position).attack(plan)) {
        (Played::TooMany, _) => None,
        (Played::Wins(plies), Ok(win)) if plies <= win.plies => Some(true),
        (Played::Fails, Err(_)) => Some(false),
        (played, verdict) => panic!("{played:?} but {verdict:?}\n{position:?}\n{plan:?}"),
    }
}

#[test]
fn the_grid_knows_the_rules_as_the_engine_does() {
    let (mut rng, mut fives, mut fouls) = (Rng::new(1), 0, 0);
    for case in 0..cases(600) {
        let rule = Rule::ALL.get(case % 8).copied().unwrap_or(Rule::Renju);
        let mut position = random_position(rule, 20 + rng.below(50), &mut rng);
        for _ in 0..rng.below(8) {
            position
                .place(free_point(&position, &mut rng), Color::BOTH[rng.below(2)])
                .unwrap();
        }
        let grid = Grid::new(&position);
        assert_eq!(grid.is_won(), is_won(&position), "{position:?}");
        for color in Color::BOTH.into_iter().filter(|_| !grid.is_won()) {
            position.set_to_move(color);
            for point in grid.free().iter() {
                let is_foul = position.is_foul(point);
                position.play(point).unwrap();
                let is_five = position.winning_line(point).is_some();
                position.undo();
                let counted = (
                    grid.fives(color).contains(point),
                    grid.is_foul(point, color),
                );
                assert_eq!(counted, (is_five, is_foul), "{point} in {position:?}");
                (fives, fouls) = (fives + u32::from(is_five), fouls + u32::from(is_foul));
            }
        }
    }
    assert!(fives > 100 && fouls > 100, "{fives} {fouls}");
}

/// Each plan is also tried where stones of either side have been added or taken away.
#[test]
fn the_checker_accepts_just_the_plans_that_beat_every_reply() {
    for &rule in Rule::ALL {
        let (mut rng, mut verdicts) = (Rng::new(2), [0, 0]);
        let proofs: Vec<_> = random_proofs(rule, &mut rng).take(cases(12)).collect();
        for Proof { position, plan, .. } in proofs {
            assert_ne!(compare(&position, &plan), Some(false));
            for _ in 0..6 {
                let mut other = position.clone();
                for _ in 0..=rng.below(3) {
                    let (point, color) = (free_point(&other, &mut rng), Color::BOTH[rng.below(2)]);
                    other.place(point, color).unwrap();
                }
                if rng.below(3) == 0 {
                    other
                        .remove(other.stones()[rng.below(other.stones().len())].0)
                        .unwrap();
                }
                if let Some(verdict) = (!is_won(&other)).then(|| compare(&other, &plan)).flatten() {
                    verdicts[usize::from(verdict)] += 1;
                }
            }
        }
        assert!(
            verdicts.iter().all(|&count| count >= 4),
            "{rule}: {verdicts:?}"
        );
    }
}

fn is_harmless(zone: &Zone, stones: &[Point]) -> bool {
    (0..4).all(|ring| {
        stones
            .iter()
            .filter(|&&it| zone.0[ring].contains(it))
            .count()
            <= ring
    })
}

/// The claim that lets the checker skip replies. Brute force judges some cases, the checker all.
#[test]
fn stones_that_a_zone_calls_harmless_change_nothing() {
    for &rule in Rule::ALL {
        let (mut rng, mut by_count, mut wins) = (Rng::new(3), [0; 4], 0);
        while wins < cases(400) {
            let position = random_position(rule, 20 + rng.below(35), &mut rng);
            let Some(Proof { plan, .. }) = prove(&position, 0) else {
                continue;
            };
            wins += 1;
            let mut checker = checker(&position);
            let win = checker.attack(&plan).unwrap();
            let outside: Vec<_> = checker
                .grid
                .free()
                .without(win.zone.core())
                .iter()
                .collect();
            let mut sets: Vec<_> = outside.iter().map(|&it| vec![it]).collect();
            for count in (0..40)
                .map(|it| 2 + it % 2)
                .filter(|&it| it <= outside.len())
            {
                let mut points = outside.clone();
                rng.shuffle(&mut points);
                sets.push(points[..count].to_vec());
            }
            for stones in sets.iter().filter(|stones| is_harmless(&win.zone, stones)) {
                let mut other = position.clone();
                for &stone in stones {
                    other.place(stone, !position.to_move()).unwrap();
                    checker.place(stone, !position.to_move());
                }
                let plies = checker.attack(&plan).map(|win| win.plies);
                assert!(
                    plies.as_ref().is_ok_and(|&it| it <= win.plies),
                    "{plies:?} with {stones:?} in {position:?}\n{plan:?}"
                );
                stones.iter().for_each(|_| checker.take_back());
                by_count[stones.len()] += 1;
                if by_count[stones.len()] % 400 == 0 {
                    assert_ne!(compare(&other, &plan), Some(false));
                }
            }
        }
        assert!(
            by_count[1..].iter().all(|&count| count >= 400),
            "{rule}: {by_count:?}"
        );
    }
}

fn position(rule: Rule, moves: &str) -> Position {
    Position::parse(rule, Size::default(), moves).unwrap()
}

fn stones(rule: Rule, black: &str, white: &str, to_move: Color) -> Position {
    let mut position = Position::new(rule, Size::default());
    for (points, color) in [black, white].into_iter().zip(Color::BOTH) {
        for point in amoba::parse_moves(points).unwrap() {
            position.place(point, color).unwrap();
        }
    }
    position.set_to_move(to_move);
    position
}

fn step(point: &str, otherwise: Plan) -> Plan {
    let (point, replies) = (point.parse().unwrap(), Vec::new());
    Plan::Play(
        Symmetry::NONE,
        Link::new(Step {
            point,
            replies,
            otherwise,
        }),
    )
}

fn flaw(position: &Position, plan: &Plan) -> String {
    checker(position).attack(plan).unwrap_err().to_string()
}

#[test]
fn a_far_reply_that_prepares_counter_fours_is_tried() {
    // Black's j8 makes two threes, which is too slow once White has a three of its own in the corner.
    let with_white = |white| stones(Rule::Freestyle, "h8i8j9j10", white, Color::Black);
    let mut checker = checker(&with_white("b14c14"));
    let zone = checker.attack(&step("j8", Plan::Fours(1))).unwrap().zone;
    assert!(zone.core().contains("d14".parse().unwrap()));
    assert!(!zone.core().contains("b12".parse().unwrap()));
    let flaw = flaw(&with_white("b14c14d14"), &step("j8", Plan::Fours(1)));
    assert!(
        flaw.starts_with("after j8 ") && flaw.contains("14"),
        "{flaw}"
    );
}

#[test]
fn a_far_stone_that_makes_a_false_three_real_is_in_the_zone() {
    // The three h8 i8 j8 is false while k8 would make two fours, and White's k7 spoils one of those.
    let with_white = |white| stones(Rule::Renju, "e5f6g7h9h10i8j8k9k10k11", white, Color::Black);
    let plan = step("h8", Plan::Fours(0));
    let zone = checker(&with_white("f8k12")).attack(&plan).unwrap().zone;
    assert!(zone.core().contains("k7".parse().unwrap()));
    assert!(flaw(&with_white("f8k12k7"), &plan).ends_with("h8 is a foul"));
}

/// Every plan that differs from this one in one step, by the change.
fn variants(plan: &Plan, change: &impl Fn(&Step) -> Vec<Step>) -> Vec<Plan> {
    let Plan::Play(symmetry, step) = plan else {
        return Vec::new();
    };
    let mut steps = change(step);
    for (index, (_, branch)) in step.replies.iter().enumerate() {
        for variant in variants(branch, change) {
            steps.push(Step::clone(step));
            steps.last_mut().unwrap().replies[index].1 = variant;
        }
    }
    steps
        .into_iter()
        .map(|step| Plan::Play(*symmetry, Link::new(step)))
        .collect()
}

const THREATS: &str = "h8i9g9h9i7j6g7f9";

fn refusals(proof: &Proof, plans: Vec<Plan>) -> Vec<String> {
    let refusal = |plan| {
        check(
            &Proof {
                plan,
                ..proof.clone()
            },
            BYTES,
            &Control::default(),
        )
        .err()
    };
    let flaws: Vec<_> = plans.into_iter().map(refusal).collect();
    assert!(flaws.len() >= 2);
    flaws
        .into_iter()
        .map(|flaw| flaw.expect("it is refused").to_string())
        .collect()
}

#[test]
fn a_proof_with_a_branch_cut_out_is_refused_at_that_branch() {
    let proof = prove(&position(Rule::Freestyle, THREATS), 2).unwrap();
    let Plan::Play(Symmetry::NONE, first) = &proof.plan else {
        panic!()
    };
    let cut = |step: &Step| {
        let without = |index| {
            let mut step = step.clone();
            step.replies.remove(index);
            step
        };
        (0..step.replies.len()).map(without).collect()
    };
    let refusals = refusals(&proof, variants(&proof.plan, &cut));
    for ((reply, _), refusal) in first.replies.iter().zip(refusals) {
        assert!(
            refusal.starts_with(&format!("after {} {reply}", first.point)),
            "{refusal}"
        );
    }
}

#[test]
fn a_proof_with_a_move_changed_or_too_short_a_claim_is_refused() {
    let mut proof = prove(&position(Rule::Freestyle, THREATS), 2).unwrap();
    for (point, cause) in [("a1", "after "), ("h8", "the winner's move h8 is not free")] {
        let point = point.parse().unwrap();
        let changed = variants(&proof.plan, &|step| {
            vec![Step {
                point,
                ..step.clone()
            }]
        });
        assert!(
            refusals(&proof, changed)
                .iter()
                .all(|it| it.contains(cause))
        );
    }
    proof.plies -= 1;
    let flaw = check(&proof, BYTES, &Control::default()).unwrap_err();
    assert_eq!(flaw.cause, Cause::Longer(proof.plies + 1));
}

#[test]
fn a_proof_under_the_wrong_rule_is_refused() {
    let double_three = |rule| stones(rule, "h8i8j9j10", "", Color::Black);
    let plan = step("j8", Plan::Fours(1));
    assert!(checker(&double_three(Rule::Standard)).attack(&plan).is_ok());
    assert_eq!(
        flaw(&double_three(Rule::Renju), &plan),
        "at the start, the winner's move j8 is a foul"
    );

    let plan = step("h8", Plan::Fours(0));
    let overline = |rule| stones(rule, "e8f8g8j8", "", Color::Black);
    assert!(checker(&overline(Rule::Freestyle)).attack(&plan).is_ok());
    assert_eq!(
        flaw(&overline(Rule::Standard), &plan),
        "after h8 d8, the winner has no five to make"
    );
    let enclosed = |rule| stones(rule, "e8f8g8", "j8", Color::Black);
    assert!(checker(&enclosed(Rule::Standard)).attack(&plan).is_ok());
    assert_eq!(
        flaw(&enclosed(Rule::Caro), &plan),
        "after h8 d8, the winner has no five to make"
    );
}

#[test]
fn a_plan_serves_every_image_of_its_position() {
    let proof = prove(&position(Rule::Freestyle, THREATS), 2).unwrap();
    let draft = Draft::from(Contents::Whole(proof.clone()));
    for symmetry in Symmetry::all(Size::default()) {
        let turn = |point| symmetry.apply(point, Size::default());
        let moves = proof.position.stones().iter().map(|it| turn(it.0));
        let position = Position::from_moves(Rule::Freestyle, Size::default(), moves).unwrap();
        let image = Draft {
            position,
            ..draft.clone()
        };
        let image = image.finish(BYTES, &Control::default()).unwrap();
        let playbooks = [&proof, &image].map(|proof| proof.playbook().unwrap());
        let walks = playbooks.each_ref().map(|it| Walk::start(it).unwrap());
        let [(first, mut own), (turned_first, mut turned)] = walks;
        assert_eq!((turn(first), proof.plies), (turned_first, image.plies));
        let Plan::Play(Symmetry::NONE, step) = &proof.plan else {
            panic!()
        };
        assert!(!step.replies.is_empty());
        for &(reply, _) in &step.replies {
            let answer = own.answer(Some(reply)).unwrap();
            assert_eq!(turned.answer(Some(turn(reply))).unwrap(), turn(answer));
            own.take_back();
            turned.take_back();
        }
    }
}

#[test]
fn a_search_that_fills_its_memory_says_so_and_keeps_its_work() {
    let draft = Draft::new(&position(Rule::Freestyle, "h8h9"));
    let search = Search::new(draft, 600, 1, None);
    assert_eq!(search.work(&Control::default()), Ending::OutOfMemory);
    assert!(search.into_draft().lead.is_some());
}
