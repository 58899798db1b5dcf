//! Threes, fours and fives as a player sees them: which stones make them up.
//!
//! The engine's patterns name no stones, so these are found by trying moves until the rule sees a five.

use amoba::internal::{Board, Cell, DIRECTIONS, Threat, moves_of};
use amoba::{Color, Point, Position};
use serde::Serialize;

use crate::puzzles::counting::fives;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ShapeKind {
    /// One more stone makes it an open four.
    OpenThree,
    Four,
    /// No one stone stops it.
    OpenFour,
    Five,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Shape {
    pub kind: ShapeKind,
    pub stones: Vec<Point>,
}

fn with(position: &Position, point: Point, side: Color) -> Position {
    let mut next = position.clone();
    // A point that is taken keeps its stone.
    let _ = next.place(point, side);
    next
}

/// One line through a stone. Whether a row on it wins is left to the rule.
struct Row {
    stone: Point,
    side: Color,
    points: Vec<Point>,
}

impl Row {
    fn gaps<'a>(&'a self, on: &'a Position) -> impl Iterator<Item = Point> + 'a {
        self.points.iter().copied().filter(|&at| on.is_free(at))
    }

    /// For each gap that makes a five, its other stones.
    fn fours(&self, on: &Position) -> Vec<Vec<Point>> {
        let four = |gap| {
            let mut five = with(on, gap, self.side).winning_line(self.stone)?;
            five.retain(|&at| at != gap);
            Some(five)
        };
        self.gaps(on).filter_map(four).collect()
    }

    /// Where six in a row win too, a stone beyond one end does not make it any less open.
    fn open_four(&self, on: &Position) -> Option<Vec<Point>> {
        let shared = |pair: &[Vec<Point>]| -> Vec<Point> {
            (pair[0].iter().copied().filter(|at| pair[1].contains(at))).collect()
        };
        let four = (self.fours(on).windows(2).map(shared)).find(|stones| stones.len() >= 4)?;
        let fails = |block| !self.fours(&with(on, block, !self.side)).is_empty();
        self.gaps(on).all(fails).then_some(four)
    }

    fn shapes(&self, position: &Position) -> Vec<Shape> {
        let own = |at: &&Point| position.color_at(**at) == Some(self.side);
        if self.points.iter().filter(own).count() < 3 {
            return Vec::new();
        }
        let mut line = Position::new(position.rule(), position.size());
        for &(at, color) in position.stones() {
            if self.points.contains(&at) {
                line = with(&line, at, color);
            }
        }
        let all = |kind, rows: Vec<Vec<Point>>| {
            let shapes = rows.into_iter().map(|stones| Shape { kind, stones });
            shapes.collect()
        };
        if let Some(five) = line.winning_line(self.stone) {
            return all(ShapeKind::Five, vec![five]);
        }
        if let Some(four) = self.open_four(&line) {
            return all(ShapeKind::OpenFour, vec![four]);
        }
        let mut fours = self.fours(&line);
        fours.dedup();
        if !fours.is_empty() {
            return all(ShapeKind::Four, fours);
        }
        let turn = position.with_to_move(self.side);
        let three = self.gaps(&line).find_map(|gap| {
            let mut stones = self.open_four(&with(&line, gap, self.side))?;
            stones.retain(|&at| at != gap);
            (stones.len() == 3 && !turn.is_foul(gap)).then_some(stones)
        });
        all(ShapeKind::OpenThree, three.into_iter().collect())
    }
}

/// Those that a stone of `side` has on this point, or would have there.
pub fn through(position: &Position, stone: Point, side: Color) -> Vec<Shape> {
    let position = with(position, stone, side);
    let row = |direction: i32| {
        // The point past a five's end decides an overline, and a block in caro.
        let line = (-5..=5).map(|step| Cell::at(stone).shifted(step * direction).point());
        let mut points = Vec::from_iter(line.filter(|&at| position.size().contains(at)));
        points.sort();
        Row {
            stone,
            side,
            points,
        }
        .shapes(&position)
    };
    DIRECTIONS.into_iter().flat_map(row).collect()
}

/// Each point where `side` makes five, with its four. If there is none, each where it makes an open
/// four, with its three.
pub(crate) fn threats(position: &Position, side: Color) -> Vec<(Point, Shape)> {
    let becoming = |made: ShapeKind, kind: ShapeKind, point: Point| {
        let mut shapes = through(position, point, side).into_iter();
        let mut stones = shapes.find(|shape| shape.kind == made)?.stones;
        stones.retain(|&at| at != point);
        Some((point, Shape { kind, stones }))
    };
    let fives = fives(position, side);
    if !fives.is_empty() {
        let four = |point| becoming(ShapeKind::Five, ShapeKind::Four, point);
        return fives.into_iter().filter_map(four).collect();
    }
    let turn = position.with_to_move(side);
    let board = Board::new(&turn);
    let points = (board.cells_with(side, Threat::Unstoppable)).map(|cell| cell.point());
    let three = |point| becoming(ShapeKind::OpenFour, ShapeKind::OpenThree, point);
    (points.filter(|&at| !turn.is_foul(at)).filter_map(three)).collect()
}

/// The strongest shapes that `side` has on the board, as one. A four makes a three beside it wait.
pub fn worst_threat(position: &Position, side: Color) -> Option<Shape> {
    let own = position.stones_of(side);
    let shapes: Vec<_> = own.flat_map(|at| through(position, at, side)).collect();
    let kind = shapes.iter().map(|shape| shape.kind).max()?;
    let stones = on_board(position, shapes.iter().filter(|it| it.kind == kind));
    Some(Shape { kind, stones })
}

/// Those of their stones that are on the board, each once.
pub fn on_board<'a>(position: &Position, shapes: impl Iterator<Item = &'a Shape>) -> Vec<Point> {
    let all: Vec<_> = shapes.flat_map(|shape| &shape.stones).collect();
    let points = moves_of(position).into_iter();
    points.filter(|at| all.contains(&at)).collect()
}

