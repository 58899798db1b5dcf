//! Checks a solution by counting stones, with none of the solver's patterns.

use amoba::{Color, Point, Position};
use anyhow::{Context, Result, ensure};

use super::Puzzle;

/// The points where `side` would make five.
pub fn fives(position: &Position, side: Color) -> Vec<Point> {
    let mut trial = position.clone();
    let mut wins = |point| {
        trial.place(point, side).is_ok() && {
            let wins = trial.winning_line(point).is_some();
            trial.remove(point).expect("it was just placed");
            wins
        }
    };
    position
        .size()
        .points()
        .filter(|&point| wins(point))
        .collect()
}

/// Succeeds if the defender never has a choice that matters, and the line ends in a five.
pub fn check(puzzle: &Puzzle) -> Result<()> {
    let mut game = puzzle.start.clone();
    let attacker = game.position().to_move();
    for (number, &point) in (1..).zip(&puzzle.solution) {
        let position = game.position();
        let is_forced =
            || fives(position, attacker).contains(&point) && fives(position, !attacker).is_empty();
        ensure!(
            position.to_move() == attacker || is_forced(),
            "move {number} of the solution ({point}) is not forced"
        );
        game.play(point)
            .with_context(|| format!("move {number} of the solution"))?;
    }
    let winner = game.ending().and_then(|ending| ending.winner());
    ensure!(
        winner == Some(attacker) && !puzzle.solution.is_empty(),
        "the solution does not end in a five"
    );
    Ok(())
}
