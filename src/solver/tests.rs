//! The solvers against plain searches that try every point of a [`PlainBoard`].

use std::collections::HashSet;

use super::budget::share;
use super::vcf::{self, Vcf, count_fours};
use super::vct::{self, Vct};
use super::{Spent, replies};
use crate::game::reference::{PlainBoard, Tally, position, samples};
use crate::game::{Board, Cell, Color, Point, Position, Rule, Size, after, parse_moves};

/// Black wins by threats, and not by fours.
const PUZZLE: &str = "h8h9i8j9i7g8j7l7i6j6k5h5k4i5";

fn shortest(position: &Position) -> Option<Vec<Cell>> {
    let mut board = Board::new(position);
    Vcf::new(&mut || true).shortest(&mut board).unwrap()
}

fn by_threats(position: &Position, positions: u32) -> Result<Option<Vec<Cell>>, Spent> {
    vct::find(
        &mut Board::new(position),
        &mut share(&mut || true, positions),
    )
}

fn has_five(plain: &PlainBoard, color: Color) -> bool {
    plain.winning_points(color).next().is_some()
}

/// Whether `us` wins within this many moves before the five, each of which passes `is_forcing`.
fn plain_win(
    plain: &PlainBoard,
    us: Color,
    moves: u8,
    is_forcing: fn(&PlainBoard, Color) -> bool,
) -> bool {
    let wins = |point: Point| {
        let after = plain.with(point, us);
        let loses = |reply: Point| plain_win(&after.with(reply, !us), us, moves - 1, is_forcing);
        is_forcing(&after, us) && after.sensible_moves(!us).into_iter().all(loses)
    };
    has_five(plain, us)
        || (moves > 0 && plain.can_win(us, 3))
        || (moves > 1 && plain.sensible_moves(us).into_iter().any(wins))
}

fn has_three_or_four(plain: &PlainBoard, color: Color) -> bool {
    plain.can_win(color, 3)
}

/// Checks that a line is legal, and ends in a five or in a four that cannot be blocked.
fn check_line(position: &Position, mut line: Vec<Cell>) {
    vcf::finish(&mut Board::new(position), &mut line);
    let (mut plain, us) = (PlainBoard::new(position), position.to_move());
    assert_eq!(line.len() % 2, 1, "{line:?} in {position:?}");
    for (i, point) in line.iter().map(|cell| cell.point()).enumerate() {
        let color = [us, !us][i % 2];
        assert!(plain.empty_points().any(|empty| empty == point));
        assert!(!plain.is_foul(point, color), "{point} in {position:?}");
        if plain.wins(point, color) {
            return assert_eq!(i + 1, line.len(), "{line:?} in {position:?}");
        }
        plain = plain.with(point, color);
    }
    assert!(has_five(&plain, us) && !has_five(&plain, !us));
    assert!(
        plain
            .winning_points(us)
            .all(|five| plain.is_foul(five, !us))
    );
}

/// Plays the solver's moves against every legal reply, down to a win by fours on the plain board.
fn check_every_defence(position: &Position, checked: &mut HashSet<u64>) {
    if !checked.insert(Board::new(position).hash()) {
        return;
    }
    if let Some(line) = shortest(position) {
        return check_line(position, line);
    }
    let line = by_threats(position, u32::MAX).unwrap();
    let point = line.unwrap_or_else(|| panic!("the win is gone in {position:?}"))[0].point();
    let (next, us) = (after(position, point), position.to_move());
    assert!(
        PlainBoard::new(position)
            .sensible_moves(us)
            .contains(&point)
    );
    for reply in PlainBoard::new(&next).sensible_moves(!us) {
        check_every_defence(&after(&next, reply), checked);
    }
}

#[test]
fn the_fewest_fours_match_a_plain_search() {
    let (mut wins, mut failures) = (Tally::default(), Tally::default());
    for position in samples(1_000, 6..=9, 1) {
        let (plain, us) = (PlainBoard::new(&position), position.to_move());
        let wins_within = |fours| plain_win(&plain, us, fours, has_five);
        let Some(line) = shortest(&position) else {
            assert!(!wins_within(u8::MAX), "{position:?}");
            failures.add(&position);
            continue;
        };
        let fours = count_fours(&line);
        assert!(wins_within(fours), "{position:?}");
        assert!(fours == 0 || !wins_within(fours - 1), "{position:?}");
        check_line(&position, line);
        if fours >= 2 {
            wins.add(&position);
        }
    }
    wins.expect_for_each_rule(5, "wins by two fours or more");
    failures.expect_for_each_rule(50, "positions with no win");
}

