use proptest::prelude::*;

use super::reference::{PlainBoard, Tally, position, positions, samples, seeded};
use super::threats::QuickWin;
use super::*;

fn names(points: Vec<Point>) -> Vec<String> {
    let mut names: Vec<String> = points.iter().map(Point::to_string).collect();
    names.sort();
    names
}

/// Everything that a board says about its cells.
fn snapshot(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let describe = |cell| {
        (
            cell,
            board.keys(cell),
            Color::BOTH.map(|color| board.pattern(cell, color)),
        )
    };
    let cells: Vec<_> = board.empty_cells().iter().map(describe).collect();
    (
        cells,
        (board.hash(), Color::BOTH.map(|color| board.hash_of(color))),
        board.to_move(),
        Color::BOTH.map(|color| *board.urgent_cells(color)),
    )
}

/// Marks white's parries on the top row with `*`. Black is `X`, white `O`.
fn parries(rule: Rule, row: &str) -> String {
    let mut position = Position::new(rule, Size::default());
    for (x, mark) in (0..).zip(row.chars()).filter(|&(_, mark)| mark != '.') {
        position
            .place(
                Point::new(x, 0),
                if mark == 'X' {
                    Color::Black
                } else {
                    Color::White
                },
            )
            .unwrap();
    }
    position.set_to_move(Color::White);
    let board = Board::new(&position);
    let cells = if board.faces_four() {
        board.parries().collect()
    } else {
        board.defences().unwrap()
    };
    (0..)
        .zip(row.chars())
        .map(|(x, mark)| {
            if cells.contains(Cell::at(Point::new(x, 0))) {
                '*'
            } else {
                mark
            }
        })
        .collect()
}

#[test]
fn a_caro_four_can_be_parried_beyond_its_winning_cell() {
    assert_eq!(parries(Rule::Freestyle, "OXXXX..."), "OXXXX*..");
    assert_eq!(parries(Rule::Caro, "OXXXX..."), "OXXXX**.");
    assert_eq!(parries(Rule::CaroExact, "O.XXXX.."), "O.XXXX*.");
    assert_eq!(parries(Rule::Freestyle, "O.XXXX.."), "O.XXXX..");
}

#[test]
fn threes_have_their_known_defences() {
    assert_eq!(parries(Rule::Freestyle, "...XXX..."), "..*XXX*..");
    assert_eq!(parries(Rule::Freestyle, "O.XXX...."), "O*XXX**..");
    assert_eq!(parries(Rule::Standard, "..X.XX..."), ".*X*XX*..");
}

#[test]
fn renju_fouls_follow_the_managers() {
    let fouls = |moves| names(position(Rule::Renju, moves).fouls());
    assert_eq!(fouls("f8a1g8c1h6e1h7g1"), ["h8"]);
    assert_eq!(fouls("e8a1g8c1i8e1k8g1"), ["h8"]);
    assert_eq!(fouls("c8a1d8c1e8e1g8g1h8i1"), ["f8"]);
    assert_eq!(fouls("d8a1e8c1f8e1g8g1h6i1h7k1i7m1j6o1"), ["g7", "i6"]);
    assert_eq!(fouls("f8a1i8c1h9e1h10g1g4i1g5k1g6m1g7o1"), ["h7"]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn public_foul_positions_agree() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/data/renju-fouls.tsv"
    );
    let rows = std::fs::read_to_string(path).expect(path);
    assert_eq!(rows.lines().count(), 600);
    for (moves, cells) in rows.lines().map(|row| row.split_once('\t').unwrap()) {
        let expected = names(parse_moves(cells).unwrap());
        assert_eq!(
            names(position(Rule::Renju, moves).fouls()),
            expected,
            "{moves}"
        );
    }
}

