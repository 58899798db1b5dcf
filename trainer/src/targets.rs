//! From games to training positions.

use amoba::Score;
use amoba::internal::{Board, Cell};
use anyhow::Result;

use crate::game::Game;
use crate::learn::{Learner, TrainingPosition};

/// Each turn's value target: its own score, blended with the next turn's target by TD(λ).
/// What follows a stray move says nothing of the position before it.
fn targets(game: &Game, lambda: f64) -> Vec<f32> {
    let mut next: Option<f64> = None;
    let backwards = game.turns.iter().rev().map(|turn| {
        let own = turn.score.win_rate();
        let is_open = turn.played == turn.best && matches!(turn.score, Score::Eval(_));
        let later = next.filter(|_| is_open).map_or(own, |theirs| 1.0 - theirs);
        *next.insert(own + lambda * (later - own)) as f32
    });
    let mut targets: Vec<f32> = backwards.collect();
    targets.reverse();
    targets
}

/// A sample for each position that a search would ask the model about.
pub fn samples<L: Learner>(learner: &L, game: &Game, lambda: f64) -> Result<Vec<L::Sample>> {
    let (mut board, mut samples) = (Board::new(&game.start()?), Vec::new());
    for (turn, value) in game.turns.iter().zip(targets(game, lambda)) {
        if !board.faces_four() && board.quick_win().is_none() {
            let (best, mut moves) = (Cell::at(turn.best), Vec::new());
            let choices = board.defences().unwrap_or_else(|| board.candidates());
            // Where every move loses, their order saves nothing.
            if choices.contains(best) && !matches!(turn.score, Score::Loss(_)) {
                moves.push(best);
                moves.extend(choices.iter().filter(|&cell| cell != best));
            }
            let (board, moves) = (&board, &moves[..]);
            samples.push(learner.sample(&TrainingPosition {
                board,
                value,
                moves,
            }));
        }
        board.make(Cell::at(turn.played));
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use amoba::{Point, Rule, Size};

    use super::*;
    use crate::game::Turn;

    #[test]
    fn a_proof_fades_back_through_the_game_as_far_as_a_stray_move() {
        let (best, stray) = (Point::new(0, 0), Point::new(1, 1));
        let turn = |played, score| Turn {
            best,
            played,
            score,
        };
        let level = Score::Eval(0);
        let game = Game {
            rule: Rule::Freestyle,
            size: Size::default(),
            opening: Vec::new(),
            turns: vec![
                turn(stray, level),
                turn(best, level),
                turn(best, level),
                turn(best, Score::Win(9)),
            ],
        };
        assert_eq!(targets(&game, 0.5), [0.5, 0.625, 0.25, 1.0]);
    }
}
