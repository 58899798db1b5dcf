//! RenLib's libraries and RenjuNet's database.

use std::io::Write;
use std::path::Path;
use std::slice::from_ref;

use amoba::{Color, Point};
use amoba_records::{
    Cause, Format, Info, Loss, Move, NodeId, Notice, Outcome, Place, Record, Size, pos, sgf,
};
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
/// A root with a comment, h8, and three replies: one with text, a marked pass, and text alone.
const NODES: &[u8] = b"\x00\x08top\x00\x78\x04\x01\xc9\x00\x01a\x08b\x00W1\x00\x00\
                       \x00\x80\xef\x50\x79\x43\x00\x01x\x00";
const AS_SGF: &str = "(;SZ[15]C[top];B[hh]LB[aa:W1][ih:x]HO[1](;W[aa]C[a\nb])(;W[]MA[oo];B[oo]))";

fn parse(name: &str, bytes: impl AsRef<[u8]>) -> anyhow::Result<Vec<Record>> {
    amoba_records::parse(bytes.as_ref(), Path::new(name))
}

fn library(nodes: &[u8]) -> Record {
    parse("a", [HEADER, nodes].concat()).unwrap().remove(0)
}

fn through_lib(text: &str) -> Record {
    let bytes = Format::Lib.write(&sgf::parse(text).unwrap()).unwrap();
    parse("a", bytes).unwrap().remove(0)
}

fn tree(text: &str) -> Record {
    sgf::parse(text).unwrap().remove(0)
}

#[test]
fn a_library_is_these_bytes_in_both_directions() {
    let record = tree(AS_SGF);
    assert_eq!(sgf::write(&library(NODES)), sgf::write(&record));
    assert_eq!(Format::Lib.losses(from_ref(&record)), []);
    assert_eq!(
        Format::Lib.write(&[record]).unwrap(),
        [HEADER, NODES].concat()
    );
}

#[test]
fn old_libraries_and_repeated_moves_are_read() {
    let old = parse("a.lib", b"\x78\x20ol\xe4\x00\x79\x40").unwrap();
    assert_eq!(old, [tree("(;B[hh]C[old];W[ih])")]);
    let twice = library(b"\x78\x88a\x00\x01\x40\x78\x08b\x00\x02\x40");
    assert_eq!(twice, tree("(;B[hh]C[a\nb](;W[aa])(;W[ba]))"));
    let russian = encoding_rs::WINDOWS_1251.encode("лучший ход белых").0;
    let record = library(&[b"\x78\x48", &*russian, b"\0\0"].concat());
    assert_eq!(record.comment(record.end()), "лучший ход белых");
}

#[test]
fn a_damaged_library_is_refused() {
    for end in 1..NODES.len() {
        let read = parse("a.lib", [HEADER, &NODES[..end]].concat());
        // RenLib itself leaves files that end between two nodes.
        assert_eq!(read.is_ok(), [6, 8, 20, 22, 24].contains(&end), "{end}");
    }
    let error = |nodes: &[u8]| format!("{:#}", parse("a", [HEADER, nodes].concat()).unwrap_err());
    assert!(error(b"\x70\x40").contains("0x70 is no cell"));
    assert!(error(b"\x78\x40\x79\x40").contains("more follows"));
}

fn open(nodes: &[u8], encoding: Option<&str>) -> amoba_records::Collection {
    let encoding = encoding.map(|name| name.parse().unwrap());
    amoba_records::open(&[HEADER, nodes].concat(), Path::new(""), encoding).unwrap()
}

#[test]
fn a_saved_position_opens_and_a_library_that_ends_early_says_so() {
    for nodes in [
        &b"\x78\x00\x68\x00\x5a\x00"[..],
        b"\x78\x80\x68\x80\x5a\xc0",
        b"\x78\x00\x68\x00\x5a\x40\r\n",
    ] {
        let saved = open(nodes, None);
        assert_eq!(pos::write(&saved.games[0].points().unwrap()), "h8h9j10");
        assert_eq!(saved.notices, []);
    }
    assert_eq!(open(&NODES[..22], None).notices, [Notice::OpenEnd]);
}

#[test]
fn a_fault_in_a_librarys_first_line_leaves_the_others() {
    let record = library(b"\x78\x00\x78\xc0\x79\x40");
    assert!(record.line(record.end()).is_err());
    assert!(record.line(record.nodes().last().unwrap()).is_ok());
}

