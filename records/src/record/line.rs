//! Replays a path of the tree, as a position to start from and moves in turn.

use super::properties::{Area, cells, point_value};
use super::{Move, NodeId, Record};
use crate::board::MAX_SIDE;
use crate::error::{Cause, Result, ensure};
use crate::{Color, Point, Size, board};

const SETUP: [(&str, Option<Color>); 3] = [
    ("AB", Some(Color::Black)),
    ("AW", Some(Color::White)),
    ("AE", None),
];

/// The way to a node. Every stone is on the board and on a cell of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Black's and White's stones at the start, in any counts. The start is the last node on the way
    /// that sets up stones or hands over the turn, or else the root.
    pub setup: [Vec<Point>; 2],
    /// The side to move at the start.
    pub first: Color,
    /// The moves from there, in turn, each with its node. `None` is a pass.
    pub moves: Vec<(NodeId, Option<Point>)>,
}

impl Line {
    /// The side to move after the moves.
    pub fn to_move(&self) -> Color {
        Color::BOTH[(self.first as usize + self.moves.len()) % 2]
    }
}

/// A bit for each cell, so that a rectangle costs no more than its rows.
type Rows = [u32; MAX_SIDE as usize];

fn has(rows: &Rows, point: Point) -> bool {
    rows[usize::from(point.y)] >> point.x & 1 == 1
}

#[derive(Default)]
struct Board {
    stones: [Rows; 2],
    /// The cells in the order in which they were first used, and the same as a set.
    order: Vec<Point>,
    used: Rows,
}

impl Board {
    fn fill(&mut self, area: Area, side: Option<Color>) {
        for (y, columns) in area.rows() {
            let row = usize::from(y);
            self.order.extend(cells(y, columns & !self.used[row]));
            self.used[row] |= columns;
            self.stones[0][row] &= !columns;
            self.stones[1][row] &= !columns;
            if let Some(side) = side {
                self.stones[side as usize][row] |= columns;
            }
        }
    }

    fn in_order(&self, stones: [Rows; 2]) -> [Vec<Point>; 2] {
        stones.map(|rows| {
            let stones = self.order.iter().filter(|&&point| has(&rows, point));
            stones.copied().collect()
        })
    }

    /// Applies a node's set-up stones. False if it has none.
    fn set_up(&mut self, record: &Record, node: NodeId, size: Size) -> Result<bool> {
        let (mut added, mut any) = ([Rows::default(); 2], false);
        for area in record.setup_areas(node) {
            let (side, area) = area?;
            ensure!(size.contains(area.far), Cause::SetupOffBoard { size });
            if let Some(side) = side {
                for (y, columns) in area.rows() {
                    let both = added[!side as usize][usize::from(y)] & columns;
                    if let Some(point) = cells(y, both).next() {
                        return Err(Cause::BothColours { point }.into());
                    }
                    added[side as usize][usize::from(y)] |= columns;
                }
            }
            self.fill(area, side);
            any = true;
        }
        Ok(any)
    }
}

impl Record {
    pub fn sets_up(&self, node: NodeId) -> bool {
        (SETUP.iter()).any(|it| self.property(node, it.0).next().is_some())
    }

    /// What a node puts on the board. `None` empties the cells.
    pub(crate) fn setup_areas(
        &self,
        node: NodeId,
    ) -> impl Iterator<Item = Result<(Option<Color>, Area)>> {
        let lists = self.properties(node).filter_map(|list| {
            let (_, side) = SETUP.into_iter().find(|it| it.0 == list.name)?;
            Some((side, list))
        });
        lists.flat_map(|(side, list)| {
            let values = list.raw_values().filter(|value| !value.trim().is_empty());
            values.map(move |value| Ok((side, Area::parse(value)?)))
        })
    }

    /// The last node of the main line that shows no more than so many moves.
    pub fn node_after(&self, moves: usize) -> NodeId {
        let next = self.moves().nth(moves);
        next.map_or(self.end(), |(next, _)| {
            self.parent(next).unwrap_or(NodeId::ROOT)
        })
    }

