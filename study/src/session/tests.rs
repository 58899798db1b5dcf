use amoba::{Rule, Size};
use amoba_records::Outcome;

use super::*;
use crate::game::tests::{ANNOTATED, at, open};
use crate::notation::pos_string;

fn resume(text: &str) -> Session {
    let game = open(text);
    Session::resume(Setup::default().for_game(&game), game)
}

fn main_line(session: &Session) -> String {
    amoba_records::pos::write(&session.game().record().points().unwrap())
}

fn kept(session: &Session) -> Session {
    Session::parse(session.write().unwrap().as_bytes()).unwrap()
}

#[test]
fn in_ones_own_game_the_latest_line_is_the_main_one() {
    let mut session = resume("h8a1i8a2j8a3k8a4");
    session.play_human(at("l8")).unwrap();
    assert_eq!(session.game().record().outcome(), Some(Outcome::BlackWins));
    session.undo().unwrap();
    session.play_human(at("a5")).unwrap();
    assert_eq!(main_line(&session), "h8a1i8a2j8a3k8a4a5");
    assert_eq!(session.game().record().outcome(), None);
    assert_eq!(session.game().variations(), ["a5", "l8"]);
}

#[test]
fn anothers_record_keeps_its_players_and_its_main_line() {
    let mut session = resume(ANNOTATED);
    assert!(session.setup().human == Human::Both && !session.is_unfinished());
    let before = main_line(&session);
    session.undo().unwrap();
    session.hand_over().unwrap();
    session.play_engine(at("a1")).unwrap();
    assert_eq!(session.game().names(), ["Ann", "Bob"]);
    assert_eq!(main_line(&session), before);
    assert!(kept(&session).is_unfinished());
}

#[test]
fn a_finished_game_without_names_is_nobodys_win() {
    let session = resume("h8a1i8a2j8a3k8a4l8");
    assert!(!session.is_own());
    assert_eq!(session.game().names(), ["", ""]);
}

#[test]
fn a_kept_session_comes_back_on_the_same_variation() {
    let mut session = resume(ANNOTATED);
    session.next_variation().unwrap();
    let back = kept(&session);
    assert_eq!(back.game().record(), session.game().record());
    assert_eq!(back.game().comment(), ["avoid this"]);
    assert_eq!(back.game().undone(), session.game().undone());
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
    let mut session = resume(&format!(
        "(;SZ[15]PB[Ann];B[aa]{})",
        forks.collect::<String>()
    ));
    session.next_variation().unwrap();
    session.go_to(1);
    assert!(session.write().unwrap().len() < 1_000);
    let back = kept(&session);
    assert_eq!(
        [back.game().moves(), back.game().undone()].map(|m| pos_string(&m)),
        ["a15", "c15"]
    );
    assert_eq!(back.game().position().rule(), Rule::Freestyle);
}