#[test]
fn a_refused_change_leaves_the_position_alone() {
    let mut game = position(Rule::Freestyle, "h8");
    let before = game.clone();
    assert_eq!(
        game.play(Point::new(7, 7)).unwrap_err().to_string(),
        "h8 is occupied"
    );
    assert_eq!(
        game.play(Point::new(15, 0)).unwrap_err().to_string(),
        "p1 is off the 15x15 board"
    );
    assert_eq!(
        game.remove(Point::new(0, 0)).unwrap_err().to_string(),
        "a1 is empty"
    );
    assert_eq!(game, before);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn fives_fours_and_fouls_match_the_plain_board(position in positions(5..=12, 4)) {
        let (board, plain, us) = (Board::new(&position), PlainBoard::new(&position), position.to_move());
        let has_four = plain.winning_points(us).next().is_some();
        for point in plain.empty_points() {
            let (cell, after) = (Cell::at(point), plain.with(point, us));
            let threat = board.threat(cell, us);
            let mut played = position.clone();
            played.play(point).unwrap();
            prop_assert_eq!(threat == Threat::Five, plain.wins(point, us), "five at {}", point);
            prop_assert_eq!(played.winning_line(point).is_some(), plain.wins(point, us));
            prop_assert_eq!(board.is_foul(cell), plain.is_foul(point, us), "foul at {}", point);
            if !has_four && !board.is_foul(cell) {
                prop_assert_eq!(threat.is_four(), after.winning_points(us).next().is_some(), "four at {}", point);
            }
        }
    }

    #[test]
    fn undo_restores_and_move_order_does_not_matter(position in positions(5..=22, 9)) {
        let mut board = Board::new(&position);
        let before = snapshot(&board);
        let mut played = position.clone();
        let moves: Vec<Cell> = board.empty_cells().iter().step_by(3).take(12).collect();
        for &cell in &moves {
            board.make(cell);
            played.play(cell.point()).unwrap();
        }
        let mut reversed = Position::new(played.rule(), played.size());
        played.stones().iter().rev().for_each(|&(point, color)| reversed.place(point, color).unwrap());
        played.dead().iter().for_each(|&point| reversed.place_dead(point).unwrap());
        reversed.set_to_move(played.to_move());
        prop_assert_eq!(snapshot(&board), snapshot(&Board::new(&reversed)));
        for color in Color::BOTH {
            let fours = board.empty_cells().iter().filter(|&cell| board.threat(cell, color) == Threat::Four).count();
            prop_assert_eq!(board.count(color, Threat::Four), fours);
        }
        moves.iter().for_each(|_| board.undo());
        prop_assert_eq!(snapshot(&board), before);
    }
}

#[test]
fn parries_are_exactly_the_moves_that_stop_every_five() {
    let mut fours = Tally::default();
    for position in samples(500, 6..=12, 2) {
        let board = Board::new(&position);
        if board.faces_four() {
            let found = board.parries().map(Cell::point).collect();
            let plain = PlainBoard::new(&position).sensible_moves(position.to_move());
            assert_eq!(names(found), names(plain), "{position:?}");
            fours.add(&position);
        }
    }
    fours.expect_for_each_rule(10, "fours");
}

#[test]
fn quick_wins_are_true() {
    let mut wins = Tally::default();
    for position in samples(300, 6..=9, 0) {
        if let Some(QuickWin { cell, plies }) = Board::new(&position).quick_win() {
            let (plain, us) = (PlainBoard::new(&position), position.to_move());
            let after = plain.with(cell.point(), us);
            assert!(!plain.is_foul(cell.point(), us), "{position:?}");
            assert!(after.must_lose(!us, u32::from(plies) - 1), "{position:?}");
            wins.add(&position);
        }
    }
    wins.expect_for_each_rule(4, "quick wins");
}

/// Rests on `quick_wins_are_true`, which lets it look at many more positions.
#[test]
fn every_move_outside_the_defences_loses() {
    let mut threats = Tally::default();
    for position in samples(3_000, 7..=10, 0) {
        let mut board = Board::new(&position);
        let Some(defences) = board.defences() else {
            continue;
        };
        for cell in board.empty_cells().without(&defences).iter() {
            if !board.is_foul(cell) {
                board.make(cell);
                assert!(
                    board.quick_win().is_some(),
                    "{cell:?} holds in {position:?}"
                );
                board.undo();
            }
        }
        threats.add(&position);
    }
    threats.expect_for_each_rule(50, "threats");
}