#[cfg(test)]
mod tests {
    use amoba::{Rule, Size};

    use super::ShapeKind::*;
    use super::*;

    #[test]
    fn a_row_is_named_as_its_rule_has_it() {
        for (rule, row, expected) in [
            (Rule::Freestyle, "..XXX..", Some((OpenThree, 3))),
            (Rule::Freestyle, ".XX.X.", Some((OpenThree, 3))),
            (Rule::Freestyle, "OXXX...", None),
            (Rule::Freestyle, "XXX...", None),
            (Rule::Freestyle, "O.XXX.O", None),
            (Rule::Freestyle, ".X.X.X.", None),
            (Rule::Freestyle, "O.XXX..X", Some((OpenThree, 3))),
            (Rule::Standard, "O.XXX..X", None),
            (Rule::Freestyle, ".XXXX.X", Some((OpenFour, 4))),
            (Rule::Freestyle, ".XX.XX.", Some((Four, 4))),
            (Rule::Freestyle, ".X.XXX.X", Some((Four, 5))),
            (Rule::Freestyle, "O.XXXX..", Some((OpenFour, 4))),
            (Rule::Caro, "O.XXXX..", Some((Four, 4))),
            (Rule::Caro, "OXXXX.O", None),
            (Rule::Freestyle, "OXXX.XXO", Some((Four, 5))),
            (Rule::Standard, "OXXX.XXO", None),
            (Rule::Standard, "OXXXX.XO", None),
        ] {
            let mut position = Position::new(rule, Size::default());
            for (x, sign) in (0..).zip(row.chars()).filter(|it| it.1 != '.') {
                let color = Color::BOTH[usize::from(sign == 'O')];
                position.place(Point::new(x, 7), color).unwrap();
            }
            let found = worst_threat(&position, Color::Black);
            let found = found.map(|shape| (shape.kind, shape.stones.len()));
            assert_eq!(found, expected, "{rule} {row}");
        }
    }

    /// `threats` asks the engine's patterns where to look, and `worst_threat` tries every stone.
    #[test]
    fn the_quick_and_the_plain_search_find_the_same_threats() {
        let (mut rng, mut seen) = (amoba::internal::Rng::new(7), [0; 2]);
        for &rule in Rule::ALL.iter().cycle().take(60) {
            let mut position = Position::new(rule, Size::square(9).unwrap());
            let mut points: Vec<_> = position.size().points().collect();
            rng.shuffle(&mut points);
            for point in points.into_iter().take(40) {
                if position.play(point).is_err() || position.outcome().is_some() {
                    break;
                }
                let side = !position.to_move();
                let quick = threats(&position, side);
                let plain = worst_threat(&position, side);
                let kind = plain.as_ref().map(|it| it.kind.min(Four));
                let place = format!("{rule} {:?}", position.stones());
                assert_eq!(quick.first().map(|it| it.1.kind), kind, "{place}");
                if let Some(plain) = plain {
                    let is_among =
                        |it: &(_, Shape)| it.1.stones.iter().all(|at| plain.stones.contains(at));
                    assert!(quick.iter().any(is_among), "{place}");
                    seen[usize::from(plain.kind > OpenThree)] += 1;
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
    }
}
