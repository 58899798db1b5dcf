//! Move lists as people paste them, and PlayOK's records and links.

use std::path::Path;

use amoba::Color;
use amoba_records::{Format, Info, NodeId, Outcome, Record, Size, open_argument, parse_text, pos};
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
    refuses("Black h8, Black i9", "move 2 is black's");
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
    assert_eq!(sides, [Color::Black, Color::White, Color::Black]);
}

#[test]
fn playok_names_go_with_the_colours_that_were_chosen() {
    assert_eq!(games(&PLAYOK.repeat(2)), format!("{GAME} {GAME}"));
    let kept = parse_text(PLAYOK).unwrap().remove(0);
    assert_eq!(Color::BOTH.map(|side| kept.player(side)), ["ann", "bob"]);
    assert_eq!((kept.rule(), kept.size), (Some(1), Some(Size::square(15))));
    assert_eq!(kept.outcome(), Some(Outcome::BlackWins));
    assert_eq!(kept.info(Info::Event), "Cup #3");
    assert_eq!(kept.imposed(), 3);

    let swap = |moves| parse_text(&format!("[Black \"ann\"][White \"bob\"] {moves}"));
    let swapped = swap("1. h8 i9 2. g6 black 3. j8 i7 1-0").unwrap().remove(0);
    assert_eq!(Color::BOTH.map(|side| swapped.player(side)), ["bob", "ann"]);
    assert_eq!(swapped.outcome(), Some(Outcome::WhiteWins));
    let five = swap("1. h8 i9 2. g6 a1 3. -- b2 4. black c3")
        .unwrap()
        .remove(0);
    assert_eq!((five.imposed(), &*five.player(Color::Black)), (5, "ann"));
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
    let read = |text| {
        open_argument(Path::new(text), None)
            .map(|it| it.games)
            .map_err(|error| format!("{error:#}"))
    };
    assert_eq!(read("1. h8 i9 2. j10").unwrap()[0].moves().count(), 3);
    assert!(
        read("gone.sgf")
            .unwrap_err()
            .starts_with("cannot read gone.sgf")
    );
    assert!(read("h8i9j").unwrap_err().contains("neither a file nor"));
}

fn playok(moves: &str) -> String {
    format!("[Black \"ann\"]\n[White \"bob\"]\n[GameType \"61,15\"]\n\n{moves}\n\n")
}

#[test]
fn playok_results_are_by_seat_and_a_late_dash_changes_nothing() {
    use Outcome::{BlackWins, Draw, WhiteWins};
    for (moves, black, outcome) in [
        (
            "1. h8 c3 2. i8 white 3. -- c4 4. j8 m2 5. k8 -- 6. m4 l8 1-0",
            "ann",
            BlackWins,
        ),
        (
            "1. h8 c3 2. i8 white 3. -- c4 4. -- j8 5. m2 k8 6. m4 l8 1-0",
            "ann",
            BlackWins,
        ),
        (
            "1. h8 c3 2. i8 black 3. c4 j8 4. m2 k8 5. m4 l8 0-1",
            "bob",
            BlackWins,
        ),
        (
            "1. h8 c3 2. i8 black 3. c4 j8 4. m2 -- 5. k8 m4 6. l8 1-0",
            "bob",
            WhiteWins,
        ),
        (
            "1. h8 c3 2. i8 black 3. c4 j8 4. m2 k8 5. m4 l8 1/2-1/2",
            "bob",
            Draw,
        ),
        (
            "1. h8 -- 2. c3 i8 3. c4 j8 4. m2 k8 5. -- m4 6. l8 1-0",
            "ann",
            BlackWins,
        ),
    ] {
        let text = playok(moves);
        let game = parse_text(&text).unwrap().remove(0);
        assert_eq!(games(&text), "h8c3i8c4j8m2k8m4l8", "{moves}");
        assert_eq!(
            (&*game.player(Color::Black), game.outcome()),
            (black, Some(outcome)),
            "{moves}"
        );
    }
    refuses("1. h8 c3 2. i8 c4 3. j8 m2 4. k8 -- 5. l8", "may be a pass");
}

#[test]
fn one_odd_game_of_a_list_is_named_and_the_rest_open() {
    let tagged = |odd| {
        [
            playok("1. h8 i9 2. j10 1-0"),
            playok(odd),
            playok("1. a1 b2 0-1"),
        ]
        .concat()
    };
    for text in [
        tagged("1. h8 h8 2. a1\nb2 3. c3 1-0"),
        tagged("1. h8 ?x 2. a1 1-0"),
        tagged("1. h8 i9 2."),
        "1. h8 i9 2. j10\n1. h8 i9 7. c3\n4. d4\n1. a1 b2".into(),
        "h8i9j10\nh8i9j\na1b2".into(),
        "h8i9j10\noops\na1b2".into(),
        "https://a.example/?g=gm+h8i9j10\nhttps://a.example/\nhttps://a.example/#g:A1B2".into(),
    ] {
        let found = parse_text(&text).unwrap();
        let moves: Vec<_> = found
            .iter()
            .map(|game| game.points().ok().map(|it| pos::write(&it)))
            .collect();
        assert_eq!(
            moves,
            [Some("h8i9j10".into()), None, Some("a1b2".into())],
            "{text}"
        );
    }
    assert_eq!(
        parse_text(&tagged("1. h8 h8")).unwrap()[1].player(Color::White),
        "bob"
    );
    // These lines may be one game, which must not open in part.
    refuses("e8 d8 f8 a1\ng8 cx h9 m1\nh10 o1", "line 2");
}

