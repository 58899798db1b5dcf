use anyhow::{Context, Result, ensure};

use super::cell::STEPS;
use super::{Board, Cell, Color, Outcome, Point, Rule, Size, parse_moves};

/// The stones on a board, the rule and the side to move.
///
/// A position holds whatever it is given: it neither refuses a foul nor stops at a five.
/// Ask [`Position::outcome`] after each move to referee a game.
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
        for point in moves {
            position.play(point)?;
        }
        Ok(position)
    }

    /// The position after the moves of a [pos string](parse_moves) such as `h8i9j10`.
    pub fn parse(rule: Rule, size: Size, moves: &str) -> Result<Position> {
        let mut position = Position::new(rule, size);
        for (number, point) in (1..).zip(parse_moves(moves)?) {
            (position.play(point)).with_context(|| format!("move {number}"))?;
        }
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

    /// One side's stones, oldest first.
    pub fn stones_of(&self, color: Color) -> impl Iterator<Item = Point> {
        let own = self.stones.iter().filter(move |stone| stone.1 == color);
        own.map(|stone| stone.0)
    }

    /// The points taken by neither side.
    pub(crate) fn dead(&self) -> &[Point] {
        &self.dead
    }

    #[doc(hidden)]
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// Gives the turn to this side.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    /// The same stones, with this side to move.
    pub fn with_to_move(&self, color: Color) -> Position {
        let mut turned = self.clone();
        turned.to_move = color;
        turned
    }

    /// Places a stone for the side to move, and passes the turn.
    pub fn play(&mut self, point: Point) -> Result<()> {
        self.place(point, self.to_move)?;
        self.to_move = !self.to_move;
        Ok(())
    }

    /// The position that these moves lead to.
    pub fn after(&self, moves: &[Point]) -> Result<Position> {
        let mut next = self.clone();
        moves.iter().try_for_each(|&point| next.play(point))?;
        Ok(next)
    }

    /// Takes back the newest stone, if there is one, and gives the turn to its side.
    pub fn undo(&mut self) -> Option<Point> {
        let (point, color) = self.stones.pop()?;
        self.to_move = color;
        Some(point)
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
        self.size.check(point)?;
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

    #[doc(hidden)]
    pub fn count_free(&self) -> usize {
        self.size.area() - self.stones.len() - self.dead.len()
    }

    /// Whether playing this point would be a foul for the side to move.
    pub fn is_foul(&self, point: Point) -> bool {
        self.rule.has_fouls(self.to_move)
            && self.is_free(point)
            && Board::new(self).is_foul(Cell::at(point))
    }

    /// Whether the side to move may play this point: it is free, and no foul.
    pub fn is_legal(&self, point: Point) -> bool {
        self.is_free(point) && !self.is_foul(point)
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

    /// How the game has ended, or `None` while it goes on.
    ///
    /// A five counts wherever it stands. Only the last move can be a foul: that is the newest
    /// stone, if it is black and white is to move.
    pub fn outcome(&self) -> Option<Outcome> {
        const SIDE: usize = Size::MAX_SIDE as usize;
        let mut grid = [[None; SIDE]; SIDE];
        for &(point, color) in &self.stones {
            grid[usize::from(point.y)][usize::from(point.x)] = Some(color);
        }
        let color_at = |point: Point| grid[usize::from(point.y)][usize::from(point.x)];
        let five = self.stones.iter().rev().find_map(|&(point, winner)| {
            let line = self.winning_line_on(color_at, point)?;
            Some(Outcome::Five { winner, line })
        });
        five.or_else(|| self.last_move_if_foul().map(Outcome::Foul))
            .or_else(|| self.is_full().then_some(Outcome::FullBoard))
    }

    fn last_move_if_foul(&self) -> Option<Point> {
        let mut before = self.clone();
        let point = before.undo()?;
        (before.to_move != self.to_move && before.is_foul(point)).then_some(point)
    }

    /// The winning run through the stone on this point, from end to end, if there is one.
    pub fn winning_line(&self, point: Point) -> Option<Vec<Point>> {
        self.winning_line_on(|point| self.color_at(point), point)
    }

    fn winning_line_on(
        &self,
        color_at: impl Fn(Point) -> Option<Color>,
        point: Point,
    ) -> Option<Vec<Point>> {
        let color = color_at(point)?;
        STEPS.into_iter().find_map(|direction| {
            let at = |steps| self.size.walk(point, direction, steps);
            let holds = |steps, color| at(steps).and_then(&color_at) == Some(color);
            let end = |sign: i32| {
                (1..)
                    .map(|steps| sign * steps)
                    .find(|&steps| !holds(steps, color))
            };
            let (before, after) = (end(-1)?, end(1)?);
            let enclosed = holds(before, !color) && holds(after, !color);
            self.rule
                .wins(color, (after - before - 1) as u32, enclosed)
                .then(|| (before + 1..after).filter_map(at).collect())
        })
    }

    fn check_free(&self, point: Point) -> Result<()> {
        self.size.check(point)?;
        ensure!(self.is_free(point), "{point} is occupied");
        Ok(())
    }
}

pub fn free_points(position: &Position) -> impl Iterator<Item = Point> {
    (position.size().points()).filter(|&point| position.is_free(point))
}

/// The stones' points, oldest first.
pub fn moves_of(position: &Position) -> Vec<Point> {
    position.stones().iter().map(|stone| stone.0).collect()
}

/// Whether they have one rule, one board and the same side to move, so that a proof may serve both.
pub fn is_same_game(a: &Position, b: &Position) -> bool {
    (a.rule(), a.size(), a.to_move()) == (b.rule(), b.size(), b.to_move())
}

/// Black's stones and White's, oldest first.
pub fn stones_by_color(position: &Position) -> [Vec<Point>; 2] {
    Color::BOTH.map(|color| position.stones_of(color).collect())
}

/// Whether the stones make a game from the empty board, with no set-up and no pass.
pub fn is_in_turn(position: &Position) -> bool {
    let colors = position
        .stones
        .iter()
        .map(|stone| stone.1)
        .chain([position.to_move]);
    (colors.enumerate()).all(|(ply, color)| color == Color::BOTH[ply % 2])
}

/// The position after a move on a point that is known to be free.
pub fn after(position: &Position, point: Point) -> Position {
    position.after(&[point]).expect("the point is free")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::reference::position;

    #[test]
    fn each_rule_has_its_own_idea_of_a_win() {
        let winners = |moves| {
            let winner = |&rule| position(rule, moves).outcome()?.winner();
            Rule::ALL.iter().map(winner).collect::<Vec<_>>()
        };
        let (black, white) = (Some(Color::Black), Some(Color::White));
        assert_eq!(winners("d8a1e8a3f8a5g8a7h8"), [black; 5]);
        assert_eq!(winners("d8a1e8a3f8a5g8a7h8o1o15"), [black; 5]);
        let six = "d8a1e8a3f8a5h8a7i8a9g8";
        assert_eq!(winners(six), [black, None, white, black, None]);
        let enclosed = "d8c8e8i8f8a5g8a7h8";
        assert_eq!(winners(enclosed), [black, black, black, None, None]);
    }

    #[test]
    fn a_foul_ends_the_game_until_it_is_taken_back() {
        let before = position(Rule::Renju, "f8a1g8c1h6e1h7g1");
        let (mut played, mut placed, foul) = (before.clone(), before.clone(), Point::new(7, 7));
        played.play(foul).unwrap();
        placed.place(foul, Color::Black).unwrap();
        assert_eq!(played.outcome(), Some(Outcome::Foul(foul)));
        assert_eq!(placed.outcome(), None);
        assert_eq!(played.undo(), Some(foul));
        assert_eq!((played.outcome(), played), (None, before));
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let moves = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5";
        let full = Position::parse(Rule::Freestyle, Size::square(5).unwrap(), moves).unwrap();
        assert_eq!(full.outcome(), Some(Outcome::FullBoard));
    }
}