#[test]
fn one_bad_comment_garbles_no_other_and_the_guess_is_named() {
    for (name, words) in [
        ("GBK", "黑棋在这里有两种下法，都可以取胜"),
        ("Big5", "黑棋在這裡有兩種下法，都可以取勝"),
        ("Shift_JIS", "白の最強の防ぎです。黒は注意が必要"),
        ("UTF-8", "Белые выигрывают здесь"),
    ] {
        let good = encoding_rs::Encoding::for_label(name.as_bytes())
            .unwrap()
            .encode(words)
            .0;
        for (place, bad) in [(0, &b"\xff 1"[..]), (4, &good[..good.len() - 1])] {
            let mut nodes = Vec::new();
            for index in 0..5 {
                nodes.extend([index + 1, 0x08]);
                nodes.extend(if index == place { bad } else { &good });
                nodes.resize((nodes.len() + 1).next_multiple_of(2), 0);
            }
            let found = open(&nodes, None);
            let game = &found.games[0];
            assert_eq!(
                game.nodes()
                    .filter(|&node| game.comment(node) == words)
                    .count(),
                4,
                "{name}"
            );
            let encoding = name.parse().unwrap();
            let notices = [
                Notice::GuessedEncoding { encoding },
                Notice::DamagedText { encoding },
            ];
            assert_eq!(found.notices, notices[usize::from(name == "UTF-8")..]);
        }
    }
}

#[test]
fn a_named_encoding_overrules_the_guess() {
    for (name, words) in [
        ("latin2", "ő"),
        ("windows-1252", "õ"),
        ("windows-1251", "х"),
    ] {
        let found = open(b"\x78\x48\xf5\x00", Some(name));
        assert_eq!(found.games[0].comment(found.games[0].end()), words);
        assert_eq!(found.notices, []);
        let sgf = amoba_records::open(b"(;PB[\xf5])", Path::new(""), name.parse().ok());
        assert_eq!(sgf.unwrap().games[0].player(Color::Black), words);
    }
    assert!(
        amoba_records::Encoding::USUAL.iter().all(|name| name
            .parse::<amoba_records::Encoding>()
            .unwrap()
            .to_string()
            == *name)
    );
}

#[test]
fn an_error_is_a_value() {
    let error = amoba_records::open(b"\n(;B[hh];W[hh])", Path::new(""), None).unwrap_err();
    assert_eq!(error.place, Some(Place::GameOnLine(2)));
    assert!(matches!(
        error.cause,
        Cause::OnStone {
            number: 2,
            earlier: 1,
            ..
        }
    ));
    assert_eq!(
        serde_json::to_string(&error).unwrap(),
        r#"{"place":{"kind":"gameOnLine","at":2},"cause":{"kind":"onStone","number":2,"point":"h8","earlier":1}}"#
    );
}

#[test]
fn games_merge_and_set_up_stones_become_moves() {
    assert_eq!(
        through_lib("(;C[one];B[hh];W[aa])(;B[hh];C[so];W[bb])"),
        tree("(;B[hh]C[so](;W[aa]C[one])(;W[bb]))")
    );
    assert_eq!(
        through_lib("(;AB[aa][bb]AW[cc]PL[B])"),
        tree("(;B[aa];W[cc];B[bb];W[])")
    );
    for text in ["(;SZ[20];B[aa])", "(;B[hh];AE[hh])"] {
        assert!(Format::Lib.write(&[tree(text)]).is_err());
    }
    let losses = Format::Lib.losses(&[tree("(;PB[A]TR[aa])"), tree("(;)")]);
    assert_eq!(losses, [Loss::Games, Loss::Shapes, Loss::Players]);
}

const RIF: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<database><games>
<game id="7" tournament="1" round="2" rule="5" black="1" white="2" bresult="0.5" alt="g7,g9" swap="R">
<move>h8 h9 h7</move><info>Short &amp; dull</info></game>
<game id="8" black="2" white="9" bresult="0"><move>h8 h8</move></game>
<game id="9" rule="6" bresult="1"><move/></game>
</games>
<rules><rule id="5" name="Soosõrv-8"><info>x</info></rule><rule id="6" name="Gomoku swap2"/></rules>
<players><player id="1" name="Sötét" surname="Próba"/><player id="2" surname="A & B"/></players>
<tournaments><tournament id="1" name="Cup" start="2026-05-01"/></tournaments>
</database>"#;

