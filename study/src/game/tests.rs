use amoba::parse_moves;
use amoba_records::{parse_text, sgf};

use super::*;
use crate::notation::pos_string;

/// Black has a blocked three on row 8 and a two on column h, so h8 makes four and three.
pub const FOUR_THREE: &str = "e8d8f8a1g8c1h9m1h10o1";
pub const ANNOTATED: &str = "(;GM[4]SZ[15]RU[renju]PB[Ann]PW[Bob]DT[2026-05-01]EV[Cup]\
    ;B[hh]C[prepared];W[hg](;B[ji]C[main line];W[ii])(;B[jj]C[avoid this];W[ig]))";

pub fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

pub fn open(text: &str) -> Game {
    Game::open(parse_text(text).unwrap().remove(0), None, Rule::Freestyle).unwrap()
}

pub fn at(name: &str) -> Point {
    name.parse().unwrap()
}

/// Leaves the engine as a search that panics does.
pub fn panic_in(engine: &mut amoba::Engine) {
    let (limits, control) = Default::default();
    let game = game(Rule::Freestyle, "h8i9");
    (engine.search(game.position(), &limits, &control, |_| panic!("staged"))).unwrap();
}

#[test]
fn a_different_move_starts_a_variation_and_the_old_line_stays() {
    let mut game = game(Rule::Freestyle, "h8i9j10");
    game.go_to(0);
    game.play(at("h8")).unwrap();
    assert_eq!(pos_string(&game.undone()), "i9j10");
    game.play(at("a1")).unwrap();
    assert!(!game.redo());
    assert_eq!(game.variations(), ["i9", "a1"]);
    game.next_variation().unwrap();
    assert_eq!(
        [pos_string(&game.moves()), pos_string(&game.undone())],
        ["h8i9", "j10"]
    );
}

#[test]
fn stepping_through_a_record_shows_its_comments_and_changes_nothing() {
    let mut game = open(ANNOTATED);
    assert_eq!(game.names(), ["Ann", "Bob"]);
    game.next_variation().unwrap();
    assert_eq!((game.ply(), game.comment()), (3, vec!["avoid this".into()]));
    game.go_to(0);
    assert_eq!(game.comment(), ["Cup, 2026-05-01"]);
    game.play(at("h8")).unwrap();
    game.next_variation().unwrap();
    assert_eq!(game.comment(), ["main line"]);
    assert_eq!(game.record(), &parse_text(ANNOTATED).unwrap()[0]);
}

#[test]
fn offered_fifths_and_notes_on_the_game_are_shown() {
    let mut game = open("(;SZ[15]GC[swap: R]5A[gg][ii];B[hh];W[hg];B[hj];W[if];B[ij])");
    assert_eq!(game.comment(), ["Offered fifths: g9 i7"]);
    game.go_to(game.ply() - 1);
    assert!(game.comment().is_empty());
    game.go_to(0);
    assert_eq!(game.comment(), ["swap: R"]);
}

#[test]
fn composed_positions_have_either_side_to_move() {
    for (text, side) in [
        (
            "(;GM[4]SZ[15]AB[eh][fh][gh][hi][hj]AW[dh]PL[B])",
            Color::Black,
        ),
        (
            "(;GM[4]SZ[15];AW[eh][fh][gh][hi][hj]AB[dh]PL[W])",
            Color::White,
        ),
    ] {
        let mut game = open(text);
        assert_eq!((game.ply(), game.position().stones().len()), (0, 6));
        game.play(at("h8")).unwrap();
        assert_eq!(game.position().color_at(at("h8")), Some(side));
        assert_eq!(open(&sgf::write(game.record())).position(), game.position());
    }
}

#[test]
fn a_pass_is_a_move_and_a_note_is_none() {
    let game = open("(;SZ[15];B[hh];C[a note];W[];B[ih];C[the end])");
    assert_eq!((game.ply(), game.comment()), (3, vec!["the end".into()]));
    let turns = game.turns().unwrap();
    assert_eq!((turns[1].number, turns[1].point), (2, None));
    assert_eq!(turns[1].after, turns[2].before);
    assert_eq!(game.position().to_move(), Color::White);
}

#[test]
fn a_set_up_stone_is_no_foul() {
    let game = open("(;SZ[15]RU[renju]AB[fh][gh][hf][hg];AB[hh]PL[W])");
    assert_eq!(game.position().rule(), Rule::Renju);
    assert!(!game.is_over());
    assert_eq!(game.position().outcome(), Some(Outcome::Foul(at("h8"))));
}

#[test]
fn a_variation_that_breaks_the_rules_is_named_and_passed_over() {
    let mut game = open("(;SZ[15];B[hh](;W[aa])(;W[hh])(;W[oo]))");
    let error = game.next_variation().unwrap_err();
    assert!(format!("{error:#}").contains("move 2 (h8)"), "{error:#}");
    assert_eq!(game.last_move(), Some(at("o1")));
}

