//! The swap2 opening: one player places three stones, and the other takes a colour or adds
//! two more and hands the choice back.

use anyhow::{Result, bail};

use super::Judge;
use super::balance::{balance, nearest};
use crate::rng::Rng;
use crate::{Point, Position, Report, Size};

/// A colour is better when its winning chance is this far above a half.
const CLEAR_EDGE: f64 = 0.06;
const OPENINGS_TRIED: usize = 300;
/// How far an opening's stones lie from its first.
const OPENING_SPREAD: u8 = 4;
/// The part of the budget spent on the colours when two stones may have to follow.
const COLOR_SHARE: f64 = 0.2;
const FIRST_NODES: u64 = 1_000;

#[derive(Debug, PartialEq)]
pub(crate) enum Swap2 {
    /// Place these stones, and let the opponent choose.
    Place(Vec<Point>),
    TakeBlack,
    /// Take white, and play this move.
    TakeWhite(Point),
}

pub(crate) fn swap2(judge: &mut Judge, position: &Position, seed: u64) -> Result<Swap2> {
    judge.limit_to_one_step();
    let (share, clear_edge) = match position.stones().len() {
        0 => {
            let mut rng = Rng::new(seed);
            let field = (0..OPENINGS_TRIED).map(|_| random_opening(position.size(), &mut rng));
            return nearest(judge, position, &field.collect::<Vec<_>>(), 0).map(Swap2::Place);
        }
        3 => (COLOR_SHARE, CLEAR_EDGE),
        5 => (0.5, 0.0),
        stones => bail!("swap2 starts from 0, 3 or 5 stones, not {stones}"),
    };
    let white = deepen(judge, position, share)?;
    judge.show(&white);
    let edge = white.score().win_rate() - 0.5;
    Ok(if edge >= clear_edge {
        Swap2::TakeWhite(white.best_move())
    } else if edge < -clear_edge {
        Swap2::TakeBlack
    } else {
        Swap2::Place(balance(judge, position, 2, 0, seed)?)
    })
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

/// Three stones near one another, anywhere: the edge is what makes most even openings even.
fn random_opening(size: Size, rng: &mut Rng) -> Vec<Point> {
    let mut points: Vec<Point> = size.points().collect();
    rng.shuffle(&mut points);
    let is_near_first = |point: &&Point| point.distance(points[0]) <= OPENING_SPREAD;
    points
        .iter()
        .filter(is_near_first)
        .take(3)
        .copied()
        .collect()
}
