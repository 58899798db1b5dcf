//! From games to training positions.

use amoba::Score;
use amoba::internal::{Board, Cell};
use anyhow::Result;
use clap::Args;

use crate::game::Game;
use crate::label::Label;
use crate::learn::TrainingPosition;

pub const USUAL_TEMPERATURE: u16 = 32;
/// A move with less than these odds against the best one's counts as having none.
pub const LEAST_ODDS: f32 = 1e-4;

/// How scores become targets.
#[derive(Args, Clone, Copy)]
pub struct Targets {
    /// TD(λ): how much of a position's target comes from the next one's, and not from its own score
    #[arg(long, default_value_t = 0.7, value_parser = fraction)]
    pub lambda: f64,
    /// Where several moves have scores: the points behind the best that divide a move's chance by e
    #[arg(long, value_name = "POINTS", default_value_t = USUAL_TEMPERATURE, value_parser = clap::value_parser!(u16).range(1..))]
    pub temperature: u16,
}

pub fn fraction(text: &str) -> Result<f64> {
    let number = text.parse()?;
    anyhow::ensure!((0.0..=1.0).contains(&number), "it must be from 0 to 1");
    Ok(number)
}

/// Each turn's value target: its own score, blended with the next turn's target by TD(λ).
/// What follows a stray move says nothing of the position before it.
fn values(game: &Game, lambda: f64) -> Vec<f32> {
    let mut next: Option<f64> = None;
    let backwards = game.turns.iter().rev().map(|turn| {
        let own = turn.label.score.win_rate();
        let is_open = turn.played == turn.label.best && matches!(turn.label.score, Score::Eval(_));
        let later = next.filter(|_| is_open).map_or(own, |theirs| 1.0 - theirs);
        *next.insert(own + lambda * (later - own)) as f32
    });
    let mut targets: Vec<f32> = backwards.collect();
    targets.reverse();
    targets
}

impl Targets {
    /// Visits each position of a game and of its branches that a search would ask the model about.
    pub fn for_each(self, game: &Game, visit: &mut dyn FnMut(&TrainingPosition)) -> Result<()> {
        let mut board = Board::new(&game.start()?);
        for (turn, value) in game.turns.iter().zip(values(game, self.lambda)) {
            offer(&board, value, &self.odds(&turn.label), visit);
            for branch in &turn.branches {
                (branch.path.iter()).for_each(|&point| board.make(Cell::at(point)));
                let value = branch.label.score.win_rate() as f32;
                offer(&board, value, &self.odds(&branch.label), visit);
                branch.path.iter().for_each(|_| board.undo());
            }
            board.make(Cell::at(turn.played));
        }
        Ok(())
    }

    /// Each scored move's odds of being the best. Where every move loses, their order saves nothing.
    fn odds(self, label: &Label) -> Vec<(Cell, f32)> {
        let odds = |score| match (label.score, score) {
            (Score::Eval(best), Score::Eval(points)) => {
                ((points - best).min(0) as f32 / f32::from(self.temperature)).exp()
            }
            // Each further move that a win takes halves its odds.
            (Score::Win(least), Score::Win(plies)) => {
                (-(plies.saturating_sub(least) as f32) / 2.0).exp2()
            }
            _ => 0.0,
        };
        let moves = label
            .moves()
            .map(|(point, score)| (Cell::at(point), odds(score)));
        moves.filter(|&(_, odds)| odds >= LEAST_ODDS).collect()
    }
}

/// Visits a position, unless the patterns decide it. `odds` has the best move first. Its policy is
/// learned only if a search would try that move.
pub fn offer(
    board: &Board,
    value: f32,
    odds: &[(Cell, f32)],
    visit: &mut dyn FnMut(&TrainingPosition),
) {
    if board.is_decided() {
        return;
    }
    let mut choices = board.choices();
    let (mut moves, mut chances) = (Vec::new(), Vec::new());
    if odds
        .first()
        .is_some_and(|&(best, _)| choices.contains(best))
    {
        for &(cell, odds) in odds {
            if choices.contains(cell) {
                choices.remove(cell);
                moves.push(cell);
                chances.push(odds);
            }
        }
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|odds| *odds /= total);
        moves.extend(choices.iter());
    }
    visit(&TrainingPosition {
        board,
        value,
        moves: &moves,
        chances: &chances,
    });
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
            label: Label {
                best,
                score,
                others: Vec::new(),
            },
            played,
            branches: Vec::new(),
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
        assert_eq!(values(&game, 0.5), [0.5, 0.625, 0.25, 1.0]);
    }

    #[test]
    fn the_positions_learned_are_those_that_a_search_asks_the_net_about() {
        use amoba::internal::{Rng, Sampler};
        let position = amoba::Position::parse(Rule::Freestyle, Size::default(), "h8h7i9k7");
        let (position, sampler) = (position.unwrap(), Sampler::new(200, Rng::new(1)).into());
        let mut limits = amoba::Limits::default();
        (limits.nodes, limits.sampler) = (Some(2_000), Some(std::sync::Arc::clone(&sampler)));
        (amoba::Engine::new().search(&position, &limits, &Default::default(), |_| {})).unwrap();
        let mut learned = 0;
        for path in sampler.take() {
            let board = Board::new(&position.after(&path).unwrap());
            offer(&board, 0.5, &[], &mut |_| learned += 1);
        }
        assert_eq!(learned, 200);
        // White faces a four, and Black has an open one to make.
        for moves in ["h8g8i8a1j8a3k8", "h8a1i8a3j8a5"] {
            let position = amoba::Position::parse(Rule::Freestyle, Size::default(), moves);
            offer(&Board::new(&position.unwrap()), 0.5, &[], &mut |_| {
                panic!("{moves}")
            });
        }
    }

    #[test]
    fn a_move_gets_odds_by_how_far_it_lies_behind_the_best() {
        let odds = |scores: &[Score]| {
            let mut moves = (0..).map(|x| Point::new(x, 0)).zip(scores.iter().copied());
            let (best, score) = moves.next().unwrap();
            let label = Label {
                best,
                score,
                others: moves.collect(),
            };
            let targets = Targets {
                lambda: 0.0,
                temperature: 50,
            };
            targets
                .odds(&label)
                .iter()
                .map(|&(_, odds)| odds)
                .collect::<Vec<_>>()
        };
        use Score::*;
        assert_eq!(
            odds(&[Eval(20), Eval(20), Eval(-30), Eval(-900), Loss(6)]),
            [1.0, 1.0, (-1f32).exp()]
        );
        assert_eq!(odds(&[Win(7), Win(11), Eval(900)]), [1.0, 0.25]);
        assert!(odds(&[Loss(8), Loss(4)]).is_empty());
    }
}
