//! Looks for a win with the solvers and the full search side by side.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use amoba::solve::{Verdict, by_fours, by_threats};
use amoba::{Control, Limits, Point, Position, Report, Score};
use amoba_study::{Line, check_search};
use anyhow::{Error, Result, anyhow};

use crate::task::{full_engine, within};

/// Once either side has its answer, the other goes on until this share of the time has passed.
/// The solver's win is the plainer one, and the search may yet find a win by a quiet move.
const LEAST_SHARE: f64 = 0.1;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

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
    pub fn win_by_search(&self) -> Option<&[Point]> {
        let best = self.best.as_ref()?;
        matches!(best.score, Score::Win(_)).then_some(&best.moves)
    }
}

pub fn solve(position: &Position, time: Duration) -> Result<Answer> {
    let [fours, threats, search] = [time / 2, time, time].map(within);
    let (mut engine, least) = (full_engine(), time.mul_f64(LEAST_SHARE));
    let has_won = AtomicBool::new(false);
    let (proof, best) = thread::scope(|scope| {
        let mut limits = Limits::default();
        limits.analysis = true;
        let (engine, search, threats) = (&mut engine, &search, &threats);
        let note =
            |report: &Report| has_won.store(matches!(report.score(), Score::Win(_)), Relaxed);
        let searcher = scope.spawn(move || engine.search(position, &limits, search, note).ok());
        let solver = scope.spawn(|| {
            let proof = prove(position, &fours, threats);
            if matches!(proof, Proof::Win(..)) {
                search.stop();
            }
            proof
        });
        while !solver.is_finished() || !searcher.is_finished() {
            if search.elapsed() >= least && (solver.is_finished() || has_won.load(Relaxed)) {
                [&fours, threats, search]
                    .into_iter()
                    .for_each(Control::stop);
            }
            thread::sleep(POLL_INTERVAL);
        }
        (solver.join(), searcher.join())
    });
    let (Ok(proof), Ok(report)) = (proof, best) else {
        return Err(anyhow!("the search crashed"));
    };
    let report = report.filter(|report| report.depth > 0 && !matches!(proof, Proof::Win(..)));
    let mut best = report.map(Line::from);
    let mut internal_error = check_search(&mut engine).err();
    if let Some(line) = best.as_mut().filter(|it| matches!(it.score, Score::Win(_))) {
        internal_error = internal_error.or(line.play_out(&mut engine, position).err());
    }
    Ok(Answer {
        proof,
        best,
        internal_error,
    })
}

/// Fours get half of the time at most, so that a maze of them cannot hide a simple win by threes.
fn prove(position: &Position, fours: &Control, threats: &Control) -> Proof {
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