#[test]
fn links_of_our_own_and_of_renju_sites_are_read() {
    for (link, rule) in [
        (
            "https://a.example/amoba/#analyse?rule=renju&size=15&moves=h8h9j10",
            Some(4),
        ),
        ("#play?moves=h8h9j10", None),
        (
            "Look: <https://a.example/#analyse?rule=caro-exact&moves=h8%2Ch9%2Cj10&utm=1>.",
            Some(9),
        ),
        ("My game\nhttps://notes.example/#g:H8H9J10,c:10", Some(4)),
        ("https://notes.example/#gid:7,c:2,g:H8H9J10", Some(4)),
        ("https://portal.example/board?mvs=777695", Some(4)),
        ("https://portal.example/board/?mv=777695", Some(4)),
    ] {
        assert_eq!(
            (&*games(link), parse_text(link).unwrap()[0].rule()),
            ("h8h9j10", rule),
            "{link}"
        );
    }
    let set_up =
        parse_text("http://a.example/#analyse?size=20x9&black=a1b1&white=&turn=white&moves=t9")
            .unwrap();
    let line = set_up[0].line(set_up[0].end()).unwrap();
    assert_eq!(
        (line.setup[0].len(), line.first, line.moves.len()),
        (2, Color::White, 1)
    );
    refuses(
        "https://portal.example/board?mvs=77769",
        "the link is damaged",
    );
    refuses(
        "http://a.example/#analyse?size=9&moves=j10",
        "off the 9x9 board",
    );
    refuses("http://a.example/#analyse?moves=h8h", "move 2: expected");
}

#[test]
fn boards_drawn_as_text_are_positions() {
    let drawn = "05┌┬┬┬○\n04├●┼┼┤\n03├┼＋┼┤\n02├┼┼┼┤\n01●┴┴┴┘\n\u{3000}ＡＢＣＤＥ\n";
    let plain =
        "  a b c d e\n5 . . . . O 5\n4 . X . . . 4\n3 . . + . . 3\n2 . . . . . 2\n1 X . . . . 1\n";
    let from_top = "1 x....\n2 .....\n3 .....\n4 .x...\n5 ....o\n";
    let bare = "┌─┬─┬─┬─○\n├─●─┼─┼─┤\n├─┼─┼─┼─┤\n├─┼─┼─┼─┤\n●─┴─┴─┴─┘\n";
    let stones = ["a1b4", "e5"].map(|cells| pos::parse(cells).unwrap());
    for board in [drawn, plain, from_top, bare] {
        let text = format!("Black\u{a0}to play\n1.\n{board}\n2.\n{board}Third\n{board}\n{board}");
        let found = parse_text(&text).unwrap();
        let mut lines: Vec<_> = found
            .iter()
            .map(|game| game.line(NodeId::ROOT).unwrap())
            .collect();
        let turns: Vec<_> = lines.iter().map(|line| line.first).collect();
        assert_eq!(
            turns,
            [Color::Black, Color::Black, Color::White, Color::White],
            "{board}"
        );
        lines[3].setup[0].sort();
        assert_eq!(
            (&lines[3].setup, found[3].size),
            (&stones, Some(Size::square(5)))
        );
        assert_eq!(found[2].comment(NodeId::ROOT), "Third");
    }
    refuses(
        &drawn.replace("├●", "├●┼"),
        "line 2: this row of the board has 6 cells",
    );
    let wide: String = (1..=5).rev().map(|row| format!("0{row}├┼┼┼┼┤\n")).collect();
    refuses(&format!("06┌┬①┬┬┐\n{wide}"), "a sign that is no cell");
    refuses(
        &format!("07┌┬┬┬┐\n{drawn}"),
        "a row of the board is missing",
    );
}

#[test]
fn a_link_loses_the_punctuation_around_it() {
    for link in [
        "#analyse?moves=h8",
        "#analyse?moves=",
        "?g=gm.AA-_",
        "?mv=88…",
    ] {
        assert_eq!(amoba_records::trim_link(&format!("{link}]!)")), link);
    }
}

#[test]
fn a_link_of_ours_is_told_from_a_page_and_from_other_text() {
    for (text, is_own) in [
        (" https://example.org/#analyse?rule=renju\n", true),
        ("#play?moves=h8", true),
        ("#play?length=4", true),
        ("#play?from=mail", false),
        ("#analyse", false),
        ("https://example.org/?moves=h8", false),
        ("Game 1: #analyse?moves=h8", false),
        ("(;C[#analyse?moves=h8];B[hh])", false),
    ] {
        assert_eq!(amoba_records::is_own_link(text), is_own, "{text}");
    }
}
