//! Move lists as people paste them, and PlayOK's records and links.

use std::path::Path;

use amoba_records::{
    Format, Info, NodeId, Outcome, Record, Side, Size, parse_text, pos, read_or_parse,
};
use base64::Engine;

const GAME: &str = "e8d8f8a1g8c1h9m1h10o1";
const PLAYOK: &str = "[Event \"Cup #3\"]\r\n[Date \"2026.01.02\"]\r\n[Black \"ann\"]\r\n\
    [White \"bob\"]\r\n[GameType \"61,15\"]\r\n\r\n\
    1. e8 d8 2. f8 white 3. -- a1 4. g8\r\nc1 5. h9 m1 6. h10 o1 1-0\r\n";

fn games(text: &str) -> String {
    let records = parse_text(text).unwrap_or_else(|error| panic!("{text:?}: {error:#}"));
    let moves = |record: &Record| pos::write(&record.points().unwrap());
    records.iter().map(moves).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn refuses(text: &str, cause: &str) {
    let message = format!("{:#}", parse_text(text).unwrap_err());
    assert!(message.contains(cause), "{message}");
}

#[test]
fn any_usual_separator_and_numbering_gives_the_same_game() {
    let cells: Vec<_> = pos::parse(GAME).unwrap();
    let cells: Vec<_> = cells.iter().map(|cell| cell.to_string()).collect();
    let separators = [
        "_", "-", " - ", ", ", ";", "\t", "/", "|", " -> ", "，", "\u{a0}", "\n", ",\n",
    ];
    for separator in separators {
        assert_eq!(games(&cells.join(separator).to_uppercase()), GAME);
    }
    for per_number in [1, 2] {
        for mark in [". ", ".", ") ", ": ", " ", "\t"] {
            let parts = (1..).zip(cells.chunks(per_number));
            let parts = parts.map(|(n, part)| format!("{n}{mark}{}", part.join(" ")));
            let parts: Vec<_> = parts.collect();
            assert_eq!(games(&parts.join(" ")), GAME);
            assert_eq!(games(&parts.join("\n")), GAME);
        }
    }
    assert_eq!(games("1. h8!\n1... i9?? 2. j10 {a note} *"), "h8i9j10");
    assert_eq!(games("[\"h8\", \"i9\"]"), "h8i9");
    assert_eq!(games("```text\nh8 i9\n```"), "h8i9");
    assert_eq!(games("(h8, i9)"), "h8i9");
}

#[test]
fn lines_are_one_game_only_where_they_can_be_nothing_else() {
    assert_eq!(games("E8 D8\nF8 A1\nG8 C1\nH9 M1\nH10 O1\n"), GAME);
    assert_eq!(games("e8 d8 f8 a1\ng8 c1 h9 m1\nh10 o1"), GAME);
    assert_eq!(games("e8, d8, f8, a1, g8,\nc1, h9, m1, h10, o1"), GAME);
    assert_eq!(games("h8i9\nh8h9"), "h8i9 h8h9");
    assert_eq!(games("h8i9j10\na1b2c3"), "h8i9j10 a1b2c3");
    assert_eq!(games("1. h8 i9\n2. j10\n\n1. a1 b2"), "h8i9j10 a1b2");

    let short = ["h8i9", "a1"].map(|game| Record::from_points(pos::parse(game).unwrap()));
    let written = String::from_utf8(Format::Pos.write(&short).unwrap()).unwrap();
    assert_eq!(games(&written), "h8i9 a1");
}

#[test]
fn a_doubt_is_named() {
    refuses("1. h8 i9\n2. j10 k11\n4. a1", "line 3: move 5: expected");
    refuses("1. h8 i9 2.", "cut short");
    refuses("8,8 9,9", "expected a letter and a number");
    refuses("1,1", "expected a letter and a number");
    refuses("h8 -- i9", "may be a pass");
    refuses("h8 i9 1-0 j10", "follows the result");
    refuses("%PDF-1.7", "cannot read a PDF");
    refuses("\0\u{1}\u{2}", "a binary file");
    refuses("<html><body></body></html>", "a web page");
    refuses(&"h8\n".repeat(1_000_001), "more than 1000000 games");
}

#[test]
fn moves_in_brackets_never_slip_into_the_game() {
    for text in [
        "h8 i9 j10 (i8 g7) k9",
        "1. h8 i9 2. j10 (2. i8 g7) k9",
        "h8 i9 j10 [i8] k9",
        "1. h8 i9 2. j10\n（i8）",
    ] {
        refuses(text, "move 4: \"i8");
        refuses(text, "may be a variation");
    }
    for text in ["(1) h8 (2) i9", "1(h8) 2(i9)", "[h8][i9]", "h8 (!) i9"] {
        assert_eq!(games(text), "h8i9");
    }
    assert_eq!(games("[h8, i9, j10]\n[h8, a1, b2]"), "h8i9j10 h8a1b2");
}

#[test]
fn colours_titles_and_results_may_stand_around_the_moves() {
    for text in [
        "Black h8, White i9, Black j10, White a1",
        "1. Black: H8\n2. White: I9\n3. Black: J10\n4. White: A1",
        "Black\tWhite\nh8\ti9\nj10\ta1",
        "No,Black,White\n1,h8,i9\n2,j10,a1",
        "h8 • i9 • j10 • a1 …",
        "h8 i9 j10 a1 resigns",
    ] {
        let record = parse_text(text).unwrap().remove(0);
        assert_eq!((&*games(text), record.imposed()), ("h8i9j10a1", 0));
    }
    refuses("Black h8, Black i9", "move 2 is Black's");
    let titled = parse_text("Ann against Bob\nh8 i9 0:1 resign").unwrap();
    assert_eq!(titled[0].comment(NodeId::ROOT), "Ann against Bob");
    assert_eq!(titled[0].outcome(), Some(Outcome::WhiteWins));
    refuses("Ann against Bob\nh8 i9 h8", "line 2");
    refuses("Moves: h8 i9\nj10 a1", "line 1");
}

#[test]
fn a_pass_is_a_move() {
    let record = parse_text("h8 PASS i9").unwrap().remove(0);
    let sides: Vec<_> = record.moves().map(|(_, step)| step.side).collect();
    assert_eq!(sides, [Side::Black, Side::White, Side::Black]);
}

#[test]
fn playok_names_go_with_the_colours_that_were_chosen() {
    assert_eq!(games(&PLAYOK.repeat(2)), format!("{GAME} {GAME}"));
    let kept = parse_text(PLAYOK).unwrap().remove(0);
    assert_eq!(Side::BOTH.map(|side| kept.player(side)), ["ann", "bob"]);
    assert_eq!((kept.rule(), kept.size), (Some(1), Some(Size::square(15))));
    assert_eq!(kept.outcome(), Some(Outcome::BlackWins));
    assert_eq!(kept.info(Info::Event), "Cup #3");
    assert_eq!(kept.imposed(), 3);

    let swap = |moves| parse_text(&format!("[Black \"ann\"][White \"bob\"] {moves}"));
    let swapped = swap("1. h8 i9 2. g6 black 3. j8 i7 1-0").unwrap().remove(0);
    assert_eq!(Side::BOTH.map(|side| swapped.player(side)), ["bob", "ann"]);
    assert_eq!(swapped.outcome(), None);
    let five = swap("1. h8 i9 2. g6 a1 3. -- b2 4. black c3")
        .unwrap()
        .remove(0);
    assert_eq!((five.imposed(), &*five.player(Side::Black)), (5, "ann"));
}

#[test]
fn a_link_gives_its_game_or_says_that_it_has_none() {
    let site = "https://www.playok.com/en/gomoku/?g=gm";
    assert_eq!(games(&format!("{site}+{GAME}#2")), GAME);
    assert_eq!(games(&format!("{site}%2B{GAME}&x=1")), GAME);
    let encoded = base64::engine::general_purpose::STANDARD.encode(PLAYOK);
    assert_eq!(games(&format!("{site}.{encoded}#4")), GAME);
    refuses(&format!("{site}123456.txt"), "does not carry its moves");
    refuses(&format!("{site}.!!"), "the link is damaged");
}

#[test]
fn an_argument_is_a_file_or_moves() {
    let read = |text| read_or_parse(Path::new(text)).map_err(|error| format!("{error:#}"));
    assert_eq!(read("1. h8 i9 2. j10").unwrap()[0].moves().count(), 3);
    assert!(
        read("gone.sgf")
            .unwrap_err()
            .starts_with("cannot read gone.sgf")
    );
    assert!(read("h8i9j").unwrap_err().contains("neither a file nor"));
}
