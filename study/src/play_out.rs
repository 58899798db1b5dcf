//! Carries a won line on to its five, which the search's own line may stop short of, and shows it.

use amoba::solve::Verdict;
use amoba::{Color, Control, Engine, Point, Position, Score};
use anyhow::Result;

use crate::puzzles::is_trapped;
use crate::{Effort, Game, Line};

/// For each move, and then for a move of the winner's that the first has not proved.
const EFFORTS: [Effort; 2] = [Effort::Nodes(50_000), Effort::Nodes(1_000_000)];

impl Line {
    /// Lengthens a proved win or loss for as long as the win stays proved, and gives the winner.
    /// It is quickest with the engine that found the line.
    pub fn play_out(&mut self, engine: &mut Engine, start: &Position) -> Result<Color> {
        let winner = match self.score {
            Score::Win(_) => start.to_move(),
            _ => !start.to_move(),
        };
        let mut position = start.after(&self.moves)?;
        // A browser stops every control at once.
        let control = Control::default();
        while position.outcome().is_none() && !is_trapped(&position) && !control.is_stopped() {
            let mut onward = Vec::new();
            for effort in EFFORTS {
                let best = effort.search(engine, &position, None)?;
                if position.to_move() != winner || matches!(best.score, Score::Win(_)) {
                    onward.push(best.moves[0]);
                } else if let Verdict::Win { line, .. } = effort.for_solver().solve(&position) {
                    onward = line;
                } else {
                    continue;
                }
                break;
            }
            if onward.is_empty() {
                break;
            }
            onward.iter().try_for_each(|&point| position.play(point))?;
            self.moves.extend(onward);
        }
        Ok(winner)
    }
}

/// A sitting that steps through such a line.
pub struct Walk {
    pub start: usize,
    moves: usize,
}

impl Walk {
    /// The line becomes a variation with this note, and its first move is made.
    pub fn new(game: &mut Game, moves: &[Point], note: &str) -> Result<Walk> {
        game.add_variation(moves, note)?;
        let (start, moves) = (game.ply() - 1, moves.len());
        Ok(Walk { start, moves })
    }

    /// How many of its moves are made at this ply. Where there is no such number, the sitting ends.
    pub fn step_at(&self, ply: usize) -> Option<usize> {
        ply.checked_sub(self.start).filter(|&it| it <= self.moves)
    }
}

#[cfg(test)]
mod tests {
    use amoba::Rule;

    use super::*;
    use crate::game::tests::{FOUR_THREE, at, game};

    #[test]
    fn a_win_and_a_loss_are_played_out_to_the_five() {
        for (moves, score, first) in [("", Score::Win(5), "h8"), ("h8", Score::Loss(4), "i8")] {
            let mut game = game(Rule::Freestyle, &format!("{FOUR_THREE}{moves}"));
            let moves = vec![at(first)];
            let mut line = Line { score, moves };
            let winner = line.play_out(&mut Engine::new(), game.position()).unwrap();
            (line.moves.iter()).for_each(|&point| game.play(point).unwrap());
            assert_eq!((winner, game.winner()), (Color::Black, Some(Color::Black)));
            assert_eq!(game.ply(), 15);
        }
    }

    #[test]
    fn a_walk_lasts_from_its_position_to_its_last_move() {
        let mut game = game(Rule::Freestyle, "h8a1");
        let walk = Walk::new(&mut game, &[at("i8"), at("a2")], "").unwrap();
        assert_eq!(walk.step_at(game.ply()), Some(1));
        let steps = [1, 2, 4, 5].map(|ply| walk.step_at(ply));
        assert_eq!(steps, [None, Some(0), Some(2), None]);
    }
}
