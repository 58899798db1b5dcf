use amoba::opening::OpeningRule;
use amoba::{Rule, Size};

use super::*;
use crate::Effort;
use crate::game::tests::{ANNOTATED, at, open, panic_in};
use crate::notation::{pos_string, spaced};
use crate::review::Review;

/// Whoever is to act takes each of these steps.
fn table(human: Human, opening: Option<OpeningRule>, actions: &str) -> Table {
    let setup = Setup {
        human,
        rule: Rule::Renju,
        opening,
        ..Setup::default()
    };
    let mut table = Table::new(setup).unwrap();
    for action in actions.split_whitespace() {
        table.act(action.parse().unwrap()).unwrap();
    }
    table
}

fn stones(table: &Table) -> String {
    spaced(&table.game().moves())
}

#[test]
fn undo_goes_back_through_an_opening_to_each_step_of_the_user() {
    let actions = "h8 i9 j6 swap i7 i8 g9 g9 h10 a1";
    let mut table = table(Human::Black, Some(OpeningRule::Rif), actions);
    let mut seen = Vec::new();
    while table.undo().is_ok() {
        assert!(!table.is_engines_turn());
        seen.push((stones(&table), table.setup().human));
    }
    let expected = [
        ("h8 i9 j6 i7 g9", Human::White),
        ("h8 i9 j6 i7", Human::White),
        ("h8 i9 j6", Human::White),
        ("h8 i9", Human::Black),
        ("h8", Human::Black),
        ("", Human::Black),
    ];
    assert_eq!(seen, expected.map(|(moves, human)| (moves.into(), human)));
}

#[test]
fn amobas_own_opening_cannot_be_undone_or_played_by_the_user() {
    let mut table = table(Human::White, Some(OpeningRule::Swap2), "h8 i9");
    assert!(table.play(Action::Stone(at("j6"))).is_err());
    assert!(table.undo().is_err());
    assert_eq!(stones(&table), "h8 i9");
}

#[test]
fn the_user_is_the_one_who_resigns_even_on_amobas_turn() {
    let mut table = table(Human::Black, None, "h8");
    table.resign().unwrap();
    assert_eq!(table.for_analysis().unwrap().winner(), Some(Color::White));
    assert!(table.act(Action::Stone(at("a1"))).is_err());
    table.undo().unwrap();
    assert_eq!((stones(&table), table.is_over()), ("h8".into(), false));
}

