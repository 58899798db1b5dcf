//! A refereed game, with undo and redo.

use amoba::{Color, Point, Position, Rule, Size};
use anyhow::{Context, Result, bail};

use crate::notation::color_name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Five {
        winner: Color,
        line: Vec<Point>,
    },
    /// Black played a forbidden point in renju.
    Foul,
    FullBoard,
}

impl Ending {
    pub fn winner(&self) -> Option<Color> {
        match self {
            Ending::Five { winner, .. } => Some(*winner),
            Ending::Foul => Some(Color::White),
            Ending::FullBoard => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Ending::Five { winner, .. } => format!("{} wins", color_name(*winner)),
            Ending::Foul => "White wins by Black's forbidden move".into(),
            Ending::FullBoard => "The board is full: a draw".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    ending: Option<Ending>,
    /// The moves taken back, the next to redo last.
    undone: Vec<Point>,
}

impl Game {
    pub fn new(rule: Rule, size: Size) -> Game {
        Game {
            position: Position::new(rule, size),
            ending: None,
            undone: Vec::new(),
        }
    }

    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Game> {
        let mut game = Game::new(rule, size);
        for (number, &point) in (1..).zip(moves) {
            game.play(point).with_context(|| format!("move {number}"))?;
        }
        Ok(game)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The number of moves played.
    pub fn ply(&self) -> usize {
        self.position.stones().len()
    }

    pub fn moves(&self) -> Vec<Point> {
        let stones = self.position.stones();
        stones.iter().map(|&(point, _)| point).collect()
    }

    /// The moves played, followed by those that can be redone.
    pub fn whole_line(&self) -> Vec<Point> {
        let undone = self.undone.iter().rev().copied();
        self.moves().into_iter().chain(undone).collect()
    }

    /// Plays a move. A foul is a move too, and loses.
    pub fn play(&mut self, point: Point) -> Result<()> {
        if self.is_over() {
            bail!("{point} comes after the end of the game");
        }
        let (winner, is_foul) = (self.position.to_move(), self.position.is_foul(point));
        self.position.play(point)?;
        self.ending = match self.position.winning_line(point) {
            Some(line) => Some(Ending::Five { winner, line }),
            None if is_foul => Some(Ending::Foul),
            None => self.position.is_full().then_some(Ending::FullBoard),
        };
        if self.undone.pop() != Some(point) {
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes back one move, if there is one.
    pub fn undo(&mut self) -> bool {
        let Some(&(point, color)) = self.position.stones().last() else {
            return false;
        };
        self.position.remove(point).expect("the stone is there");
        self.position.set_to_move(color);
        self.ending = None;
        self.undone.push(point);
        true
    }

    /// Plays again the move last taken back, if there is one.
    pub fn redo(&mut self) -> bool {
        let next = self.undone.last().copied();
        next.is_some_and(|point| self.play(point).is_ok())
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Undoes or redoes until this many moves stand, or as near as the game allows.
    pub fn go_to(&mut self, ply: usize) {
        while self.ply() > ply && self.undo() {}
        while self.ply() < ply && self.redo() {}
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::notation::{parse_moves, pos_string};

    pub fn game(rule: Rule, moves: &str) -> Game {
        Game::from_moves(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap()
    }

    #[test]
    fn each_rule_has_its_own_idea_of_a_win() {
        let winners = |moves| {
            let winner = |&rule| game(rule, moves).ending()?.winner();
            Rule::ALL.iter().map(winner).collect::<Vec<_>>()
        };
        let (black, white) = (Some(Color::Black), Some(Color::White));
        assert_eq!(winners("d8a1e8a3f8a5g8a7h8"), [black; 5]);
        let six = "d8a1e8a3f8a5h8a7i8a9g8";
        assert_eq!(winners(six), [black, None, white, black, None]);
        let enclosed = "d8c8e8i8f8a5g8a7h8";
        assert_eq!(winners(enclosed), [black, black, black, None, None]);
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let moves = parse_moves("a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5").unwrap();
        let game = Game::from_moves(Rule::Freestyle, Size::square(5).unwrap(), &moves).unwrap();
        assert_eq!(game.ending(), Some(&Ending::FullBoard));
    }

    #[test]
    fn only_a_different_move_ends_the_chance_to_redo() {
        let mut game = game(Rule::Freestyle, "h8i9j10");
        game.go_to(0);
        game.play("h8".parse().unwrap()).unwrap();
        assert_eq!(pos_string(&game.whole_line()), "h8i9j10");
        game.play("a1".parse().unwrap()).unwrap();
        assert!(!game.redo());
        assert_eq!(pos_string(&game.whole_line()), "h8a1");
    }
}
