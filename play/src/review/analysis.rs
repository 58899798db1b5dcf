//! Judges every move of a game against the best of the others.

use std::time::Duration;

use amoba::solve::{Verdict, by_fours};
use amoba::{Color, Control, Engine, Limits, Point, Position, Score};
use anyhow::Result;

use crate::game::Game;
use crate::notation::{color_name, mover};
use crate::task::{full_engine, within};

/// The best move other than the one played, with the play expected after it.
#[derive(Clone, Debug)]
pub struct Alternative {
    pub score: Score,
    /// Never empty.
    pub line: Vec<Point>,
}

/// Scores are for the side that made the move.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub played: Score,
    /// Not looked for when the move played is known to win.
    pub alternative: Option<Alternative>,
}

impl Judgement {
    pub fn best(&self) -> Score {
        let other = self.alternative.as_ref();
        other.map_or(self.played, |other| other.score.max(self.played))
    }

    /// The winning chance that the move gave away, from 0 to 1.
    pub fn cost(&self) -> f64 {
        self.best().win_rate() - self.played.win_rate()
    }
}

/// A game, and the judgements that have come in so far.
pub struct Review {
    pub game: Game,
    pub names: [String; 2],
    /// By the rules, or else by the record's word.
    pub winner: Option<Color>,
    /// The last move's comes first.
    judgements: Vec<Judgement>,
}

impl Review {
    pub fn new(game: &Game, names: [String; 2], stated_winner: Option<Color>) -> Review {
        let named = |side: Color| match names[side as usize].trim() {
            "" => color_name(side).into(),
            name => name.into(),
        };
        Review {
            winner: game.ending().map_or(stated_winner, |end| end.winner()),
            game: game.clone(),
            names: Color::BOTH.map(named),
            judgements: Vec::new(),
        }
    }

    pub fn add(&mut self, judgement: Judgement) {
        self.judgements.push(judgement);
    }

    pub fn moves_left(&self) -> usize {
        self.game.ply() - self.judgements.len()
    }

    /// Of the move with this index, counted from 0.
    pub fn judgement(&self, index: usize) -> Option<&Judgement> {
        self.judgements.get(self.game.ply().checked_sub(index + 1)?)
    }

    /// Black's winning chance after this many moves.
    pub fn black_chance(&self, ply: usize) -> Option<f64> {
        let (side, score) = match ply.checked_sub(1) {
            Some(index) => (mover(index), self.judgement(index)?.played),
            None => (Color::Black, self.judgement(0)?.best()),
        };
        Some(match side {
            Color::Black => score.win_rate(),
            Color::White => 1.0 - score.win_rate(),
        })
    }
}

/// Judges the moves from the last to the first, until `control` is stopped.
///
/// Going backwards, the worth of each move played is already known from what followed it. That
/// carries a win far up the game, and leaves the whole search for the other moves.
pub fn analyse(
    mut game: Game,
    time: Duration,
    control: &Control,
    mut on_judgement: impl FnMut(Judgement),
) -> Result<()> {
    let mut engine = full_engine();
    let mut played = match game.ending().map(|ending| ending.winner()) {
        Some(None) => Score::Eval(0),
        Some(Some(winner)) if winner == game.position().to_move() => Score::Loss(1),
        Some(Some(_)) => Score::Win(1),
        None => one_move_earlier(best_line(&mut engine, game.position(), None, time)?.score),
    };
    for point in game.moves().into_iter().rev() {
        if control.is_stopped() {
            break;
        }
        game.undo();
        let alternative = match played {
            Score::Win(_) => None,
            _ => Some(best_line(&mut engine, game.position(), Some(point), time)?),
        };
        let judgement = Judgement {
            played,
            alternative: alternative.filter(|other| other.line[0] != point),
        };
        played = one_move_earlier(judgement.best());
        on_judgement(judgement);
    }
    Ok(())
}

/// A position's score as that of the move which led to it.
fn one_move_earlier(score: Score) -> Score {
    match score {
        Score::Eval(points) => Score::Eval(-points),
        Score::Win(plies) => Score::Loss(plies + 1),
        Score::Loss(plies) => Score::Win(plies + 1),
    }
}

fn best_line(
    engine: &mut Engine,
    position: &Position,
    except: Option<Point>,
    time: Duration,
) -> Result<Alternative> {
    // The search would find this too, but not as the shortest line, played out to the five.
    if let Verdict::Win { line, .. } = by_fours(position, &within(time))
        && Some(line[0]) != except
    {
        let score = Score::Win(line.len() as u32);
        return Ok(Alternative { score, line });
    }
    let mut limits = Limits::default();
    limits.barred.extend(except);
    let report = engine.search(position, &limits, &within(time), |_| {})?;
    Ok(Alternative {
        score: report.score(),
        line: report.lines[0].moves.clone(),
    })
}
