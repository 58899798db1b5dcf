use amoba_study::notation::spaced;

use super::*;

/// Whoever is to act takes each of these steps.
fn table(human: Human, opening: Option<OpeningRule>, actions: &str) -> Table {
    let options = Options {
        rule: Word(Rule::Renju),
        side: 15,
        human,
        level: Level::Club,
        opening: opening.map(Word),
    };
    let mut table = Table::new(&options).unwrap();
    for action in actions.split_whitespace() {
        table.play_engine(action).unwrap();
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
    assert!(table.play("j6").is_err());
    assert!(!table.state().can_undo);
    assert_eq!(stones(&table), "h8 i9");
}

#[test]
fn the_user_is_the_one_who_resigns_even_on_amobas_turn() {
    let mut table = table(Human::Black, None, "h8");
    table.resign();
    let ending = table.state().board.ending.unwrap();
    assert_eq!(ending.winner, Some(wire::Color::White));
    assert!(table.play_engine("a1").is_err());
    table.undo().unwrap();
    assert_eq!((stones(&table), table.is_over()), ("h8".into(), false));
}

#[test]
fn every_step_of_every_opening_is_saved_whole() {
    for &rule in OpeningRule::ALL {
        for pick in [0, 1, 2] {
            let mut table = table(Human::Black, Some(rule), "");
            while let Some(opening) = table.live_opening() {
                let legal = opening.legal_actions();
                table.act(legal[pick % legal.len()]).unwrap();
                let read = Table::parse(&table.write().unwrap()).unwrap();
                assert_eq!(read.opening, table.opening);
                assert_eq!(read.session.setup(), table.session.setup());
                assert_eq!(read.session.game().record(), table.session.game().record());
            }
        }
    }
}
