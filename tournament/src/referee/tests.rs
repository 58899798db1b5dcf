use std::{collections::BTreeSet, fs, path::Path};

use amoba_records::pos;

use super::{Color::*, *};

/// Whether a stone at the `*` of a row wins, under each rule in the order of `Rule::ALL`.
/// `X` is the mover's stone, `O` the opponent's, and the row starts at the edge.
fn wins(row: &str, color: Color) -> [bool; 5] {
    Rule::ALL.map(|rule| {
        let mut board = Board::new(rule, 15);
        for (x, mark) in (0..)
            .zip(row.chars())
            .filter(|(_, mark)| "XO".contains(*mark))
        {
            board.grid.set(
                (x, 3),
                Cell::Stone(if mark == 'X' { color } else { !color }),
            );
        }
        if color == White {
            board.play(Point { x: 14, y: 14 }).unwrap();
        }
        board
            .play(Point {
                x: row.find('*').unwrap() as u8,
                y: 3,
            })
            .unwrap()
            == Some(Ending::Five(color))
    })
}

#[test]
fn each_rule_has_its_own_winning_rows() {
    for (row, color, expected) in [
        (".XX*X.X", Black, [false; 5]),
        (".XX*XX.", Black, [true; 5]),
        ("OXX*XX.O", Black, [true; 5]),
        ("XX*XXO", Black, [true; 5]),
        ("OXX*XXO", Black, [true, true, true, false, false]),
        ("OXX*XXO", White, [true, true, true, false, false]),
        ("OXX*XXXO", Black, [true, false, false, true, false]),
        (".XX*XXX.", White, [true, false, true, true, false]),
    ] {
        assert_eq!(wins(row, color), expected, "{row} for {color}");
    }
}

fn ending(rule: Rule, size: u8, moves: &str) -> Option<Ending> {
    let moves = pos::parse(moves).unwrap();
    let (&last, before) = moves.split_last().unwrap();
    Board::after(rule, size, before)
        .unwrap()
        .play(last)
        .unwrap()
}

#[test]
fn fives_are_seen_in_every_direction() {
    for moves in [
        "a1h1a2h3a3h5a5h7a4",
        "k11h1l12h3m13h5n14h7o15",
        "a15h1b14h3c13h5d12h7e11",
    ] {
        assert_eq!(
            ending(Rule::Standard, 15, moves),
            Some(Ending::Five(Black)),
            "{moves}"
        );
    }
}

#[test]
fn a_full_board_is_a_draw() {
    let moves = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5";
    assert_eq!(ending(Rule::Freestyle, 5, moves), Some(Ending::FullBoard));
}

#[test]
fn each_foul_is_named_and_a_five_outranks_it() {
    for (moves, expected) in [
        ("f8a1g8c1h6e1h7g1h8", Some(Ending::Foul(Foul::DoubleThree))),
        ("e8a1g8c1i8e1k8g1h8", Some(Ending::Foul(Foul::DoubleFour))),
        ("c8a1d8c1e8e1g8g1h8i1f8", Some(Ending::Foul(Foul::Overline))),
        (
            "d8a1e8c1f8e1g8g1h6i1h7k1i7m1j6o1h8",
            Some(Ending::Five(Black)),
        ),
        // A five down the column and six along the row.
        (
            "e8a1f8c1g8e1i8g1j8i1h4k1h5m1h6o1h7a3h8",
            Some(Ending::Five(Black)),
        ),
        // The row's three could only become an open four on g8, which makes five.
        ("f8a1i8c1h9e1h10g1g4i1g5k1g6m1g7o1h8", None),
    ] {
        assert_eq!(ending(Rule::Renju, 15, moves), expected, "{moves}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn fouls_agree_with_the_gomocup_judge() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/renju-fouls.tsv");
    let table = fs::read_to_string(path).expect("the public data is in ../shared/data");
    assert_eq!(table.lines().count(), 600);
    for line in table.lines() {
        let (moves, expected) = line.split_once('\t').unwrap();
        // The stones are not in the order of a legal game, so they bypass the rules.
        let mut board = Board::new(Rule::Renju, 15);
        for (index, point) in pos::parse(moves).unwrap().into_iter().enumerate() {
            board.grid.set(spot(point), Cell::Stone(mover_of(index)));
        }
        let points = (0..15).flat_map(|x| (0..15).map(move |y| Point { x, y }));
        let fouls =
            points.filter(|&point| matches!(board.clone().play(point), Ok(Some(Ending::Foul(_)))));
        assert_eq!(
            fouls.collect::<BTreeSet<_>>(),
            pos::parse(expected).unwrap().into_iter().collect(),
            "{moves}"
        );
    }
}
