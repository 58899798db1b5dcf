//! What the worker is asked, and what it finds.

use amoba::opening::Action;
use amoba::{Color, Point, Rule};
use amoba_study::puzzles::{Answer, Kind};
use amoba_study::sweep::Aim;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Candidate, Judgement, Line, Position, Score};

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Inquiry {
    pub position: Position,
    /// Moves to leave out.
    pub blocked: Vec<Point>,
    pub is_endless: bool,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Job {
    /// Finds `actions`: Amoba's next step in this saved game, or the hint on a person's turn.
    Think {
        table: String,
        clock: String,
        seed: u64,
    },
    /// Finds `lines`, again after each depth.
    Analyse { inquiry: Inquiry, lines: usize },
    /// Finds `lines`, again and again: one for each legal move in this share of them.
    Sweep {
        inquiry: Inquiry,
        aim: Aim,
        part: usize,
        parts: usize,
    },
    /// Finds `win`: a proven win or loss, played out.
    PlayOut { position: Position, line: Line },
    /// Finds `answer`, to a move in a puzzle.
    Judge {
        puzzle: Kind,
        position: Position,
        known: Vec<Point>,
    },
    /// Finds a `judgement` of each move in this stretch, from the last. A move with no point is a pass.
    Review {
        turns: Vec<(Position, Option<Point>)>,
        part: usize,
        parts: usize,
    },
    /// Finds `reviewed`, after a `reviewing` for each move. The `rule` is for a game that states none.
    ReviewGame { sgf: String, rule: Rule },
    /// Finds `verdict`, on a second try where a review has found a mistake.
    Retry {
        position: Position,
        point: Point,
        better: Line,
    },
    /// Finds `proof` or `noProof`, after any number of `proving`. If it is stopped, it can go on.
    Prove { position: Position },
    /// Finds `actions`: the winning move of the proof that comes with the job.
    Follow { position: Position },
    /// Finds `speed`.
    Bench,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Finding {
    Actions {
        actions: Vec<Action>,
        /// For a move of a proof: the most plies to the five.
        plies: Option<u32>,
    },
    Proving {
        refuted: usize,
        replies: usize,
        positions: usize,
        /// Whether only the check is left.
        found: bool,
    },
    Proof {
        bytes: Vec<u8>,
    },
    NoProof,
    Lines {
        depth: u32,
        lines: Vec<Candidate>,
    },
    Answer {
        answer: Answer,
    },
    Win {
        moves: Vec<Point>,
        winner: Color,
    },
    Judgement {
        index: usize,
        judgement: Judgement,
    },
    Reviewing {
        /// From 0 to 1.
        share: f64,
    },
    Reviewed {
        text: String,
    },
    Verdict {
        score: Score,
        holds: bool,
    },
    Speed {
        nodes: u64,
        seconds: f64,
    },
}
