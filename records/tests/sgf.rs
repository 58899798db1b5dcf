//! The tree, and SGF in both directions.

use std::slice::from_ref;
use std::time::Duration;

use amoba::{Color, Point};
use amoba_records::{
    Format, Info, Loss, Mark, Move, NodeId, Notice, Origin, Outcome, Record, Size, pos, sgf,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

const ROOT: NodeId = NodeId::ROOT;

fn read(text: &str) -> Record {
    sgf::parse(text).unwrap().remove(0)
}

fn cells(text: &str) -> Vec<Point> {
    pos::parse(text).unwrap()
}

fn main_line(record: &Record) -> String {
    pos::write(&record.points().unwrap())
}

#[test]
fn variations_comments_and_unknown_properties_are_written_back() {
    let text = "(;FF[4]CA[UTF-8]SZ[15]GM[1]AP[Other:2]RU[Soosõrv-8]RE[B+Resign]XY[ab][\\]]\n\
                ;B[hh]C[a \\\\ b]LB[aa:x:y]TR[aa:bc];W[hi]\n\
                (;B[ji]BM[1];C[only words];W[])\n\
                (;AE[hh]PL[B]\n(;B[hh])\n(;B[aa])))\n";
    let mut record = read(text);
    record.set_rule(4);
    record.set_outcome(Some(Outcome::BlackWins));
    assert_eq!(sgf::write(&record), text);
}

#[test]
fn every_game_of_a_collection_is_read() {
    let text = "Round (two)\n(;B[hh](;W[ii](;B[aa])(;B[bb]))(;W[jj]C[)]))(;B[cc]W[dd]B[])";
    let games: Vec<_> = sgf::parse(text).unwrap().iter().map(main_line).collect();
    assert_eq!(games, ["h8i7a15", "c13d12"]);
}

#[test]
fn rows_count_from_the_top_except_in_the_files_of_managers() {
    for (header, cell) in [
        ("GM[4]SZ[15]", "b15"),
        ("", "b15"),
        ("SZ[15:9]", "b9"),
        ("FF[4]GM[4]CA[UTF-8]SZ[15]AP[RenLib]", "b15"),
        ("FF[4]GM[4]CA[UTF-8]SZ[15]", "b1"),
        ("FF[4]GM[4]GN[1]RU[4]SZ[15]", "b1"),
        ("FF[4]GM[4]GN[1]RU[Renju]SZ[15]", "b15"),
    ] {
        let record = read(&format!("(;{header}5A[ba];B[ba]CR[ba])"));
        for record in [&read(&sgf::write(&record)), &record] {
            assert_eq!(main_line(record), cell, "{header}");
            assert_eq!(record.offers(), cells(cell));
            assert_eq!(record.marks(record.end()), [(cells(cell)[0], Mark::Circle)]);
        }
    }
    assert_eq!(read("(;B[ar])").size_or_guess(), Size::square(20));
}

#[test]
fn a_composed_position_has_any_counts_and_either_side_to_move() {
    let line = |text| read(text).line(ROOT).unwrap();
    let black = line("(;GM[4]SZ[15]AB[eh][fh][gh][hi][hj]AW[dh]PL[B])");
    assert_eq!(black.setup, [cells("e8f8g8h7h6"), cells("d8")]);
    assert_eq!(black.to_move(), Color::Black);
    assert_eq!(line("(;AW[eh:gh]AB[dh]PL[W])").first, Color::White);
    assert_eq!(line("(;AW[eh:gh];W[hh])").first, Color::White);
    assert_eq!(line("(;AB[hh])").first, Color::White);
    assert_eq!(main_line(&read("(;AB[ao][an]AW[cm];W[dl])")), "a1c3a2d4");

    let changed = read("(;B[hh];W[ii];AE[hh]AW[aa];B[hh])");
    let line = changed.line(changed.end()).unwrap();
    assert_eq!(line.setup, [vec![], cells("i7a15")]);
    assert_eq!(line.moves, [(changed.end(), Some(cells("h8")[0]))]);
}

#[test]
fn passes_offers_rules_and_results_are_understood() {
    let second = |text| read(text).moves().nth(1).unwrap().1.point;
    assert_eq!(second("(;B[hh];W[];B[ii])"), None);
    assert_eq!(second("(;B[hh];W[tt];B[ii])"), None);
    assert_eq!(second("(;SZ[19];B[hh];W[tt])"), None);
    assert_eq!(second("(;SZ[20];B[hh];W[tt])"), Some(cells("t1")[0]));
    assert_eq!(read("(;5A[gg][hh])").offers(), cells("g9h8"));
    assert_eq!(read("(;B[aa]5A[g9,h8])").offers(), cells("g9h8"));
    for rule in ["Soosõrv-8", "Soosorv-8", "SOOSYRV", "Taraguchi-10", "RIF"] {
        assert_eq!(read(&format!("(;RU[{rule}])")).rule(), Some(4));
    }
    assert_eq!(read("(;RE[B+Draw])").outcome(), Some(Outcome::Draw));
    assert_eq!(read("(;RE[W+])").outcome(), Some(Outcome::WhiteWins));
}

#[test]
fn a_damaged_variation_is_kept_and_fails_only_when_it_is_followed() {
    let record = read("(;B[hh](;W[ii])(;W[hh]))");
    let error = record.line(record.nodes().last().unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "move 2 (h8) is on the stone of move 1");
}

#[test]
fn one_odd_game_of_a_collection_is_named_and_written_back_whole() {
    for (odd, cause) in [
        (
            "(;GM[4];B[hh];W[hh]C[mine])",
            "the game that starts on line 2: move 2 (h8) is on",
        ),
        (
            "(;B[hh];W[h8]C[mine :)](;B[aa])(;B[bb]))",
            "line 2: expected two letters",
        ),
        ("(;SZ[99]C[mine])", "line 2: the board's sides"),
        ("(;GM[4];B[hh]C[mine]", "closing bracket"),
        (
            "(;GM[4];B[hh]);W[ii]C[mine])",
            "line 2: a property stands outside",
        ),
        ("(;GM[4];B[hh] ?! C[mine])", "line 2: expected a property"),
    ] {
        let text = format!("(;GM[4];B[aa])\n{odd}\n(;GM[4];B[bb])\n{odd}");
        let found = amoba_records::open(text.as_bytes(), "".as_ref(), None).unwrap();
        let odd_games: Vec<_> = found.odd_games().map(|it| it.to_string()).collect();
        assert!(
            odd_games.len() == 2
                && odd_games[0].starts_with("Game 2 ")
                && odd_games[0].contains(cause),
            "{odd_games:?}"
        );
        let written = String::from_utf8(Format::Sgf.write(&found.games).unwrap()).unwrap();
        assert_eq!(written.matches("C[mine").count(), 2, "{written}");
        for games in [found.games, sgf::parse(&written).unwrap()] {
            assert_eq!(
                (games.len(), &*main_line(&games[0]), &*main_line(&games[2])),
                (4, "a15", "b14")
            );
        }
    }
}

#[test]
fn a_rule_is_seen_wherever_it_is_stated_and_a_guess_is_told() {
    for (header, rule) in [
        ("GM[1]RU[basicruleRENJUvcnruleNOVCfirstpasswin0]", Some(4)),
        ("RU[basicruleSTANDARDvcnruleNOVC]", Some(1)),
        ("RU[vcnruleNOVCbasicruleFREESTYLE]", Some(0)),
        ("RU[International Renju]", Some(4)),
        ("RU[Standard (gomoku)]", Some(1)),
        ("RU[五子棋 有禁手]", Some(4)),
        ("GN[ann-bob(B) : RIF rule]", Some(4)),
        ("5A[ij]", Some(4)),
        ("RU[0]5A[ij]", Some(0)),
        ("GN[Carol against Sharif]EV[Renju and gomoku cup]", None),
        ("GM[1]SZ[15]", None),
    ] {
        let record = read(&format!("(;{header};B[hh])"));
        assert_eq!(record.rule(), rule, "{header}");
        let notice = rule.is_none().then_some(Notice::NoRule);
        assert!(record.notices().eq(notice), "{header}");
    }
}

#[test]
fn a_game_of_go_opens_with_a_notice() {
    for header in [
        "GM[1]SZ[19]",
        "GM[1]SZ[9]",
        "GM[1]",
        "SZ[19]KM[6.5]",
        "RU[Japanese]",
        "GM[2]SZ[8]",
    ] {
        let record = read(&format!("(;{header};B[dd];W[cc])"));
        assert_eq!(record.notices().next(), Some(Notice::OtherGame), "{header}");
    }
    let recapture = sgf::parse("(;GM[1]SZ[19];B[dd];W[dd])").unwrap_err();
    assert!(recapture.to_string().contains("a record of go"));
}

#[test]
fn a_comment_that_starts_like_a_time_is_kept_whole() {
    let words = "500ms was all I had here";
    let foreign = read(&format!("(;B[hh]C[{words}];W[ii])"));
    assert_eq!(foreign.comment(foreign.first_child(ROOT).unwrap()), words);
    for (start, time) in [
        ("(;B[hh];W[ii])", None),
        ("(;B[hh]C[5ms];W[ii]C[7ms])", Some(Duration::from_millis(7))),
    ] {
        for words in [words, "500ms"] {
            let mut typed = read(start);
            let nodes: Vec<_> = typed.moves().map(|(node, _)| node).collect();
            nodes
                .iter()
                .for_each(|&node| typed.set_comment(node, words));
            let library = Format::Lib.write(from_ref(&typed)).unwrap();
            let library = amoba_records::parse(&library, "".as_ref())
                .unwrap()
                .remove(0);
            let saved = [&typed, &library].map(|record| read(&sgf::write(record)));
            for (record, time) in [
                (&typed, time),
                (&saved[0], time),
                (&library, None),
                (&saved[1], None),
            ] {
                assert!(
                    record
                        .moves()
                        .all(|(node, _)| record.comment(node) == words),
                    "{start} {record:?}"
                );
                assert_eq!(record.time(record.end()), time);
            }
        }
    }
}

#[test]
fn c_gomoku_cli_keeps_its_details() {
    let record = read(
        "(;FF[4]GM[4]GN[1]RU[4]SZ[15]PB[A]PW[B]RE[W+1]TE[White win by five connection]\n\
         ;B[hh]C[opening move]\n;W[ih]C[120ms])\n\n",
    );
    assert_eq!(record.info(Info::Reason), "White win by five connection");
    assert_eq!(record.time(record.end()), Some(Duration::from_millis(120)));
    assert_eq!(record.imposed(), 1);
}

#[test]
fn imposed_stones_are_told_by_times_or_rule_and_survive_conversion() {
    let imposed = |text: &str| {
        let record = amoba_records::parse_text(text).unwrap().remove(0);
        assert_eq!(read(&sgf::write(&record)).imposed(), record.imposed());
        record.imposed()
    };
    let psq = |times: [u32; 4]| {
        let moves = (1..).zip(times).map(|(x, ms)| format!("{x},1,{ms}\n"));
        imposed(&format!("Piskvorky 15x15\n{}", moves.collect::<String>()))
    };
    assert_eq!(psq([0, 0, 9, 0]), 2);
    assert_eq!(psq([3, 0, 1, 27_000]), 3);
    assert_eq!(psq([0, 0, 0, 0]), 0);
    assert_eq!(psq([450, 0, 60, 4000]), 0);
    assert_eq!(imposed("(;B[aa];W[bb];B[cc]C[0ms];W[dd]C[5ms ev 3])"), 2);
    assert_eq!(imposed("(;B[aa];W[bb]C[fine])"), 0);
    assert_eq!(imposed("(;5A[gg];B[aa];W[bb];B[cc];W[dd];B[ee];W[ff])"), 5);
    assert_eq!(imposed("(;RU[RIF];B[aa];W[bb];B[cc];W[dd];B[ee];W[ff])"), 5);
}

#[test]
fn variations_are_added_promoted_and_removed() {
    let mut record = Record::from_points(cells("h8i9j10"));
    let first = record.first_child(ROOT).unwrap();
    let white = |cell| Move {
        side: Color::White,
        point: Some(cells(cell)[0]),
    };
    let [old, a1, b2] = ["i9", "a1", "b2"].map(|cell| record.play(first, white(cell)));
    assert_eq!(main_line(&record), "h8i9j10");
    record.promote(b2);
    assert_eq!(record.children(first).collect::<Vec<_>>(), [b2, old, a1]);
    record.remove(old);
    record.remove(b2);
    assert_eq!(record.path(a1), [ROOT, first, a1]);
    assert_eq!(record, Record::from_points(cells("h8a1")));
}

#[test]
fn each_format_tells_what_it_cannot_hold() {
    let record = read("(;SZ[20]RU[1]PB[A]DT[2026];B[hh]C[good](;W[ii])(;W[jj]))");
    let lost = |format: Format| Loss::list(&format.losses(from_ref(&record)));
    assert_eq!(lost(Format::Sgf), "");
    assert_eq!(
        lost(Format::Psq),
        "variations, comments, the rule or details such as event and date"
    );
    assert!(lost(Format::Pos).contains("the board's size, the rule, the players' names"));
    assert_eq!(Format::Pos.losses(&[read("(;SZ[15];B[hh])")]), []);

    let passed = [read("(;B[hh];W[];B[ii])")];
    assert_eq!(Format::Psq.losses(&passed), [Loss::Passes]);
    assert!(Format::Psq.write(&passed).is_err());
}

#[test]
fn depth_and_repetition_are_no_danger() {
    let count = 30_000;
    let nested = read(&("(;C[x]".repeat(count) + &"(;))".repeat(count)));
    assert_eq!(nested.nodes().count(), 2 * count);
    assert!(read(&sgf::write(&nested)) == nested);
    let comments = read(&format!("(;B[hh]{})", "C[abc]".repeat(count)));
    assert_eq!(comments.comment(comments.end()).lines().count(), count);
    let areas = read(&format!("(;{})", "AB[aa:zz]".repeat(count / 10)));
    assert_eq!(areas.line(ROOT).unwrap().setup[0].len(), 26 * 26);
}

/// A node of a made-up tree: where it hangs, its kind, its cell and its text.
type Sprout = (Index, u8, (u8, u8), String);

fn sprouts() -> impl Strategy<Value = Vec<Sprout>> {
    let text = r"[a-c\]\[\\();:é天]([a-c \n\]\\]{0,4}[a\]\\])?";
    prop::collection::vec((any::<Index>(), 0..6_u8, (0..13_u8, 0..9_u8), text), 0..25)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tree_reads_back(sprouts in sprouts(), from_bottom: bool) {
        let mut record = Record::new(Size { width: 13, height: 9 });
        if from_bottom {
            record.origin = Origin::BottomLeft;
        }
        let (mut nodes, mut comments) = (vec![ROOT], Vec::new());
        for (parent, kind, (x, y), text) in sprouts {
            let (parent, point) = (*parent.get(&nodes), Point { x, y });
            let side = record.line(parent).unwrap().to_move();
            let node = match kind {
                0 | 1 => record.add_node(parent),
                _ => record.play(parent, Move { side, point: (kind != 2).then_some(point) }),
            };
            if kind == 0 {
                record.set_setup(node, [&[], &[point]], Color::BOTH[usize::from(x % 2)]);
            }
            if record.line(node).is_err() {
                record.remove(node);
            } else if !nodes.contains(&node) {
                let marks = [(point, Mark::Square), (point, Mark::Label(text.clone()))];
                let cell = String::from_iter([x, y].map(|it| char::from(b'a' + it)));
                record.set_property(node, "SQ", [&cell]);
                record.set_property(node, "LB", [format!("{cell}:{text}")]);
                record.set_property(node, "XYZ", [&*text, "ab"]);
                record.set_comment(node, &text);
                prop_assert_eq!(record.marks(node), marks);
                nodes.push(node);
                comments.push(text);
            }
        }
        let back = read(&sgf::write(&record));
        prop_assert_eq!(&back, &record);
        let mut found: Vec<_> = back.nodes().skip(1).map(|node| back.comment(node)).collect();
        found.sort();
        comments.sort();
        prop_assert_eq!(found, comments);
    }
}