#[test]
fn a_game_is_analysed_as_it_stands_with_its_result() {
    let mut table = table(Human::Both, None, "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    (0..5).for_each(|_| table.undo().unwrap());
    assert_eq!(table.for_analysis().unwrap().record().outcome(), None);
    table.resign().unwrap();
    let review = Review::new(&table.for_analysis().unwrap(), None).unwrap();
    assert_eq!(
        (review.turns().len(), review.game().winner()),
        (4, Some(Color::White))
    );
}

#[test]
fn a_game_begins_with_a_persons_step() {
    for (opening, actions, is_begun) in [
        (None, "h8", false),
        (None, "h8 i9", true),
        (Some(OpeningRule::Swap2), "h8 i9 j6", false),
        (Some(OpeningRule::Swap2), "h8 i9 j6 swap", true),
    ] {
        let mut table = table(Human::White, opening, actions);
        assert_eq!(table.is_begun(), is_begun, "{actions}");
        table.resign().unwrap();
        assert_eq!(table.is_begun(), is_begun, "{actions}");
    }
}

#[test]
fn the_opponents_choices_are_told_until_they_are_answered() {
    for (rule, actions, expected) in [
        (OpeningRule::Swap2, "h8 i9 j6 swap", &[Action::Swap][..]),
        (OpeningRule::Swap2, "h8 i9 j6 stay a1", &[Action::Stay]),
        (OpeningRule::Swap2, "h8 i9 j6 stay a1 b1 c1", &[]),
        (OpeningRule::Swap2, "h8 i9 j6 other a1 b1", &[Action::Other]),
        (OpeningRule::Rif, "h8 i9 j6 swap i7 i8 g9", &[]),
    ] {
        let table = table(Human::Black, Some(rule), actions);
        let told = Vec::from_iter(table.opponents_choices().into_iter().map(|it| it.0));
        assert_eq!(told, expected, "{actions}");
    }
}

#[test]
fn any_offer_is_withdrawn_by_playing_it_again() {
    let actions = "h8 i9 j6 4 stay i7 a1 b1 c1";
    let mut table = table(Human::Black, Some(OpeningRule::Yamaguchi), actions);
    table.play(Action::Stone(at("a1"))).unwrap();
    assert_eq!(spaced(table.opening().unwrap().offers()), "b1 c1");
}

fn resume(text: &str) -> Table {
    let game = open(text);
    Table::resume(Setup::default().for_game(&game), game)
}

fn main_line(table: &Table) -> String {
    amoba_records::pos::write(&table.game().record().points().unwrap())
}

fn kept(table: &Table) -> Table {
    Table::parse(table.write().unwrap().as_bytes()).unwrap()
}

#[test]
fn in_ones_own_game_the_latest_line_is_the_main_one() {
    let mut table = resume("h8a1i8a2j8a3k8a4");
    table.play(Action::Stone(at("l8"))).unwrap();
    assert_eq!(table.game().record().outcome(), Some(Outcome::BlackWins));
    table.undo().unwrap();
    table.play(Action::Stone(at("a5"))).unwrap();
    assert_eq!(main_line(&table), "h8a1i8a2j8a3k8a4a5");
    assert_eq!(table.game().record().outcome(), None);
    assert_eq!(table.game().variations(), ["a5", "l8"]);
}

#[test]
fn anothers_record_keeps_its_players_and_its_main_line() {
    let mut table = resume(ANNOTATED);
    assert!(table.setup().human == Human::Both && !table.is_unfinished());
    let before = main_line(&table);
    table.undo().unwrap();
    table.hand_over().unwrap();
    table.play_engine(&[Action::Stone(at("a1"))], None).unwrap();
    assert_eq!(table.game().names(), ["Ann", "Bob"]);
    assert_eq!(main_line(&table), before);
    assert!(kept(&table).is_unfinished());
}

#[test]
fn a_finished_game_without_names_is_nobodys_win() {
    let table = resume("h8a1i8a2j8a3k8a4l8");
    assert!(!table.is_own());
    assert_eq!(table.game().names(), ["", ""]);
}

#[test]
fn a_kept_table_comes_back_on_the_same_variation() {
    let mut table = resume(ANNOTATED);
    table.next_variation().unwrap();
    let back = kept(&table);
    assert_eq!(back.game().record(), table.game().record());
    assert_eq!(back.game().comment(), ["avoid this"]);
    assert_eq!(back.game().undone(), table.game().undone());
}

#[test]
fn of_a_huge_record_the_line_in_hand_is_kept() {
    let forks = Size::default().points().skip(1).map(|first| {
        let cell = |x: u8, y: u8| {
            [x, y]
                .map(|n| char::from(b'a' + n))
                .iter()
                .collect::<String>()
        };
        format!("(;W[{}]{})", cell(first.x, first.y), ";C[x]".repeat(100))
    });
    let mut table = resume(&format!(
        "(;SZ[15]PB[Ann];B[aa]{})",
        forks.collect::<String>()
    ));
    table.next_variation().unwrap();
    table.go_to(1);
    assert!(table.write().unwrap().len() < 1_000);
    let back = kept(&table);
    assert_eq!(
        [back.game().moves(), back.game().undone()].map(|m| pos_string(&m)),
        ["a15", "c15"]
    );
    assert_eq!(back.game().position().rule(), Rule::Freestyle);
}

#[test]
fn redo_brings_back_an_opening_and_the_game_after_it() {
    let actions = "h8 i9 j6 swap i7 i8 g9 g9 h10 a1";
    let whole = table(Human::Black, Some(OpeningRule::Rif), actions);
    let mut table = whole.clone();
    while table.undo().is_ok() {
        assert_eq!(main_line(&kept(&table)), main_line(&whole));
    }
    assert!(table.is_unfinished() && table.is_at_end());
    while table.redo().is_ok() {}
    assert_eq!(table.write().unwrap(), whole.write().unwrap());
}

#[test]
fn an_openings_stones_can_be_looked_at_but_not_played_over() {
    let mut table = table(Human::Both, Some(OpeningRule::Swap2), "h8 i9 j6");
    table.undo().unwrap();
    (table.play_engine(&[Action::Stone(at("a1")), Action::Swap], None)).unwrap();
    assert!(table.next_variation().is_err());
    table.go_to(1);
    assert!(table.play(Action::Stone(at("b2"))).is_err() && table.resign().is_err());
    assert_eq!(main_line(&kept(&table)), "h8i9a1");
}

#[test]
fn every_step_of_every_opening_is_kept_whole() {
    for (&rule, pick) in OpeningRule::ALL
        .iter()
        .flat_map(|it| [(it, 0), (it, 1), (it, 2)])
    {
        let mut table = table(Human::White, Some(rule), "");
        while let Some(opening) = table.live_opening() {
            let legal = opening.legal_actions();
            table.act(legal[pick % legal.len()]).unwrap();
            let back = kept(&table);
            assert_eq!(
                (back.opening(), back.setup()),
                (table.opening(), table.setup())
            );
            assert_eq!(back.game().record(), table.game().record());
            assert_eq!(back.first_setup().human, Human::White);
        }
    }
}

#[test]
fn a_turn_of_an_opening_knows_its_stones_and_its_choices() {
    for (actions, stones, choices) in [
        ("", 3, 0),
        ("h8 i9", 3, 0),
        ("h8 i9 j6", 0, 3),
        ("h8 i9 j6 other a1", 2, 0),
        ("h8 i9 j6 other a1 b1", 0, 2),
    ] {
        let table = table(Human::Both, Some(OpeningRule::Swap2), actions);
        assert_eq!(table.stones_in_turn(), stones, "{actions}");
        assert_eq!(
            table.choices(),
            [Action::Stay, Action::Swap, Action::Other][..choices]
        );
    }
}

#[test]
fn a_resignation_is_saved_at_its_move_with_what_was_taken_back() {
    let mut table = table(Human::Both, None, "h8 i9 j10");
    table.undo().unwrap();
    table.resign().unwrap();
    table.go_to(0);
    for table in [kept(&table), table] {
        let mut game = open(&amoba_records::sgf::write(
            table.with_result().unwrap().record(),
        ));
        assert_eq!(
            (spaced(&game.moves()), game.winner()),
            ("h8 i9".into(), Some(Color::White))
        );
        game.go_to(2);
        assert!(game.has_next(at("j10")));
    }
    assert!(resume(ANNOTATED).resign().is_err());
}

#[test]
fn the_clock_runs_from_the_first_stone_ends_the_game_and_goes_back_with_undo() {
    let (base, increment) = (1_000, 100);
    let mut table = Table::new(Setup {
        human: Human::Both,
        clock: Some(TimeControl { base, increment }),
        ..Setup::default()
    })
    .unwrap();
    let times = |table: &Table| {
        let clocks = Color::BOTH.map(|it| table.clock().unwrap().for_move(it, Default::default()));
        clocks.map(|it| it.left.unwrap().as_millis())
    };
    for (point, expected) in [("h8", [1_100, 1_000]), ("i9", [1_100, 800])] {
        table.spend(300.0);
        table.play(Action::Stone(at(point))).unwrap();
        assert_eq!(times(&table), expected);
    }
    let text = serde_json::to_string(&table.clock()).unwrap();
    assert_eq!(Clock::parse(&text).unwrap().as_ref(), table.clock());
    assert!(Clock::parse(&text.replace("800", "-1")).is_err());
    table.spend(5_000.0);
    assert_eq!((times(&table), table.running()), ([0, 800], None));
    assert_eq!(table.for_analysis().unwrap().winner(), Some(Color::White));
    for expected in [[1_100, 800], [1_100, 1_000], [1_000, 1_000]] {
        table.undo().unwrap();
        assert_eq!(times(&table), expected);
    }
}

#[test]
fn time_stands_out_of_sight_without_an_engine_and_in_a_game_that_is_only_opened() {
    let clock = Some(Clock::new(TimeControl::usual()[0]));
    let users_turn = table(Human::White, None, "h8").with_clock(clock.clone());
    assert_eq!(users_turn.ticking(true, false, false), Some(Color::White));
    assert_eq!(users_turn.ticking(false, true, false), None);
    assert_eq!(users_turn.ticking(true, true, true), None);
    let amobas_turn = table(Human::Black, None, "h8").with_clock(clock);
    assert_eq!(amobas_turn.ticking(true, true, false), Some(Color::White));
    assert_eq!(amobas_turn.ticking(true, false, false), None);
}

#[test]
fn the_tables_seed_decides_a_weak_levels_move() {
    let mut table = table(Human::White, None, "");
    table.setup.level = Level::Beginner;
    for point in ["h8", "i9", "j7", "g9"] {
        table.act(Action::Stone(at(point))).unwrap();
    }
    let mut reply = |seed| {
        table.seed = seed;
        let thought = table.think(&mut Engines::new(1), &[], &amoba::Control::default());
        thought.unwrap().actions
    };
    let first = reply(0);
    assert_eq!(reply(0), first);
    assert!((1..30).any(|seed| reply(seed) != first));
}

#[test]
fn an_undo_shortens_the_analysis_of_ones_own_game_only() {
    let reviewed = |table: &Table| {
        let review = Review::new(&table.for_analysis().unwrap(), Some(1)).unwrap();
        spaced(&review.game().moves())
    };
    let mut table = table(Human::Both, None, "h8 i9 j10 a1");
    table.undo().unwrap();
    assert_eq!(reviewed(&table), "h8 i9 j10");

    table.go_to(1);
    for point in ["b2", "c3"] {
        table.play(Action::Stone(at(point))).unwrap();
    }
    table.next_variation().unwrap();
    table.go_to(4);
    table.undo().unwrap();
    assert_eq!(reviewed(&table), "h8 i9 j10");

    let mut anothers = resume(ANNOTATED);
    let whole = reviewed(&anothers);
    anothers.undo().unwrap();
    assert_eq!(reviewed(&anothers), whole);
}

#[test]
fn a_hint_owns_up_to_a_panic_in_its_search() {
    let table = table(Human::Both, None, "e8 d8 f8 a1 g8 a3 h8 a5");
    let mut engines = Engines::new(1);
    panic_in(&mut engines.analyst);
    for has_error in [true, false] {
        let thought = table.think(&mut engines, &[], &table.control()).unwrap();
        assert_eq!(thought.actions, [Action::Stone(at("i8"))]);
        assert_eq!(thought.internal_error.is_some(), has_error);
    }
}

#[test]
fn a_hinted_step_stays_when_it_is_asked_for_again() {
    let mut table = table(Human::Both, Some(OpeningRule::Swap2), "h8");
    let step = Some(Action::Stone(at("i9")));
    table.ask_for_hint().unwrap();
    table.take_hint(step);
    table.ask_for_hint().unwrap();
    assert_eq!((table.wants_hint(), table.hinted_step()), (false, step));
}

#[test]
fn the_other_choice_keeps_its_meaning_once_it_is_taken() {
    use amoba::opening::Alternative::{TenOffers, TwoStones};
    for (rule, actions, meaning) in [
        (OpeningRule::Swap2, "h8 i9", None),
        (OpeningRule::Swap2, "h8 i9 j6", Some(TwoStones)),
        (OpeningRule::Swap2, "h8 i9 j6 other a1 b1", Some(TwoStones)),
        (
            OpeningRule::Taraguchi10,
            "h8 stay i9 stay j6 stay i7 other",
            Some(TenOffers),
        ),
    ] {
        let table = table(Human::Both, Some(rule), actions);
        assert_eq!(table.alternative(), meaning, "{actions}");
    }
}

const FREESTYLE: &[u8] = include_bytes!("../../../books/freestyle15.proof");

fn oracle() -> Setup {
    Setup {
        human: Human::White,
        level: Level::Oracle,
        ..Setup::default()
    }
}

#[test]
fn oracle_keeps_its_promise_through_undo_and_a_restart() {
    let (mut table, mut engines) = (Table::new(oracle()).unwrap(), Engines::new(1));
    assert!(
        table
            .think(&mut engines, b"<html>", &table.control())
            .is_err()
    );
    let mut promises = Vec::new();
    loop {
        let thought = table
            .think(&mut engines, FREESTYLE, &table.control())
            .unwrap();
        table
            .play_engine(&thought.actions, thought.proven_plies)
            .unwrap();
        table = Table::parse(table.write().unwrap().as_bytes()).unwrap();
        if table.is_over() {
            break;
        }
        promises.push(table.promise().unwrap());
        let reply = Effort::Nodes(300).search(&mut engines.analyst, table.game().position(), None);
        table.play(Action::Stone(reply.unwrap().moves[0])).unwrap();
        assert_eq!(table.promise(), None);
    }
    assert_eq!(table.game().winner(), Some(Color::Black));
    assert_eq!((promises[0], promises.last()), (26, Some(&1)));
    assert!(promises.is_sorted_by(|earlier, later| earlier > later));
    while table.undo().is_ok() {
        assert_eq!(table.promise(), promises.pop());
    }
    assert!(promises.is_empty());
}

#[test]
fn oracle_wants_a_proof_only_as_black_in_a_solved_game() {
    let wanted = |change: fn(&mut Setup)| {
        let mut setup = oracle();
        change(&mut setup);
        let wanted = Table::new(setup).unwrap().wanted_proof();
        assert_eq!(
            setup.lacks_proof(),
            wanted.is_none() && setup.level == Level::Oracle
        );
        wanted
    };
    assert_eq!(wanted(|_| {}), Some(ShippedProof::Freestyle15));
    assert_eq!(
        wanted(|it| it.rule = Rule::Standard),
        Some(ShippedProof::Standard15)
    );
    assert_eq!(wanted(|it| it.rule = Rule::Renju), None);
    assert_eq!(wanted(|it| it.size = Size::square(19).unwrap()), None);
    assert_eq!(wanted(|it| it.human = Human::Black), None);
    assert_eq!(wanted(|it| it.level = Level::Master), None);
    assert_eq!(wanted(|it| it.opening = Some(OpeningRule::Swap2)), None);
}

#[test]
fn an_opening_wants_the_book_of_its_game_until_it_is_over() {
    use OpeningRule::{Rif, Swap2};
    for (rule, side, opening, wanted) in [
        (Rule::Standard, 15, Some(Swap2), Some(ShippedBook::Swap2)),
        (Rule::Renju, 15, Some(Rif), Some(ShippedBook::Renju)),
        (Rule::Renju, 15, None, None),
        (Rule::Renju, 17, Some(Rif), None),
        (Rule::Renju, 15, Some(Swap2), None),
        (Rule::Freestyle, 15, Some(Swap2), None),
    ] {
        let setup = Setup {
            rule,
            size: Size::square(side).unwrap(),
            opening,
            ..Setup::default()
        };
        assert_eq!(Table::new(setup).unwrap().wanted_book(), wanted);
    }
    let over = table(Human::Both, Some(Rif), "h8 i9 j6 stay i7 g9 g7 g7");
    assert_eq!(over.wanted_book(), None);
}

#[test]
fn a_step_of_an_opening_comes_from_the_book() {
    use amoba::internal::{Database, Verdict};
    let table = table(
        Human::Black,
        Some(OpeningRule::Rif),
        "h8 i9 j6 stay i7 g9 g7",
    );
    let (mut engines, folder) = (Engines::new(1), tempfile::tempdir().unwrap());
    let mut think = |book: &[u8]| table.think(&mut engines, book, &amoba::Control::default());
    assert!(think(b"<html>").is_err());
    for kept in ["g9", "g7"] {
        let path = folder.path().join(format!("{kept}.db"));
        let mut book = Database::new(&path);
        for offer in ["g9", "g7"] {
            let white = amoba::Score::Eval(if offer == kept { 300 } else { -300 });
            let position = amoba::internal::after(table.game().position(), at(offer));
            (book.replace_value(&position, Verdict::new(white, 20), 300_000, &[])).unwrap();
        }
        book.save().unwrap();
        let thought = think(&std::fs::read(path).unwrap()).unwrap();
        assert_eq!(thought.actions, [Action::Stone(at(kept))]);
    }
}

#[test]
fn the_words_for_oracles_proofs_name_the_games_that_have_one() {
    for &rule in Rule::ALL {
        let setup = Setup { rule, ..oracle() };
        let name = crate::notation::rule_name(rule).to_lowercase();
        assert_eq!(PROOFS.contains(&name), setup.proof().is_some(), "{rule}");
    }
    assert!(PROOFS.contains(&format!("Black, {}", oracle().size)));
}