#[test]
fn a_record_without_a_rule_takes_one_that_allows_its_moves() {
    let overline = parse_text("d8a1e8a3f8a5h8a7i8a9g8o1").unwrap().remove(0);
    let game = Game::open(overline.clone(), None, Rule::Freestyle).unwrap();
    assert_eq!(game.position().rule(), Rule::Standard);
    let error = Game::open(overline, Some(Rule::Freestyle), Rule::Freestyle).unwrap_err();
    assert!(format!("{error:#}").contains("move 12: o1 comes after the end"));
}

#[test]
fn an_endless_line_is_refused() {
    let passes = format!("(;SZ[15]{})", ";B[];W[]".repeat(5_000));
    let error = Game::open(parse_text(&passes).unwrap().remove(0), None, Rule::Renju).unwrap_err();
    assert!(format!("{error:#}").contains("more than 2000"));
}

#[test]
fn a_files_text_cannot_steer_a_terminal() {
    let game = open("(;PB[A\x1b[2JB];B[hh]C[one\x07\ntwo])");
    assert_eq!(game.names()[0], "A [2JB");
    assert_eq!(game.comment(), ["one ", "two"]);
}

fn laid(black: &str, white: &str) -> Position {
    let mut position = Position::new(Rule::Renju, Size::default());
    for (stones, color) in [(white, Color::White), (black, Color::Black)] {
        for point in parse_moves(stones).unwrap() {
            position.place(point, color).unwrap();
        }
    }
    position.set_to_move(Color::White);
    position
}

#[test]
fn a_set_up_may_end_in_a_foul_but_not_in_two_fives() {
    assert!(
        !Game::set_up(&laid("g8i8h7h9h8", "c3d3e3"))
            .unwrap()
            .is_over()
    );
    let (black, white) = ("a1b1c1d1e1", "a3b3c3d3e3");
    assert_eq!(
        Game::set_up(&laid(black, "")).unwrap().winner(),
        Some(Color::Black)
    );
    let error = Game::set_up(&laid(black, white)).unwrap_err();
    assert_eq!(error.to_string(), "both sides have five in a row");
    let record = Game::from_position(&laid(black, white)).record().clone();
    assert!(Game::open(record, None, Rule::Renju).is_err());
}

#[test]
fn blacks_forbidden_points_are_known_on_whites_turn_too() {
    assert_eq!(
        Game::from_position(&laid("g8i8h7h9", "")).forbidden(),
        [at("h8")]
    );
}

#[test]
fn details_are_edited_and_looking_is_no_edit() {
    let mut game = open(ANNOTATED);
    let mut details = game.details();
    game.set_details(details.clone());
    game.go_to(0);
    game.play(at("h8")).unwrap();
    game.next_variation().unwrap();
    assert_eq!(game.edition(), 0);

    (details.white, details.event) = ("Bé]la".into(), "Open".into());
    details.result = Some(amoba_records::Outcome::Draw);
    game.set_details(details.clone());
    assert_eq!(open(&sgf::write(game.record())).details(), details);
    assert!(game.edition() > 0);
}

fn named(game: &Game) -> (usize, Point, bool) {
    let overrun = game.overrun().unwrap();
    (overrun.number, overrun.point, overrun.is_past_end)
}

#[test]
fn a_library_whose_first_line_lands_on_a_stone_opens_with_that_move_named() {
    let library = parse_text("(;SZ[15];B[hh](;W[ig];B[hh];W[aa])(;W[gg]))").unwrap();
    let bytes = amoba_records::Format::Lib.write(&library).unwrap();
    let record = amoba_records::parse(&bytes, "a.lib".as_ref()).unwrap();
    let game = Game::open(record[0].clone(), None, Rule::Freestyle).unwrap();
    // The site takes every file through SGF.
    for mut game in [open(&sgf::write(game.record())), game] {
        assert_eq!((game.ply(), named(&game)), (2, (3, at("h8"), false)));
        game.next_variation().unwrap();
        assert_eq!((game.last_move(), game.overrun()), (Some(at("g9")), None));
    }
}

#[test]
fn a_line_that_runs_past_a_five_spoils_no_tree() {
    let five = ";B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[da];W[dc];B[ea];W[oo]";
    let mut game = open(&format!("(;SZ[15]({five})(;B[hh]))"));
    assert_eq!((game.ply(), named(&game)), (9, (10, at("o1"), true)));
    game.next_variation().unwrap();
    assert_eq!((game.last_move(), game.overrun()), (Some(at("h8")), None));
    game.next_variation().unwrap();
    assert_eq!(game.last_ply(), 9);

    let six = ";B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ec];B[fa];W[fc];B[da];W[oo]";
    let rule = |root| {
        open(&format!("(;SZ[15]{root}({six})(;B[hh]))"))
            .position()
            .rule()
    };
    assert_eq!(
        [rule(""), rule("PB[Ann]")],
        [Rule::Freestyle, Rule::Standard]
    );
}

#[test]
fn a_file_may_name_a_rule_as_the_screen_does() {
    for &rule in Rule::ALL {
        let mut record = Record::default();
        record.set_info(amoba_records::Info::Rule, crate::notation::rule_name(rule));
        assert_eq!(record.stated_rule().unwrap(), Some(rule));
    }
}
