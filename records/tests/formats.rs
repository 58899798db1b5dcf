//! Each format read from a small sample, damaged, and written and read back.

use std::fs;
use std::path::Path;
use std::slice::from_ref;
use std::time::Duration;

use amoba::{Color, Point};
use amoba_records::{
    Format, Info, Origin, Outcome, Record, Size, openings, pos, psq, sgf, write_atomically,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn parse(name: &str, bytes: impl AsRef<[u8]>) -> anyhow::Result<Vec<Record>> {
    amoba_records::parse(bytes.as_ref(), Path::new(name))
}

fn moves(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let games = parse(name, bytes).unwrap();
    games
        .iter()
        .map(|game| pos::write(&game.points().unwrap()))
        .collect::<Vec<_>>()
        .join(" ")
}

const SAMPLES: [(&str, &str); 6] = [
    ("a.txt", "h8i10a1\n"),
    ("a.pos", "H8 I10, A1\n"),
    (
        "a.psq",
        "Piskvorky 15x15, 11:11, 0\n8,8,5\n9,10,0\n1,1\none\ntwo\n-1\n",
    ),
    ("a.rec", "one\ntwo\n7,7,5\n8,9,0\n0,0,0\n-1\n"),
    ("a.sav", "15\n15\n3\n7 7\n5 8\n14 0\n"),
    ("a.sgf", "(;SZ[15]\n;B[hh];W[if]\n;B[ao])\n"),
];

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for (name, text) in SAMPLES {
        assert!(amoba_records::is_game_file(name.as_ref()), "{name}");
        let utf16 = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let texts = [
            text.into(),
            text.trim().into(),
            text.to_uppercase(),
            text.to_lowercase(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n"),
            format!("\u{feff}\n{text}\x1a"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                moves(&name.to_uppercase(), &bytes),
                "h8i10a1",
                "{name}: {bytes:?}"
            );
        }
    }
    assert_eq!(moves("a.pos", [3, 112, 125, 14]), "h8i10a1");
}

#[test]
fn renlib_writes_a_pass_in_a_binary_pos() {
    let game = parse("a.pos", [3, 112, 0xf0, 14]).unwrap().remove(0);
    let cells: Vec<_> = game
        .moves()
        .map(|(_, step)| step.point.map(|it| it.to_string()))
        .collect();
    assert_eq!(cells, [Some("h8".into()), None, Some("a1".into())]);
}

#[test]
fn content_counts_for_more_than_the_name() {
    for (_, text) in SAMPLES.iter().filter(|(name, _)| *name != "a.sav") {
        assert_eq!(moves("download", text), "h8i10a1");
    }
    // Forty moves make a count byte that reads as "(".
    let binary: Vec<u8> = [40].into_iter().chain(65..105).collect();
    assert_eq!(parse("a.pos", binary).unwrap()[0].moves().count(), 40);
}

#[test]
fn damage_is_reported_with_its_line_or_move() {
    let cases: [(&str, &[u8], &str); 17] = [
        ("a.txt", b"", "holds no game"),
        (
            "a.txt",
            b"h8\nh8i9j",
            "line 2: move 3: expected a letter and a number",
        ),
        ("a.txt", b"h8i9h8", "move 3 (h8) is on the stone of move 1"),
        ("a.txt", b"h8i0", "move 2 is off the board"),
        ("a.psq", b"8,8,0", "line 1: expected a header"),
        (
            "a.psq",
            b"Piskvorky 99x15, 0:0, 0",
            "line 1: the board's sides",
        ),
        (
            "a.psq",
            b"Piskvorky 15x15\n8,8,0\n16,1,0",
            "line 3: move 2 (p1) is off the 15x15",
        ),
        (
            "a.psq",
            b"Piskvorky 15x15\n8,8,0\n9,",
            "line 3: expected a move",
        ),
        (
            "a.psq",
            b"Piskvorky 15x15\n8,8,0\n?,9,0\n7,7,0",
            "line 3: expected a move",
        ),
        ("a.rec", b"one\ntwo\n1,1,0\noops", "line 4: expected a move"),
        (
            "a.sav",
            b"15\n15\n2\n7 7\n",
            "line 3: 2 moves are announced",
        ),
        ("a.pos", &[3, 112, 200], "ends after move 2"),
        ("a.pos", &[2, 112, 250], "move 2 (q5) is off the 15x15"),
        ("a.sgf", b"(;B[hh]\n;W[ii]", "line 2: the file ends"),
        (
            "a.sgf",
            b"(;B[hh]\n\n;B[ii])",
            "line 1: move 2 is black's, but it is white's turn",
        ),
        ("a.sgf", b"(;AB[hh]AW[gg:ii])", "h8 is set up as both"),
        (
            "a.sgf",
            b"(;B[hh])\n;W[ii])",
            "line 2: a property stands outside",
        ),
    ];
    for (name, bytes, expected) in cases {
        let message = format!("{:#}", parse(name, bytes).unwrap_err());
        assert!(
            message.contains(expected),
            "{message:?} should say {expected:?}"
        );
    }
}

#[test]
fn text_survives_legacy_character_sets() {
    for (charset, declared, text) in [
        ("windows-1252", "", "José"),
        ("windows-1252", "", "Größe"),
        ("windows-1251", "", "Белые выигрывают"),
        ("windows-1250", "windows-1250", "Könnyű győzelem"),
        ("gbk", "", "黑棋必胜，白棋无法防守"),
        ("gbk", "gb2312", "天"),
        // The last byte is that of "]".
        ("gbk", "UTF-8", "黑棋必胜，白棋无法防守乚"),
        ("shift_jis", "", "黒の勝ちです"),
        ("utf-8", "gb2312", "天元"),
    ] {
        let file = format!("(;CA[{declared}]PB[{text}];B[hh])");
        let encoding = encoding_rs::Encoding::for_label(charset.as_bytes()).unwrap();
        let game = parse("a.sgf", encoding.encode(&file).0).unwrap().remove(0);
        assert_eq!(game.player(Color::Black), text);
    }
}

#[test]
fn psq_names_are_marked_as_people_and_read_back() {
    for names in [["", ""], ["1", "9,9,0"], ["homo-x", ""]] {
        let mut game = Record::from_points(pos::parse("h8").unwrap());
        game.set_player(Color::Black, names[0]);
        game.set_player(Color::White, names[1]);
        let text = psq::write(&game).unwrap();
        assert_eq!(text.matches("\nhomo-").count(), 2);
        let back = psq::parse(&text).unwrap();
        assert_eq!(Color::BOTH.map(|side| back.player(side)), names);
    }
}

#[test]
fn psq_names_follow_who_began_and_the_league_gives_the_rule() {
    let game = psq::parse("Piskvorky 15x12, 1:1, 1\n8,8,0\none\ntwo\n-1\n2,Renju\n").unwrap();
    assert_eq!(
        (Color::BOTH.map(|side| game.player(side)), game.rule()),
        (["two", "one"].map(String::from), Some(4))
    );
    assert_eq!(
        game.size,
        Some(Size {
            width: 15,
            height: 12
        })
    );
}

#[test]
fn a_damaged_last_move_of_a_psq_is_no_name() {
    let read = |line| psq::parse(&format!("Piskvorky 15x15\n8,8,0\n{line}\ntwo\n-1\n"));
    for line in ["?,9,0", "x,9,0", "9?9,0"] {
        let message = format!("{:#}", read(line).unwrap_err());
        assert!(message.contains("line 3: expected a move"), "{message}");
    }
    for name in ["Lee, Ann", "Bot, 2", "_9,9,0"] {
        assert_eq!(read(name).unwrap().player(Color::Black), name);
    }
}

#[test]
fn caro_means_exactly_five_only_as_a_gomocup_league() {
    let rule = |text| parse("a", text).unwrap()[0].rule();
    assert_eq!(rule("(;RU[Caro];B[hh])"), Some(8));
    assert_eq!(rule("(;RU[caro-exact];B[hh])"), Some(9));
    assert_eq!(rule("Piskvorky 15x15\n8,8,0\n-1\n2,Caro\n"), Some(9));
}

#[test]
fn written_files_are_these_bytes() {
    let mut game = Record::from_points(pos::parse("h8i10").unwrap());
    game.origin = Origin::BottomLeft;
    game.set_rule(1);
    game.set_player(Color::Black, "a]\\");
    game.set_player(Color::White, "3,4\n5");
    game.set_outcome(Some(Outcome::Draw));
    game.set_time(game.end(), Some(Duration::from_millis(25)));
    game.set_comment(game.end(), "+M3");
    let write = |format: Format| String::from_utf8(format.write(from_ref(&game)).unwrap()).unwrap();
    assert_eq!(write(Format::Pos), "h8i10\n");
    assert_eq!(
        write(Format::Psq),
        "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,10,25\r\nhomo-a]\\\r\nhomo-3,4 5\r\n-1\r\n"
    );
    assert_eq!(
        write(Format::Sgf),
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[1]PB[a\\]\\\\]PW[3,4\n5]RE[0]\n;B[hh];W[ij]C[25ms +M3])\n"
    );
}