/// Answers whether there was a threat whose replies the solver had to work out.
fn check_replies(position: &Position) -> bool {
    let (mut board, mut budget) = (Board::new(position), || true);
    let mut vcf = Vcf::new(&mut budget);
    let Some(replies) = replies::to_threat(&mut vcf, &mut board, 3).unwrap() else {
        return false;
    };
    for cell in board.empty_cells().without(&replies).iter() {
        if !board.is_foul(cell) {
            board.make(cell);
            let line = vcf.within(&mut board, 3).unwrap();
            assert!(line.is_some(), "{cell:?} holds in {position:?}");
            board.undo();
        }
    }
    board.defences().is_none()
}

#[test]
fn every_move_outside_the_replies_loses_to_fours() {
    let mut threats = Tally::default();
    for mut position in samples(2_000, 8..=11, 0) {
        for color in Color::BOTH {
            position.set_to_move(color);
            if check_replies(&position) {
                threats.add(&position);
            }
        }
    }
    threats.expect_for_each_rule(10, "threats");
}

fn set_up(rule: Rule, side: u8, stones: [&str; 2], to_move: Color) -> Position {
    let mut position = Position::new(rule, Size::square(side).unwrap());
    for (color, points) in Color::BOTH.into_iter().zip(stones) {
        for point in parse_moves(points).unwrap() {
            position.place(point, color).unwrap();
        }
    }
    position.set_to_move(to_move);
    position
}

#[test]
fn replies_that_work_from_afar_are_kept() {
    use {Color::*, Rule::*};
    // b2 gives a four a second parry.
    let parry = set_up(Caro, 9, ["b7c2e9b5b3f4d9", "e2f6i8d4i4d2"], White);
    // a2 makes black's four a foul.
    let foul = set_up(Renju, 10, ["a5c6i5h6d7d4j1h9d3e2c5b3", "j6"], White);
    // a3 makes black's block legal.
    let pardon = set_up(Renju, 9, ["f7e6b1e7h3f9e3c6e2c5b2h5", "d9d5d8"], Black);
    assert!([parry, foul, pardon].iter().all(check_replies));
}

#[test]
fn an_open_four_that_only_looks_like_a_foul_wins() {
    let stones = ["e5e7c8f3g6i1d3c6i6f6d5", "f2a2e2d9h6a4a6"];
    let line = shortest(&set_up(Rule::Renju, 9, stones, Color::Black));
    assert_eq!(line, Some(vec![Cell::at("e4".parse().unwrap())]));
}

#[test]
fn wins_by_threats_hold_against_every_defence() {
    let mut wins = Tally::default();
    for position in samples(1_000, 7..=10, 0).filter(|position| shortest(position).is_none()) {
        if let Ok(Some(line)) = by_threats(&position, 1_000) {
            check_line(&position, line);
            check_every_defence(&position, &mut HashSet::new());
            wins.add(&position);
        }
    }
    wins.expect_for_each_rule(5, "wins");
}

#[test]
fn where_no_win_is_claimed_a_plain_search_finds_none() {
    let mut refuted = Tally::default();
    for position in samples(150, 6..=8, 0) {
        if by_threats(&position, 20_000) == Ok(None) {
            let (plain, us) = (PlainBoard::new(&position), position.to_move());
            assert!(!plain_win(&plain, us, 3, has_three_or_four), "{position:?}");
            refuted.add(&position);
        }
    }
    refuted.expect_for_each_rule(10, "positions with no win");
}

#[test]
fn a_table_that_forgets_almost_everything_gives_the_same_verdicts() {
    let mut wins = Tally::default();
    for position in samples(1_000, 7..=9, 0).filter(|position| shortest(position).is_none()) {
        if let Ok(expected) = by_threats(&position, 300) {
            let line = Vct::new(position.to_move(), &mut || true, 1 << 9)
                .prove(&mut Board::new(&position))
                .unwrap();
            assert_eq!(line.is_some(), expected.is_some(), "{position:?}");
            if let Some(line) = line {
                check_line(&position, line);
                wins.add(&position);
            }
        }
    }
    wins.expect_for_each_rule(2, "wins");
}

#[test]
fn a_spent_budget_is_no_verdict_and_leaves_the_board_alone() {
    let mut board = Board::new(&position(Rule::Renju, PUZZLE));
    let hash = board.hash();
    let enough = (0u32..).find(|&positions| {
        let found = vct::find(&mut board, &mut share(&mut || true, positions));
        assert!(found != Ok(None) && board.hash() == hash);
        found.is_ok()
    });
    assert!(enough > Some(10));
}