#[test]
fn a_database_joins_its_tables_and_survives_a_damaged_game() {
    let games = parse("download", RIF).unwrap();
    let [first, damaged, empty] = &games[..] else {
        panic!("{games:?}");
    };
    assert_eq!(pos::write(&first.points().unwrap()), "h8h9h7");
    assert_eq!(
        Color::BOTH.map(|side| first.player(side)),
        ["Sötét Próba", "A & B"]
    );
    let facts = [Info::Event, Info::Date, Info::Round, Info::Rule].map(|info| first.info(info));
    assert_eq!(facts, ["Cup", "2026-05-01", "2", "Soosõrv-8"]);
    assert_eq!(first.outcome(), Some(Outcome::Draw));
    assert_eq!(pos::write(&first.offers()), "g7g9");
    assert_eq!(first.comment(NodeId::ROOT), "Short & dull");
    assert!(first.has_player("PROBA, sotet") && !first.has_player("proba &"));
    assert_eq!([first.rule(), empty.rule()], [Some(4), Some(1)]);
    let error = damaged.line(NodeId::ROOT).unwrap_err().to_string();
    assert_eq!(error, "move 2 (h8) is on the stone of move 1");
}

#[test]
fn a_database_may_be_gzipped_but_not_cut_short() {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(RIF.as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    assert_eq!(parse("a.rif", &packed).unwrap(), parse("a", RIF).unwrap());
    assert!(parse("a.rif", &packed[..packed.len() / 2]).is_err());
    for end in (0..RIF.len()).step_by(7) {
        assert!(parse("a.rif", &RIF.as_bytes()[..end]).is_err(), "{end}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_library_reads_back(
        sprouts in prop::collection::vec((any::<Index>(), 0..16_u8, 0..15_u8, "([aé天](\n?[bő]){0,3})?"), 0..30),
    ) {
        let mut record = Record::new(Size::square(15));
        let mut nodes = vec![NodeId::ROOT];
        for (parent, x, y, comment) in sprouts {
            let parent = *parent.get(&nodes);
            let side = record.line(parent).unwrap().to_move();
            let node = record.play(parent, Move { side, point: (x < 15).then_some(Point { x, y }) });
            record.set_comment(node, &comment);
            match record.line(node) {
                Ok(_) => nodes.push(node),
                Err(_) => record.remove(node),
            }
        }
        let bytes = Format::Lib.write(from_ref(&record)).unwrap();
        prop_assert_eq!(parse("a", bytes).unwrap(), [record]);
    }

    #[test]
    fn a_collection_with_any_slip_is_refused_or_names_each_game_that_cannot_be_played(
        text in prop::sample::select(&[
            "(;GM[4]C[é];B[hh](;W[ii])(;W[jj]))\n(;SZ[9];B[aa])(;B[bb]C[天])",
            "[Black \"é\"][GameType \"61,15\"]\n1. h8 c3 2. i8 black 3. c4 -- 1-0\n1. a1 b2",
            "é\n5┌┬┬┬○\n4├●┼┼┤\n3├┼┼┼┤\n2├┼┼┼┤\n1●┴┴┴┘\n\nx....\n.....\n.....\n.....\n....o",
            "http://a/#analyse?size=9&black=a1&turn=white&moves=b2\nhttp://a/?mvs=7776\n#g:H8,c:1",
        ][..]),
        slips in prop::collection::vec((any::<Index>(), r"[()\[\];\\\n09a●é#-]?"), 1..4),
    ) {
        let mut pieces: Vec<_> = text.chars().map(String::from).collect();
        for (at, slip) in slips {
            *at.get_mut(&mut pieces) = slip;
        }
        for game in parse("a", pieces.concat()).unwrap_or_default() {
            prop_assert_eq!(game.line(game.end()).is_err(), game.damage().is_some());
        }
    }

    #[test]
    fn a_changed_byte_is_refused_or_gives_a_record_that_can_be_written(is_lib: bool, at: Index, byte: u8) {
        let mut bytes = if is_lib { [HEADER, NODES].concat() } else { RIF.into() };
        *at.get_mut(&mut bytes) = byte;
        for record in parse("a", bytes).unwrap_or_default() {
            prop_assert_eq!(tree(&sgf::write(&record)), record);
        }
    }
}