#[test]
fn openings_are_offsets_or_pos_strings() {
    let read = |text, side| openings::parse(text, Size::square(side));
    let found = read("# ours\n0,0, 1, -1\n\nh8i7 # the same\n", 15).unwrap();
    assert_eq!(
        found,
        [pos::parse("h8i7").unwrap(), pos::parse("h8i7").unwrap()]
    );
    assert_eq!(read("\"0\",\"0\",1,−1\n,,,\nh8i7", 15).unwrap(), found);
    assert_eq!(pos::write(&read("-10,9", 20).unwrap()[0]), "a20");
    let error = |text| format!("{:#}", read(text, 15).unwrap_err());
    assert_eq!(
        error("0,0\n0,0, 8,0"),
        "line 2: move 2 (p8) is off the 15x15 board"
    );
    assert_eq!(error("0,0, 1"), "line 1: move 2 needs an x and a y");
}

#[test]
fn saving_replaces_a_file_whole_or_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.psq");
    let game = Record::from_points(pos::parse("h8i9").unwrap());
    fs::write(&path, "old").unwrap();
    write_atomically(&path, Format::Psq.write(from_ref(&game)).unwrap()).unwrap();
    assert_eq!(
        openings::read(&path, Size::square(15), drop).unwrap(),
        [game.points().unwrap()]
    );
    assert!(openings::read(&path, Size::square(20), drop).is_err());

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write_atomically(&path, "new").is_err());
    assert!(Format::of(Path::new("game.doc")).is_err());
    assert_eq!(
        amoba_records::read(&path).unwrap()[0].points().unwrap(),
        game.points().unwrap()
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_game_reads_back(
        cells in prop::collection::btree_set((0..22_u8, 0..20_u8), 1..40),
        name in r"[a-c1-3\]\[\\();,é天-]{1,8}",
    ) {
        let mut game = Record::from_points(cells.into_iter().map(|(x, y)| Point { x, y }));
        game.size = Some(Size { width: 22, height: 20 });
        game.set_player(Color::Black, &name);
        game.set_info(Info::Reason, &name);
        game.set_time(game.end(), Some(Duration::from_millis(7)));
        game.set_comment(game.end(), &name);
        prop_assert_eq!(&parse("a.sgf", sgf::write(&game)).unwrap()[0], &game);
        for (name, format) in [("a.psq", Format::Psq), ("a.pos", Format::Pos)] {
            prop_assert_eq!(parse(name, format.write(from_ref(&game)).unwrap()).unwrap()[0].points().unwrap(), game.points().unwrap());
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_sound_game(sample in 0..SAMPLES.len(), at: usize, byte: u8, cut: bool) {
        let (name, text) = SAMPLES[sample];
        let mut bytes = text.as_bytes().to_vec();
        let at = at % bytes.len();
        if cut { bytes.truncate(at) } else { bytes[at] = byte }
        for game in parse(name, bytes).unwrap_or_default() {
            prop_assert!(game.line(game.end()).is_ok());
        }
    }
}

#[test]
fn the_extensions_that_messages_name_are_those_that_can_be_written() {
    let names = SAMPLES
        .iter()
        .map(|sample| sample.0)
        .chain(["a.lib", "a.rif"]);
    for name in names {
        assert_eq!(
            Format::of(name.as_ref()).is_ok(),
            Format::EXTENSIONS.contains(&name[1..]),
            "{name}"
        );
    }
}