    /// Puts Black's and White's stones on the board at a node that has no move, and says who is next.
    pub fn set_setup(&mut self, node: NodeId, stones: [&[Point]; 2], to_move: Color) {
        for (name, stones) in ["AB", "AW"].into_iter().zip(stones) {
            self.set_property(node, name, stones.iter().copied().map(point_value));
        }
        self.set_turn(node, to_move);
    }

    pub(crate) fn set_turn(&mut self, node: NodeId, to_move: Color) {
        self.set_text(node, "PL", ["B", "W"][to_move as usize]);
    }

    /// Black's and White's stones that a node would leave on an empty board.
    pub(crate) fn stones_set_up(&self, node: NodeId, size: Size) -> Result<[Vec<Point>; 2]> {
        let mut board = Board::default();
        board.set_up(self, node, size)?;
        Ok(board.in_order(board.stones))
    }

    pub(crate) fn stated_turn(&self, node: NodeId) -> Option<Color> {
        match self.property(node, "PL").next()?.trim().chars().next()? {
            'B' | 'b' | '1' => Some(Color::Black),
            'W' | 'w' | '2' => Some(Color::White),
            _ => None,
        }
    }

    /// The way to a node. Reading a file checks only its main line, so a variation may fail here.
    pub fn line(&self, end: NodeId) -> Result<Line> {
        self.ensure_sound()?;
        let size = self.size.unwrap_or(Size::square(MAX_SIDE));
        let mut board = Board::default();
        let (mut setup, mut moves) = (board.stones, Vec::new());
        let (mut first, mut due, mut number) = (None, None, 0);
        for node in self.path(end) {
            let step = self.move_at(node);
            let stated = self.stated_turn(node).filter(|_| step.is_none());
            if board.set_up(self, node, size)? || stated.is_some_and(|side| Some(side) != due) {
                (setup, first, due) = (board.stones, stated, stated);
                moves.clear();
            }
            let Some(Move { side, point }) = step else {
                continue;
            };
            number += 1;
            // The first move's own colour counts for more than `PL`.
            if moves.is_empty() {
                first = Some(side);
            } else {
                ensure!(due == Some(side), Cause::OutOfTurn { number, side });
            }
            if let Some(point) = point {
                size.check_move(number, point)?;
                if board.stones.iter().any(|rows| has(rows, point)) {
                    let earlier = moves.iter().rev().position(|&(_, at)| at == Some(point));
                    let cause = match earlier.map(|back| number - 1 - back) {
                        Some(earlier) => Cause::OnStone {
                            number,
                            point,
                            earlier,
                        },
                        None => Cause::OnSetupStone { number, point },
                    };
                    return Err(cause.into());
                }
                let (near, far) = (point, point);
                board.fill(Area { near, far }, Some(side));
            }
            moves.push((node, point));
            due = Some(!side);
        }

        let setup = board.in_order(setup);
        let next = self.continuation(end).skip(1);
        let next = next.take_while(|&node| self.setup_areas(node).next().is_none());
        let next = next.filter_map(|node| self.move_at(node)).next();
        let next = next.filter(|_| moves.is_empty()).map(|step| step.side);
        Ok(Line {
            first: next.or(first).unwrap_or(board::turn_by_count(&setup)),
            setup,
            moves,
        })
    }

    /// The main line as moves in turn, Black first, where it can be put so.
    ///
    /// Set-up stones become moves, and passes at the very end are left out.
    pub fn points(&self) -> Result<Vec<Point>> {
        let line = self.line(self.end())?;
        let ([black, white], first) = (&line.setup, line.first);
        ensure!(
            black.len() == white.len() + first as usize,
            Cause::NotInTurn {
                black: black.len(),
                white: white.len(),
                to_move: first
            }
        );
        let mut points = Vec::new();
        for (index, &stone) in black.iter().enumerate() {
            points.push(stone);
            points.extend(white.get(index));
        }
        let last = line.moves.iter().rposition(|(_, point)| point.is_some());
        for (number, (_, point)) in (1..).zip(&line.moves[..last.map_or(0, |last| last + 1)]) {
            points.push(point.ok_or(Cause::Pass { number })?);
        }
        Ok(points)
    }
}
