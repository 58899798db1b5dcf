//! Finds the stones that bring a position nearest a given score.

use std::time::Duration;

use anyhow::{Context, Result};

use super::sift::{Rounds, Verdict, sift};
use super::{Judge, is_near, seed_for};
use crate::game::{Board, Cell, CellSet};
use crate::rng::Rng;
use crate::{Point, Position, Report, Score, Variation};

/// Pairs of moves are so many that a sample of them holds one for any target.
const MAX_FIELD: usize = 1500;
const ROUNDS: Rounds = Rounds {
    first_nodes: 400,
    first_share: 0.25,
    thin_from: 0.0,
};

/// The next `stones` moves that leave the side now to move with a score nearest `target`.
pub(crate) fn balance(
    judge: &mut Judge,
    position: &Position,
    stones: usize,
    target: i32,
    seed: u64,
) -> Result<Vec<Point>> {
    let mut first_moves = candidates(position);
    if first_moves
        .iter()
        .any(|point| !judge.barred().contains(point))
    {
        first_moves.retain(|point| !judge.barred().contains(point));
    }
    let mut rng = Rng::new(seed_for(position, seed));
    let mut field: Vec<_> = first_moves.into_iter().map(|point| vec![point]).collect();
    for _ in 1..stones {
        let mut longer = Vec::new();
        for moves in &field {
            let mut replies = candidates(&position.after(moves)?);
            rng.shuffle(&mut replies);
            replies.truncate(MAX_FIELD / field.len());
            longer.extend(
                replies
                    .into_iter()
                    .map(|reply| [moves, &[reply][..]].concat()),
            );
        }
        field = longer;
    }
    rng.shuffle(&mut field);
    nearest(judge, position, &field, target)
}

/// The moves in `field` whose score is nearest `target`.
pub(super) fn nearest(
    judge: &mut Judge,
    position: &Position,
    field: &[Vec<Point>],
    target: i32,
) -> Result<Vec<Point>> {
    let best = sift(judge, &ROUNDS, field, |judge, moves, nodes| {
        let report = weigh(judge, position, moves, nodes)?;
        Ok(Verdict {
            choice: moves.clone(),
            cost: miss(report.score(), target).into(),
            report: Some(report),
        })
    })?;
    best.context("the board has no room for the stones")
}

/// A decided game is the last resort, and then better won than lost.
fn miss(score: Score, target: i32) -> u32 {
    match score {
        Score::Eval(score) => score.abs_diff(target),
        Score::Win(_) => u32::MAX - 1,
        Score::Loss(_) => u32::MAX,
    }
}

/// Searches what follows `moves`, and reports it as a line of play from `position`.
fn weigh(judge: &mut Judge, position: &Position, moves: &[Point], nodes: u64) -> Result<Report> {
    let reached = position.after(moves)?;
    let five = moves
        .iter()
        .position(|&point| reached.winning_line(point).is_some());
    if five.is_some() || reached.is_full() {
        let score = five.map_or(Score::Eval(0), |ply| seen_from_earlier(Score::Win(1), ply));
        let lines = vec![Variation::new(score, moves.to_vec())];
        return Ok(Report::unsearched(lines, Duration::ZERO));
    }
    let mut report = judge.search(&reached, nodes)?;
    let line = &mut report.lines[0];
    line.score = seen_from_earlier(line.score, moves.len());
    line.moves = [moves, &line.moves].concat();
    Ok(report)
}

fn seen_from_earlier(score: Score, plies: usize) -> Score {
    (0..plies).fold(score, |score, _| score.one_move_earlier())
}

/// The legal moves that meet the opponent's threat, or else those near the stones, or else all.
fn candidates(position: &Position) -> Vec<Point> {
    let board = Board::new(position);
    let answers: CellSet = if board.faces_four() {
        board.parries().collect()
    } else {
        board.defences().unwrap_or_default()
    };
    let legal = |wanted: &dyn Fn(Cell) -> bool| -> Vec<Point> {
        let is_wanted = |&cell: &Cell| wanted(cell) && !board.is_foul(cell);
        board
            .empty_cells()
            .iter()
            .filter(is_wanted)
            .map(Cell::point)
            .collect()
    };
    [
        legal(&|cell| answers.contains(cell)),
        legal(&|cell| is_near(position, cell.point())),
    ]
    .into_iter()
    .find(|points| !points.is_empty())
    .unwrap_or_else(|| legal(&|_| true))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::parse_moves;
    use crate::{Control, Engine, Limits, Rule, Size};

    /// What a fresh search makes of the position once it is balanced, for the side that asked.
    fn outcome(stones: usize, target: i32) -> Score {
        let moves = parse_moves("c3d5e4f3").unwrap();
        let position = Position::from_moves(Rule::Standard, Size::default(), moves).unwrap();
        let (mut engine, control, mut quiet) = (Engine::new(), Control::default(), |_: &Report| {});
        let limits = Limits {
            nodes: Some(200_000),
            ..Limits::default()
        };
        let mut judge = Judge::new(&mut engine, &position, &limits, &control, &mut quiet);
        let moves = balance(&mut judge, &position, stones, target, 1).unwrap();
        assert_eq!(moves.len(), stones);
        engine.clear();
        let mut judge = Judge::new(&mut engine, &position, &limits, &control, &mut quiet);
        weigh(&mut judge, &position, &moves, 20_000)
            .unwrap()
            .score()
    }

    #[test]
    fn the_score_follows_the_target() {
        // Only the order is checked, as the scores themselves change with the weights.
        assert!(outcome(1, -3000) < outcome(1, 3000));
        let [low, level, high] = [-3000, 0, 3000].map(|target| outcome(2, target));
        assert!(low < level && level < high, "{low} {level} {high}");
    }

    #[test]
    fn a_score_changes_sides_with_each_ply() {
        assert_eq!(seen_from_earlier(Score::Eval(30), 1), Score::Eval(-30));
        assert_eq!(seen_from_earlier(Score::Loss(2), 1), Score::Win(3));
        assert_eq!(seen_from_earlier(Score::Win(1), 2), Score::Win(3));
    }
}
