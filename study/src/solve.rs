//! A forced win for the side to move: by fours, by threats, or else by the full search.

use std::time::Duration;

use amoba::solve::{Verdict, by_fours, by_threats};
use amoba::{Clock, Control, Engine, Point, Position, Report, Score};
use anyhow::Error;

use crate::{Line, check_search};

/// Once either side has its answer, the other goes on until this share of the time has passed.
/// The solver's win is the plainer one, and the search may yet find a win by a quiet move.
const LEAST_SHARE: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Means {
    FewestFours,
    /// Time ran out before shorter wins were ruled out.
    Fours,
    Threats,
}

/// What the solvers found.
pub enum Proof {
    Win(Means, Vec<Point>),
    NoWin,
    /// Time ran out, perhaps after a win by fours was ruled out.
    Unknown {
        has_no_fours: bool,
    },
}

pub struct Answer {
    pub proof: Proof,
    /// The full search's choice, unless the solvers have a win or the board is full.
    pub best: Option<Line>,
    /// The cause, if a fault in Amoba cut a search short.
    pub internal_error: Option<Error>,
}

impl Answer {
    /// `report` is what `engine` found beside the solvers.
    pub fn new(
        position: &Position,
        proof: Proof,
        report: Option<Report>,
        engine: &mut Engine,
    ) -> Answer {
        let report = report.filter(|report| report.depth > 0 && !matches!(proof, Proof::Win(..)));
        let mut best = report.map(Line::from);
        let mut internal_error = check_search(engine).err();
        if let Some(line) = best.as_mut().filter(|it| matches!(it.score, Score::Win(_))) {
            internal_error = internal_error.or(line.play_out(engine, position).err());
        }
        Answer {
            proof,
            best,
            internal_error,
        }
    }

    /// The solvers' win, or else the full search's.
    pub fn win(&self) -> Option<&[Point]> {
        if let Proof::Win(_, line) = &self.proof {
            return Some(line);
        }
        let best = self.best.as_ref()?;
        matches!(best.score, Score::Win(_)).then_some(&best.moves)
    }
}

/// For the fours, the threats and the full search. Fours have a limit of their own, so that a maze
/// of them cannot hide a simple win by threes.
pub fn budget(time: Duration) -> [Control; 3] {
    [time / 2, time, time].map(|it| Control::new(Clock::per_move(it)))
}

pub fn is_settled(spent: Duration, time: Duration, solvers_done: bool, search_won: bool) -> bool {
    spent >= time.mul_f64(LEAST_SHARE) && (solvers_done || search_won)
}

/// A win stops the full `search` beside the solvers.
pub fn prove(position: &Position, fours: &Control, threats: &Control, search: &Control) -> Proof {
    let proof = by_solvers(position, fours, threats);
    if matches!(proof, Proof::Win(..)) {
        search.stop();
    }
    proof
}

fn by_solvers(position: &Position, fours: &Control, threats: &Control) -> Proof {
    let has_no_fours = match by_fours(position, fours) {
        Verdict::Win {
            line,
            is_shortest: true,
            ..
        } => return Proof::Win(Means::FewestFours, line),
        Verdict::Win { line, .. } => return Proof::Win(Means::Fours, line),
        verdict => verdict == Verdict::NoWin,
    };
    match by_threats(position, threats) {
        Verdict::Win { line, .. } => Proof::Win(Means::Threats, line),
        Verdict::NoWin => Proof::NoWin,
        Verdict::Unknown => Proof::Unknown { has_no_fours },
    }
}
