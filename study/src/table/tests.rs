use amoba::Rule;

use super::*;
use crate::game::tests::at;
use crate::notation::spaced;
use crate::review::Review;
use crate::session::Human;

/// Whoever is to act takes each of these steps.
fn table(human: Human, opening: Option<OpeningRule>, actions: &str) -> Table {
    let setup = Setup {
        human,
        rule: Rule::Renju,
        ..Setup::default()
    };
    let mut table = Table::new(setup, opening).unwrap();
    for action in actions.split_whitespace() {
        table.act(action.parse().unwrap()).unwrap();
    }
    table
}

fn stones(table: &Table) -> String {
    spaced(&table.session.game().moves())
}

#[test]
fn undo_goes_back_through_an_opening_to_each_step_of_the_user() {
    let actions = "h8 i9 j6 swap i7 i8 g9 g9 h10 a1";
    let mut table = table(Human::Black, Some(OpeningRule::Rif), actions);
    let mut seen = Vec::new();
    while table.undo().is_ok() {
        assert!(!table.is_engines_turn());
        seen.push((stones(&table), table.session.setup().human));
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
    table.resign();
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
    table.resign();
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
        table.resign();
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
        assert_eq!(table.opponents_choices(), expected, "{actions}");
    }
}

#[test]
fn any_offer_is_withdrawn_by_playing_it_again() {
    let actions = "h8 i9 j6 4 stay i7 a1 b1 c1";
    let mut table = table(Human::Black, Some(OpeningRule::Yamaguchi), actions);
    table.play(Action::Stone(at("a1"))).unwrap();
    assert_eq!(spaced(table.opening().unwrap().offers()), "b1 c1");
}
