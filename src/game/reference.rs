//! A slow, plain board for tests to check the fast one against. It uses no pattern tables.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Color, Point, Position, Rule, Size};
use crate::rng::Rng;

const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone)]
pub(crate) struct PlainBoard {
    rule: Rule,
    size: Size,
    stones: [[Option<Color>; 22]; 22],
    dead: Vec<Point>,
}

impl PlainBoard {
    pub(crate) fn new(position: &Position) -> PlainBoard {
        let mut stones = [[None; 22]; 22];
        for &(point, color) in position.stones() {
            stones[usize::from(point.y)][usize::from(point.x)] = Some(color);
        }
        PlainBoard {
            rule: position.rule(),
            size: position.size(),
            stones,
            dead: position.dead().to_vec(),
        }
    }

    pub(crate) fn with(&self, point: Point, color: Color) -> PlainBoard {
        let mut board = self.clone();
        board.stones[usize::from(point.y)][usize::from(point.x)] = Some(color);
        board
    }

    fn stone(&self, point: Point) -> Option<Color> {
        self.stones[usize::from(point.y)][usize::from(point.x)]
    }

    fn is_empty(&self, point: Point) -> bool {
        self.stone(point).is_none() && !self.dead.contains(&point)
    }

    pub(crate) fn empty_points(&self) -> impl Iterator<Item = Point> + '_ {
        self.size.points().filter(|&point| self.is_empty(point))
    }

    pub(crate) fn winning_points(&self, color: Color) -> impl Iterator<Item = Point> + '_ {
        self.empty_points()
            .filter(move |&point| self.wins(point, color))
    }

    /// The steps to the first cell on each side that would not be part of a stone's run.
    fn run_ends(&self, point: Point, direction: (i32, i32), color: Color) -> (i32, i32) {
        let end = |sign: i32| {
            (1..)
                .map(|i| i * sign)
                .find(|&i| !self.holds(point, direction, i, color))
                .unwrap()
        };
        (end(-1), end(1))
    }

    fn holds(&self, point: Point, direction: (i32, i32), steps: i32, color: Color) -> bool {
        self.size
            .walk(point, direction, steps)
            .is_some_and(|point| self.stone(point) == Some(color))
    }

    fn run(&self, point: Point, direction: (i32, i32), color: Color) -> i32 {
        let (before, after) = self.run_ends(point, direction, color);
        after - before - 1
    }

    /// Whether a stone on this point would win.
    pub(crate) fn wins(&self, point: Point, color: Color) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let (before, after) = self.run_ends(point, direction, color);
            let enclosed = [before, after]
                .iter()
                .all(|&end| self.holds(point, direction, end, !color));
            match after - before - 1 {
                ..5 => false,
                5 => !(enclosed && self.rule.is_caro()),
                _ => {
                    matches!(self.rule, Rule::Freestyle | Rule::Caro)
                        || (self.rule, color) == (Rule::Renju, Color::White)
                }
            }
        })
    }

    fn gaps(&self, point: Point, direction: (i32, i32)) -> impl Iterator<Item = Point> + '_ {
        (-4..=4)
            .filter_map(move |i| self.size.walk(point, direction, i))
            .filter(|&gap| self.is_empty(gap))
    }

    /// How many cells turn the black stone on this point into exactly five, and whether they flank it.
    fn fives(&self, point: Point, direction: (i32, i32)) -> (usize, bool) {
        let completes = |&gap: &Point| {
            self.with(gap, Color::Black)
                .run(point, direction, Color::Black)
                == 5
        };
        let count = self.gaps(point, direction).filter(completes).count();
        (
            count,
            count == 2 && self.run(point, direction, Color::Black) == 4,
        )
    }

    pub(crate) fn is_foul(&self, point: Point, color: Color) -> bool {
        if (self.rule, color) != (Rule::Renju, Color::Black) || self.wins(point, color) {
            return false;
        }
        let board = self.with(point, color);
        let fours = |direction| match board.fives(point, direction) {
            (_, true) => 1,
            (count, false) => count,
        };
        let completions = |direction| {
            let board = &board;
            board.gaps(point, direction).filter(move |&gap| {
                let next = board.with(gap, color);
                next.run(point, direction, color) == 4
                    && fours(direction) == 0
                    && next.fives(point, direction).1
            })
        };
        let threes: Vec<_> = DIRECTIONS
            .into_iter()
            .filter(|&direction| completions(direction).next().is_some())
            .collect();
        let is_real = |&&direction: &&_| {
            completions(direction).any(|gap| !board.wins(gap, color) && !board.is_foul(gap, color))
        };
        DIRECTIONS
            .into_iter()
            .any(|direction| board.run(point, direction, color) > 5)
            || DIRECTIONS.into_iter().map(fours).sum::<usize>() >= 2
            || (threes.len() >= 2 && threes.iter().filter(is_real).count() >= 2)
    }

    /// Whether `color`, to move, makes five within `plies` against every defence.
    pub(crate) fn can_win(&self, color: Color, plies: u32) -> bool {
        self.winning_points(color).next().is_some()
            || (plies >= 3
                && self
                    .sensible_moves(color)
                    .into_iter()
                    .any(|point| self.with(point, color).must_lose(!color, plies - 1)))
    }

    /// Whether `color`, to move, sees the opponent make five within `plies` whatever it does.
    pub(crate) fn must_lose(&self, color: Color, plies: u32) -> bool {
        let faces_four = self.winning_points(!color).next().is_some();
        if self.winning_points(color).next().is_some() || (plies < 4 && !faces_four) {
            return false;
        }
        let moves = self.sensible_moves(color);
        (faces_four || !moves.is_empty())
            && moves
                .into_iter()
                .all(|point| self.with(point, color).can_win(!color, plies - 1))
    }

    /// The legal moves that do not allow a five at once.
    pub(crate) fn sensible_moves(&self, color: Color) -> Vec<Point> {
        let threats: Vec<Point> = self.winning_points(!color).collect();
        let parries = |&point: &Point| {
            threats
                .iter()
                .all(|&threat| threat == point || !self.with(point, color).wins(threat, !color))
        };
        self.empty_points()
            .filter(parries)
            .filter(|&point| !self.is_foul(point, color))
            .collect()
    }
}

