//! Black's fouls, found by trying stones as the rule book words it.

use std::fmt;

use amoba::Color::Black;

use super::grid::{Cell, DIRECTIONS, Direction, Grid, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The foul that a black stone on the empty spot `at` would be.
pub fn foul(grid: &mut Grid, at: Spot) -> Option<Foul> {
    if makes_five(grid, at) {
        return None;
    }
    grid.supposing(at, Black, |grid| {
        if DIRECTIONS
            .iter()
            .any(|&direction| grid.run(at, direction, Black).length > 5)
        {
            Some(Foul::Overline)
        } else if DIRECTIONS
            .iter()
            .map(|&direction| fours(grid, at, direction))
            .sum::<usize>()
            > 1
        {
            Some(Foul::DoubleFour)
        } else {
            is_double_three(grid, at).then_some(Foul::DoubleThree)
        }
    })
}

fn makes_five(grid: &Grid, at: Spot) -> bool {
    DIRECTIONS
        .iter()
        .any(|&direction| grid.run(at, direction, Black).length == 5)
}

/// The empty ends of the run through `at`: no other stone on this line would join it.
fn extensions(grid: &Grid, at: Spot, direction: Direction) -> impl Iterator<Item = Spot> {
    grid.run(at, direction, Black)
        .ends
        .into_iter()
        .filter(|&end| grid.get(end) == Cell::Empty)
}

/// How many spots on this line would complete exactly five through `at`.
fn completions(grid: &Grid, at: Spot, direction: Direction) -> usize {
    extensions(grid, at, direction)
        .filter(|&end| grid.run(end, direction, Black).length == 5)
        .count()
}

fn is_open_four(grid: &Grid, at: Spot, direction: Direction) -> bool {
    grid.run(at, direction, Black).length == 4 && completions(grid, at, direction) == 2
}

fn fours(grid: &Grid, at: Spot, direction: Direction) -> usize {
    // Both completions of an open four belong to the same four stones.
    if is_open_four(grid, at, direction) {
        1
    } else {
        completions(grid, at, direction)
    }
}

/// The spots on this line that would make an open four through `at`.
fn open_four_spots(grid: &mut Grid, at: Spot, direction: Direction) -> Vec<Spot> {
    let mut spots: Vec<Spot> = extensions(grid, at, direction).collect();
    spots.retain(|&end| grid.supposing(end, Black, |grid| is_open_four(grid, at, direction)));
    spots
}

fn is_double_three(grid: &mut Grid, at: Spot) -> bool {
    let lines = DIRECTIONS.map(|direction| open_four_spots(grid, at, direction));
    // Counting the apparent threes first spares nearly all of the recursion.
    if lines.iter().filter(|spots| !spots.is_empty()).count() < 2 {
        return false;
    }
    let mut is_playable = |spot: Spot| !makes_five(grid, spot) && foul(grid, spot).is_none();
    lines
        .iter()
        .filter(|spots| spots.iter().any(|&spot| is_playable(spot)))
        .count()
        > 1
}
