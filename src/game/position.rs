use anyhow::{Result, ensure};

use super::{Board, Cell, Color, Point, Rule, Size};

/// The stones on a board, the rule and the side to move.
///
/// A position holds whatever it is given: it neither refuses a foul nor stops at a five.
/// Ask [`Position::is_foul`] and [`Position::winning_line`] to referee a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    size: Size,
    stones: Vec<(Point, Color)>,
    dead: Vec<Point>,
    to_move: Color,
}

impl Position {
    /// An empty board with black to move.
    pub fn new(rule: Rule, size: Size) -> Position {
        Position {
            rule,
            size,
            stones: Vec::new(),
            dead: Vec::new(),
            to_move: Color::Black,
        }
    }

    /// The position after these moves, black's first.
    pub fn from_moves(
        rule: Rule,
        size: Size,
        moves: impl IntoIterator<Item = Point>,
    ) -> Result<Position> {
        let mut position = Position::new(rule, size);
        moves
            .into_iter()
            .try_for_each(|point| position.play(point))?;
        Ok(position)
    }

    /// The rule that is played.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The stones, oldest first.
    pub fn stones(&self) -> &[(Point, Color)] {
        &self.stones
    }

    /// The points taken by neither side.
    pub(crate) fn dead(&self) -> &[Point] {
        &self.dead
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// Gives the turn to this side.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    /// Places a stone for the side to move, and passes the turn.
    pub fn play(&mut self, point: Point) -> Result<()> {
        self.place(point, self.to_move)?;
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Places a stone without passing the turn.
    pub fn place(&mut self, point: Point, color: Color) -> Result<()> {
        self.check_free(point)?;
        self.stones.push((point, color));
        Ok(())
    }

    /// Fills a point for neither side, as the continuous game does. It blocks like the edge.
    pub(crate) fn place_dead(&mut self, point: Point) -> Result<()> {
        self.check_free(point)?;
        self.dead.push(point);
        Ok(())
    }

    /// Empties a point without passing the turn.
    pub fn remove(&mut self, point: Point) -> Result<()> {
        self.check_on_board(point)?;
        ensure!(!self.is_free(point), "{point} is empty");
        self.stones.retain(|&(stone, _)| stone != point);
        self.dead.retain(|&dead| dead != point);
        Ok(())
    }

    /// Whose stone is on the point, if any.
    pub fn color_at(&self, point: Point) -> Option<Color> {
        self.stones
            .iter()
            .find(|&&(stone, _)| stone == point)
            .map(|&(_, color)| color)
    }

    /// Whether the point is on the board and can take a stone.
    pub fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.color_at(point).is_none() && !self.dead.contains(&point)
    }

    /// Whether no point is free.
    pub fn is_full(&self) -> bool {
        self.count_free() == 0
    }

    pub(crate) fn count_free(&self) -> usize {
        self.size.area() - self.stones.len() - self.dead.len()
    }

    /// Whether playing this point would be a foul for the side to move.
    pub fn is_foul(&self, point: Point) -> bool {
        self.rule.has_fouls(self.to_move)
            && self.is_free(point)
            && Board::new(self).is_foul(Cell::at(point))
    }

    /// The points that are fouls for the side to move, row by row. Only black in renju has any.
    pub fn fouls(&self) -> Vec<Point> {
        let board = Board::new(self);
        board
            .empty_cells()
            .iter()
            .filter(|&cell| board.is_foul(cell))
            .map(Cell::point)
            .collect()
    }

    /// The winning run through the stone on this point, from end to end, if there is one.
    pub fn winning_line(&self, point: Point) -> Option<Vec<Point>> {
        let color = self.color_at(point)?;
        [(1, 0), (0, 1), (1, 1), (-1, 1)]
            .into_iter()
            .find_map(|direction| {
                let at = |steps| self.size.walk(point, direction, steps);
                let holds =
                    |steps, color| at(steps).and_then(|point| self.color_at(point)) == Some(color);
                let end = |sign: i32| {
                    (1..)
                        .map(|steps| sign * steps)
                        .find(|&steps| !holds(steps, color))
                };
                let (before, after) = (end(-1)?, end(1)?);
                let run: Vec<Point> = (before + 1..after).filter_map(at).collect();
                let enclosed = holds(before, !color) && holds(after, !color);
                self.rule
                    .wins(color, run.len() as u32, enclosed)
                    .then_some(run)
            })
    }

    fn check_on_board(&self, point: Point) -> Result<()> {
        ensure!(
            self.size.contains(point),
            "{point} is off the {} board",
            self.size
        );
        Ok(())
    }

    fn check_free(&self, point: Point) -> Result<()> {
        self.check_on_board(point)?;
        ensure!(self.is_free(point), "{point} is occupied");
        Ok(())
    }
}
