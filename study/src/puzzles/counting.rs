//! Fives and fours, found by counting stones and with none of the solver's patterns.

use amoba::{Color, Point, Position, Size};
use anyhow::{Context, Result, bail, ensure};

const SIDE: usize = Size::MAX_SIDE as usize;
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The points where `side` would make five.
pub fn fives(position: &Position, side: Color) -> Vec<Point> {
    let mut grid = [[false; SIDE]; SIDE];
    (position.stones_of(side)).for_each(|at| grid[usize::from(at.y)][usize::from(at.x)] = true);
    let is_own = |x: isize, y: isize| {
        let row = grid.get(y as usize);
        row.and_then(|row| row.get(x as usize)) == Some(&true)
    };
    let joins_four = |point: &Point| {
        let (x, y) = (isize::from(point.x), isize::from(point.y));
        let run = |dx, dy| (1..).take_while(|n| is_own(x + n * dx, y + n * dy)).count();
        (DIRECTIONS.iter()).any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 4)
    };
    // Whether such a row wins is for the rule to say.
    let wins = |&point: &Point| {
        let mut trial = position.clone();
        trial.place(point, side).is_ok() && trial.winning_line(point).is_some()
    };
    (position.size().points())
        .filter(joins_four)
        .filter(wins)
        .collect()
}

pub fn legal_moves(position: &Position) -> Vec<Point> {
    let fouls = position.fouls();
    let is_legal = |point: &Point| position.is_free(*point) && !fouls.contains(point);
    position.size().points().filter(is_legal).collect()
}

/// The legal blocks for the side to move, or `None` if it faces no four.
pub fn blocks(position: &Position) -> Option<Vec<Point>> {
    let mut points = Some(fives(position, !position.to_move())).filter(|at| !at.is_empty())?;
    points.retain(|&point| !position.is_foul(point));
    Some(points)
}

pub fn has_five(position: &Position) -> bool {
    !fives(position, position.to_move()).is_empty()
}

/// The position after a move, which must be legal.
pub fn after(position: &Position, point: Point) -> Result<Position> {
    ensure!(!position.is_foul(point), "{point} is forbidden");
    position.after(&[point])
}

/// Succeeds if the defender never has a choice that matters, and the line ends in a five or in a
/// four that may not be blocked.
pub fn check_fours(start: &Position, line: &[Point]) -> Result<()> {
    let mut position = start.clone();
    for (number, &point) in (1..).zip(line) {
        let is_forced = || {
            blocks(&position).is_some_and(|blocks| blocks.contains(&point)) && !has_five(&position)
        };
        ensure!(
            position.to_move() == start.to_move() || is_forced(),
            "move {number} of the solution ({point}) is not forced"
        );
        position =
            after(&position, point).with_context(|| format!("move {number} of the solution"))?;
        if position.winning_line(point).is_some() {
            ensure!(number == line.len(), "the solution goes on after the five");
            return Ok(());
        }
    }
    if position.to_move() != start.to_move() && is_trapped(&position) {
        return Ok(());
    }
    bail!("the solution does not end in a five")
}

/// Whether Black, to move, faces a four whose every block is a foul.
pub fn is_trapped(position: &Position) -> bool {
    blocks(position).is_some_and(|blocks| blocks.is_empty()) && !has_five(position)
}

/// Whether a line ends with a white four whose block would be a foul.
pub fn ends_in_trap(position: &Position, line: &[Point]) -> bool {
    !line.is_empty()
        && (position.after(line)).is_ok_and(|end| end.outcome().is_none() && is_trapped(&end))
}