/// Settings for a property test that runs the same cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Positions under every rule with no five on the board, some with dead cells, and from none to
/// `most_fours` winning cells.
pub(crate) fn positions(
    sides: std::ops::RangeInclusive<u8>,
    most_fours: usize,
) -> impl Strategy<Value = Position> {
    let rules = proptest::sample::select(Rule::ALL);
    (rules, sides.clone(), sides, 10..60u64, any::<u64>()).prop_map(
        move |(rule, width, height, percent, seed)| {
            let size = Size::new(width, height).unwrap();
            let (mut position, mut rng) = (Position::new(rule, size), Rng::new(seed));
            let (dead_cells, black_share) = (rng.below(12).saturating_sub(8), 3 + rng.below(5));
            for i in 0..size.area() * percent as usize / 100 {
                let point = Point::new(
                    rng.below(width.into()) as u8,
                    rng.below(height.into()) as u8,
                );
                let color = if rng.below(10) < black_share {
                    Color::Black
                } else {
                    Color::White
                };
                let mut next = position.clone();
                let placed = if i < dead_cells {
                    next.place_dead(point)
                } else {
                    next.place(point, color)
                };
                let board = PlainBoard::new(&next);
                let fours = Color::BOTH.map(|color| board.winning_points(color).count());
                if placed.is_ok()
                    && next.winning_line(point).is_none()
                    && fours[0] + fours[1] <= most_fours
                {
                    position = next;
                }
            }
            position.set_to_move(Color::BOTH[rng.below(2)]);
            position
        },
    )
}

/// Seeded random positions. `SOLVER_CASES` multiplies their number.
pub(crate) fn samples(
    count: u32,
    sides: std::ops::RangeInclusive<u8>,
    fours: usize,
) -> impl Iterator<Item = Position> {
    let times = std::env::var("SOLVER_CASES").map_or(1, |times| times.parse().unwrap());
    let (strategy, mut runner) = (positions(sides, fours), TestRunner::new(seeded(count)));
    (0..count * times).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// Counts the cases that reached a check, so that none passes for want of them.
#[derive(Default)]
pub(crate) struct Tally([usize; Rule::ALL.len()]);

impl Tally {
    pub(crate) fn add(&mut self, position: &Position) {
        self.0[position.rule() as usize] += 1;
    }

    pub(crate) fn total(&self) -> usize {
        self.0.iter().sum()
    }

    pub(crate) fn expect_for_each_rule(&self, least: usize, what: &str) {
        println!("{what}: {:?}", self.0);
        assert!(self.0.iter().all(|&count| count >= least), "too few {what}");
    }
}

/// The position of a pos string on a 15x15 board.
pub(crate) fn position(rule: Rule, moves: &str) -> Position {
    Position::parse(rule, Size::default(), moves).unwrap()
}
