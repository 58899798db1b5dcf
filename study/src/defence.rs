//! Trying defences against a proof, which answers each of them.

use amoba::Point;
use anyhow::{Result, ensure};

use crate::Game;
use crate::notation::own_moves;

/// The winner's moves still to come after one with which it wins in so many plies.
pub fn moves_after(plies: usize) -> usize {
    own_moves(plies).saturating_sub(1)
}

/// Such a sitting. Its moves go into the game that it was started in.
pub struct Defence {
    /// The ply of the proved position.
    pub start: usize,
    /// The plies announced with each of the winner's moves.
    bounds: Vec<usize>,
}

impl Defence {
    /// It steps off an end mark, since the first answer goes beside that.
    pub fn new(game: &mut Game) -> Defence {
        game.leave_end_mark();
        let (start, bounds) = (game.ply(), Vec::new());
        Defence { start, bounds }
    }

    /// Whether the proof is to move.
    pub fn is_answer_due(&self, game: &Game) -> bool {
        game.ply() == self.start + 2 * self.bounds.len()
    }

    pub fn moves_left(&self) -> usize {
        self.bounds.last().map_or(0, |&plies| moves_after(plies))
    }

    /// How many defences are on the board.
    pub fn tried(&self, game: &Game) -> usize {
        game.ply().saturating_sub(self.start) / 2
    }

    /// The proof's move, which wins within `plies`. The first starts a variation, with this note.
    pub fn answer(&mut self, game: &mut Game, at: Point, plies: usize, note: &str) -> Result<()> {
        self.bounds.push(plies);
        match self.bounds.len() {
            1 => game.add_variation(&[at], note),
            _ => game.play(at),
        }
    }

    pub fn play(&self, game: &mut Game, point: Point) -> Result<()> {
        ensure!(!self.is_answer_due(game), "It is not your move");
        game.play_allowed(point)
    }

    /// Takes back the last defence, if there is one.
    pub fn take_back(&mut self, game: &mut Game) {
        if let tried @ 1.. = self.tried(game) {
            self.bounds.truncate(tried);
            game.go_to(self.start + 2 * tried - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::{at, game, open};

    #[test]
    fn it_may_start_on_the_end_of_a_game() {
        let game = &mut open("(;SZ[15]RU[0]RE[B+R];B[hh];W[ao](;)(;B[aa]))");
        assert!(game.step().is_end_mark);
        let mut defence = Defence::new(game);
        assert!(defence.is_answer_due(game));
        defence.answer(game, at("i8"), 9, "Proved").unwrap();
        defence.play(game, at("a2")).unwrap();
        assert!(defence.is_answer_due(game) && defence.tried(game) == 1);
    }

    #[test]
    fn a_takeback_returns_to_the_defenders_turn_whether_or_not_the_answer_has_come() {
        let game = &mut game(amoba::Rule::Freestyle, "h8a1");
        let mut defence = Defence::new(game);
        assert!(defence.play(game, at("i8")).is_err());
        defence.answer(game, at("i8"), 9, "Proved").unwrap();
        for is_answered in [false, true] {
            defence.play(game, at("a2")).unwrap();
            if is_answered {
                defence.answer(game, at("j8"), 5, "").unwrap();
            }
            assert_eq!(defence.is_answer_due(game), !is_answered);
            defence.take_back(game);
            assert_eq!((game.ply(), defence.moves_left()), (3, 4));
        }
    }
}
