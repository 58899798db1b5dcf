//! Finds the stones that bring a position nearest a given score.

use anyhow::{Context, Result};

use super::{Judge, distance, seed_for};
use crate::rng::Rng;
use crate::{Point, Position, Score};

const FIRST_ROUND_NODES: u64 = 400;
/// The part of the budget that the first round may use; it leaves out whom it has not reached.
const FIRST_ROUND_SHARE: f64 = 0.25;
/// Each round keeps one candidate in this many, and searches this many times longer.
const THINNING: usize = 3;
const FINALISTS: usize = 3;
/// How far from the other stones a candidate may lie.
const REACH: u8 = 3;
/// Beyond any evaluation, so that a decided game is the last resort.
const DECIDED: i32 = 1_000_000;

/// The next `stones` moves that leave the side now to move with a score nearest `target`.
pub(crate) fn balance(
    judge: &mut Judge,
    position: &Position,
    stones: usize,
    target: i32,
    seed: u64,
) -> Result<Vec<Point>> {
    let mut first_moves = moves_near_stones(position);
    if first_moves
        .iter()
        .any(|point| !judge.barred().contains(point))
    {
        first_moves.retain(|point| !judge.barred().contains(point));
    }
    let mut field: Vec<_> = first_moves.into_iter().map(|point| vec![point]).collect();
    for _ in 1..stones {
        let mut longer = Vec::new();
        for moves in &field {
            let replies = moves_near_stones(&after(position, moves)?);
            longer.extend(
                replies
                    .into_iter()
                    .map(|reply| [moves, &[reply][..]].concat()),
            );
        }
        field = longer;
    }
    Rng::new(seed_for(position, seed)).shuffle(&mut field);
    nearest(judge, position, field, target)
}

/// Picks from `field` by rounds of ever longer searches on ever fewer candidates.
pub(super) fn nearest(
    judge: &mut Judge,
    position: &Position,
    mut field: Vec<Vec<Point>>,
    target: i32,
) -> Result<Vec<Point>> {
    let mut nodes = FIRST_ROUND_NODES;
    let mut share = judge.spent() + FIRST_ROUND_SHARE;
    loop {
        let (mut judged, mut can_deepen) = (Vec::new(), false);
        for moves in &field {
            let (score, was_cut_short) = score_after(judge, position, moves, nodes)?;
            if judge.spent() >= 1.0 {
                break;
            }
            judged.push((score.abs_diff(target), moves.clone()));
            can_deepen |= was_cut_short;
            if judge.spent() >= share {
                break;
            }
        }
        judged.sort_by_key(|&(miss, _)| miss);
        judged.truncate(FINALISTS.max(judged.len() / THINNING));
        // Candidates come best first, so even a part of a round improves on the one before.
        if !judged.is_empty() {
            field = judged.into_iter().map(|(_, moves)| moves).collect();
        }
        if !can_deepen || judge.spent() >= 1.0 {
            return field
                .into_iter()
                .next()
                .context("the board has no room for the stones");
        }
        (nodes, share) = (nodes.saturating_mul(THINNING as u64), 1.0);
    }
}

/// The score for the side to move before `moves`, and whether more nodes could change it.
fn score_after(
    judge: &mut Judge,
    position: &Position,
    moves: &[Point],
    nodes: u64,
) -> Result<(i32, bool)> {
    let reached = after(position, moves)?;
    if moves
        .iter()
        .any(|&point| reached.winning_line(point).is_some())
    {
        return Ok((DECIDED, false));
    }
    if reached.is_full() {
        return Ok((0, false));
    }
    let report = judge.search(&reached, nodes)?;
    let score = match report.score() {
        Score::Eval(score) => score,
        Score::Win(_) => DECIDED,
        Score::Loss(_) => -DECIDED,
    };
    let sign = if reached.to_move() == position.to_move() {
        1
    } else {
        -1
    };
    Ok((sign * score, report.nodes >= nodes))
}

fn after(position: &Position, moves: &[Point]) -> Result<Position> {
    let mut position = position.clone();
    moves.iter().try_for_each(|&point| position.play(point))?;
    Ok(position)
}

/// The legal moves near the stones, or all of them if none is near.
fn moves_near_stones(position: &Position) -> Vec<Point> {
    let (stones, fouls) = (position.stones(), position.fouls());
    let legal = || {
        let points = position.size().points();
        points.filter(|point| position.is_empty(*point) && !fouls.contains(point))
    };
    let is_near = |&point: &Point| {
        stones
            .iter()
            .any(|&(stone, _)| distance(point, stone) <= REACH)
    };
    let near: Vec<_> = legal().filter(is_near).collect();
    if near.is_empty() {
        legal().collect()
    } else {
        near
    }
}
