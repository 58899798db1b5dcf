//! A record as other programs read it.

use std::time::Duration;

use amoba_records::{Game, Size, pos};
use anyhow::Result;

use crate::record::{Outcome, Record, Score};

pub fn game(record: &Record) -> Result<Game> {
    let mut game = Game::from_points(pos::parse(&record.moves)?);
    game.size = Some(Size::square(record.size));
    game.rule = Some(record.rule.number());
    game.black = record.black.clone();
    game.white = record.white.clone();
    game.outcome = Some(match record.result {
        Outcome::Black => amoba_records::Outcome::BlackWins,
        Outcome::White => amoba_records::Outcome::WhiteWins,
        Outcome::Draw => amoba_records::Outcome::Draw,
    });
    game.reason = record.explanation();
    game.comment = format!("game {}", record.game);
    let thoughts = record.times_ms.iter().zip(&record.scores);
    for (step, (&time_ms, score)) in game
        .moves
        .iter_mut()
        .zip(thoughts)
        .skip(record.opening_stones)
    {
        step.time = Some(Duration::from_millis(time_ms));
        step.comment = match score {
            Some(Score::Eval(value)) => format!("ev {value}"),
            Some(Score::Win(plies)) => format!("ev +M{plies}"),
            Some(Score::Loss(plies)) => format!("ev -M{plies}"),
            None => String::new(),
        };
    }
    Ok(game)
}
