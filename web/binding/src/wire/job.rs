//! What the worker is asked, and what it finds.

use amoba::opening::{Action, Opening, OpeningRule};
use amoba::{Point, Rule, Size};
use amoba_study::puzzles::{self, Kind};
use amoba_study::session::Level;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Candidate, Judgement, Line, Position, Score, Word, plain, words};

#[derive(Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Job {
    /// Finds `actions`: a move at this level.
    Move { position: Position, level: Level },
    /// Finds `actions`: the best move, quickly.
    Hint { position: Position },
    /// Finds `actions`: the next step of an opening.
    Decide {
        rule: Word<Rule>,
        side: u8,
        opening: OpeningState,
    },
    /// Finds `lines`, again after each depth.
    Analyse { position: Position, lines: usize },
    /// Finds `actions`: a proven win or loss, played out from its first moves.
    PlayOut { position: Position, line: Line },
    /// Finds `answer`, to a move in a puzzle.
    Judge {
        puzzle: Kind,
        position: Position,
        known: Vec<Word<Point>>,
    },
    /// Finds `judgements`, again after each move.
    Review { track: Track },
    /// Finds `verdict`, on a second try where a review has found a mistake.
    Retry {
        position: Position,
        point: Word<Point>,
        better: Line,
    },
    /// Finds `speed`.
    Bench,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Finding {
    Actions { actions: Vec<Word<Action>> },
    Lines { depth: u32, lines: Vec<Candidate> },
    Answer { answer: Answer },
    Judgements { judgements: Vec<Judgement> },
    Verdict { score: Score, holds: bool },
    Speed { nodes: u64, seconds: f64 },
}

/// A saved game holds this, so a change here needs a new version there.
#[derive(Serialize, Deserialize, Tsify)]
pub struct OpeningState {
    rule: Word<OpeningRule>,
    actions: Vec<Word<Action>>,
}

impl From<&Opening> for OpeningState {
    fn from(opening: &Opening) -> OpeningState {
        OpeningState {
            rule: Word(opening.rule()),
            actions: words(opening.actions()),
        }
    }
}

impl OpeningState {
    pub fn build(&self, rule: Rule, size: Size) -> Result<Opening> {
        Ok(Opening::new(self.rule.0, rule, size)?.restored(&plain(&self.actions))?)
    }
}

/// Moves in turn from a position. `None` is a pass.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Track {
    pub start: Position,
    pub moves: Vec<Option<Word<Point>>>,
}

/// As [`puzzles::Answer`].
#[derive(Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Answer {
    Fails {
        reply: Word<Point>,
        rest: Vec<Word<Point>>,
    },
    Holds {
        reply: Word<Point>,
    },
    Unproved {
        reply: Word<Point>,
    },
    Wins {
        line: Vec<Word<Point>>,
    },
}

impl From<puzzles::Answer> for Answer {
    fn from(answer: puzzles::Answer) -> Answer {
        match answer {
            puzzles::Answer::Fails { reply, rest } => Answer::Fails {
                reply: Word(reply),
                rest: words(&rest),
            },
            puzzles::Answer::Holds { reply } => Answer::Holds { reply: Word(reply) },
            puzzles::Answer::Unproved { reply } => Answer::Unproved { reply: Word(reply) },
            puzzles::Answer::Wins { line } => Answer::Wins { line: words(&line) },
        }
    }
}

impl From<Answer> for puzzles::Answer {
    fn from(answer: Answer) -> puzzles::Answer {
        match answer {
            Answer::Fails { reply, rest } => puzzles::Answer::Fails {
                reply: reply.0,
                rest: plain(&rest),
            },
            Answer::Holds { reply } => puzzles::Answer::Holds { reply: reply.0 },
            Answer::Unproved { reply } => puzzles::Answer::Unproved { reply: reply.0 },
            Answer::Wins { line } => puzzles::Answer::Wins { line: plain(&line) },
        }
    }
}
