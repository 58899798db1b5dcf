//! Looks for a win with the solvers and the full search side by side.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use amoba::{Control, Limits, Position, Report, Score};
use amoba_study::solve::{Answer, budget, is_settled, prove};
use anyhow::{Result, anyhow};

use crate::task::{CRASHED, full_engine};

const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub fn solve(position: &Position, time: Duration) -> Result<Answer> {
    let [fours, threats, search] = budget(time);
    let mut engine = full_engine();
    let has_won = AtomicBool::new(false);
    let (proof, best) = thread::scope(|scope| {
        let mut limits = Limits::default();
        limits.analysis = true;
        let (engine, search, threats) = (&mut engine, &search, &threats);
        let note =
            |report: &Report| has_won.store(matches!(report.score(), Score::Win(_)), Relaxed);
        let searcher = scope.spawn(move || engine.search(position, &limits, search, note).ok());
        let solver = scope.spawn(|| prove(position, &fours, threats, search));
        while !solver.is_finished() || !searcher.is_finished() {
            let (is_done, has_won) = (solver.is_finished(), has_won.load(Relaxed));
            if is_settled(search.elapsed(), time, is_done, has_won) {
                [&fours, threats, search]
                    .into_iter()
                    .for_each(Control::stop);
            }
            thread::sleep(POLL_INTERVAL);
        }
        (solver.join(), searcher.join())
    });
    let (Ok(proof), Ok(report)) = (proof, best) else {
        return Err(anyhow!(CRASHED));
    };
    Ok(Answer::new(position, proof, report, &mut engine))
}
