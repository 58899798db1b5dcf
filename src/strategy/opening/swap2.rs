//! The swap2 opening: one player places three stones, and the other takes a colour or adds
//! two more and hands the choice back.

use anyhow::Result;

use super::BOOK_SHARE;
use crate::game::opening::{ALL_STONES, Action, FIRST_STONES, Opening, Step};
use crate::rng::Rng;
use crate::strategy::Judge;
use crate::strategy::balance::{balance, nearest};
use crate::{Color, Point, Position, Report, Size};

/// A colour is better when its winning chance is this far above a half.
const CLEAR_EDGE: f64 = 0.06;
const OPENINGS_TRIED: usize = 300;
/// How far an opening's stones lie from its first.
const OPENING_SPREAD: u8 = 4;
/// The part of the budget spent on the colours when two stones may have to follow.
const COLOR_SHARE: f64 = 0.2;
/// How often the book is followed at random, in search of a level position.
const DRAWS: usize = 200;
/// The opponent picks the better side, so the most level of so many is laid. More would vary less.
const RIVALS: usize = 3;
const FIRST_NODES: u64 = 1_000;

/// Swap2 has no offers, so its positions are worth what a plain search says. When a search takes a
/// colour, it is the last that `judge` shows. The book takes one without showing any.
pub(super) fn decide(
    judge: &mut Judge,
    opening: &Opening,
    step: Step,
    seed: u64,
) -> Result<Vec<Action>> {
    let position = opening.position();
    let stones = |points: Vec<Point>| points.into_iter().map(Action::Stone);
    let (share, clear_edge) = match (step, position.stones().len()) {
        (
            Step::Swap {
                alternative: Some(_),
            },
            _,
        ) => (COLOR_SHARE, CLEAR_EDGE),
        (Step::Swap { alternative: None }, _) => (0.5, 0.0),
        (_, 0) => {
            if let Some(known) = level_from_book(judge, position, FIRST_STONES, seed) {
                return Ok(stones(known).collect());
            }
            let mut rng = Rng::new(seed);
            let field = (0..OPENINGS_TRIED).map(|_| random_opening(position.size(), &mut rng));
            return Ok(stones(nearest(judge, position, &field.collect::<Vec<_>>(), 0)?).collect());
        }
        (_, laid) => {
            let missing = match laid {
                ..FIRST_STONES => FIRST_STONES - laid,
                _ => ALL_STONES - laid,
            };
            return Ok(stones(level(judge, position, missing, seed)?).collect());
        }
    };
    // Two more stones give the choice away, which pays only against a preparation that one lacks.
    let (white, clear_edge) = match judge.book().and_then(|it| it.best_score(position)) {
        Some(known) => (known, 0.0),
        None => {
            let report = deepen(judge, position, share)?;
            judge.show(&report);
            (report.score(), clear_edge)
        }
    };
    let edge = white.win_rate() - 0.5;
    if (-clear_edge..clear_edge).contains(&edge) {
        let two = stones(level(judge, position, ALL_STONES - FIRST_STONES, seed)?);
        return Ok([Action::Other].into_iter().chain(two).collect());
    }
    let better = if edge < 0.0 {
        Color::Black
    } else {
        Color::White
    };
    let is_held = opening.color_of(opening.to_act()) == better;
    Ok(vec![if is_held { Action::Stay } else { Action::Swap }])
}

/// The next stones, to leave the game level.
fn level(judge: &mut Judge, position: &Position, count: usize, seed: u64) -> Result<Vec<Point>> {
    let known = level_from_book(judge, position, count, seed);
    known.map_or_else(|| balance(judge, position, count, 0, seed), Ok)
}

fn level_from_book(
    judge: &Judge,
    position: &Position,
    count: usize,
    seed: u64,
) -> Option<Vec<Point>> {
    let (book, mut rng) = (judge.book()?, Rng::new(seed));
    let draws = (0..DRAWS).take_while(|&draw| draw == 0 || judge.spent() < BOOK_SHARE);
    let rivals = (draws.filter_map(|_| book.draw_level(position, count, &mut rng)))
        .filter(|(drawn, _)| !drawn.iter().any(|it| judge.barred().contains(it)));
    Some(rivals.take(RIVALS).min_by_key(|&(_, tilt)| tilt)?.0)
}

/// Doubles the search until `share` of the budget is gone, so it uses up to twice that.
fn deepen(judge: &mut Judge, position: &Position, share: f64) -> Result<Report> {
    let mut nodes = FIRST_NODES;
    let mut report = judge.search(position, nodes)?;
    while report.nodes >= nodes && judge.spent() < share {
        nodes *= 2;
        let next = judge.search(position, nodes)?;
        if next.depth < report.depth && judge.spent() >= 1.0 {
            break;
        }
        report = next;
    }
    Ok(report)
}

/// For an opening: near its first stone, which lies anywhere. The edge is what makes most even openings even.
pub fn random_stone(size: Size, laid: &[Point], rng: &mut Rng) -> Point {
    let is_near = |point: Point| {
        laid.first()
            .is_none_or(|it| it.distance(point) <= OPENING_SPREAD)
    };
    let points = Vec::from_iter(
        size.points()
            .filter(|&it| is_near(it) && !laid.contains(&it)),
    );
    points[rng.below(points.len())]
}

fn random_opening(size: Size, rng: &mut Rng) -> Vec<Point> {
    let mut laid = Vec::new();
    (0..FIRST_STONES).for_each(|_| laid.push(random_stone(size, &laid, rng)));
    laid
}
