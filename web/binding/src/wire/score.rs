//! What the engine thinks of a move.

use amoba::Point;
use amoba_study::review::{self, Fault};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Score {
    Eval { points: i32 },
    Win { plies: u16 },
    Loss { plies: u16 },
}

impl From<amoba::Score> for Score {
    fn from(score: amoba::Score) -> Score {
        match score {
            amoba::Score::Eval(points) => Score::Eval { points },
            amoba::Score::Win(plies) => Score::Win {
                plies: plies as u16,
            },
            amoba::Score::Loss(plies) => Score::Loss {
                plies: plies as u16,
            },
        }
    }
}

impl From<Score> for amoba::Score {
    fn from(score: Score) -> amoba::Score {
        match score {
            Score::Eval { points } => amoba::Score::Eval(points),
            Score::Win { plies } => amoba::Score::Win(plies.into()),
            Score::Loss { plies } => amoba::Score::Loss(plies.into()),
        }
    }
}

#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Line {
    pub score: Score,
    pub moves: Vec<Point>,
}

impl Line {
    pub fn new(score: amoba::Score, moves: &[Point]) -> Line {
        Line {
            score: score.into(),
            moves: moves.into(),
        }
    }

    pub fn build(&self) -> Result<amoba_study::Line> {
        ensure!(!self.moves.is_empty(), "a line has no moves");
        Ok(amoba_study::Line {
            score: self.score.into(),
            moves: self.moves.to_vec(),
        })
    }
}

/// One of the best lines.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Candidate {
    pub line: Line,
    /// The first move's mirror images, which are as good.
    pub twins: Vec<Point>,
}

/// A saved analysis holds these, so a change here needs a new version there.
#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    played: Score,
    rival: Option<Line>,
    is_fault: bool,
    is_missed_win: bool,
    reply: Option<Point>,
}

impl From<review::Judgement> for Judgement {
    fn from(judgement: review::Judgement) -> Judgement {
        let (is_missed_win, reply) = match judgement.fault {
            Some(Fault::MissedWin { reply }) => (true, reply),
            _ => (false, None),
        };
        Judgement {
            played: judgement.played.into(),
            rival: (judgement.rival).map(|line| Line::new(line.score, &line.moves)),
            is_fault: judgement.fault.is_some(),
            is_missed_win,
            reply,
        }
    }
}

impl Judgement {
    pub fn build(&self) -> Result<review::Judgement> {
        Ok(review::Judgement {
            played: self.played.into(),
            rival: self.rival.as_ref().map(Line::build).transpose()?,
            fault: self.is_fault.then_some(match self.is_missed_win {
                true => Fault::MissedWin { reply: self.reply },
                false => Fault::Mistake,
            }),
        })
    }
}
