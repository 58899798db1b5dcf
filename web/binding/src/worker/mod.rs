//! The engine, for a worker to run one job at a time.

mod study;

use std::time::Duration;

use amoba::internal::{BENCH_DEPTH, bench};
use amoba::opening::{Action, decide};
use amoba::{Clock, Control, Engine, Limits, Point, Size};
use amoba_study::puzzles::Question;
use amoba_study::session::THINKING_TIME;
use anyhow::Result;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::{Finding, Job, Word, plain, words};

const HINT_TIME: Duration = Duration::from_secs(1);
const OPENING_TIME: Duration = Duration::from_millis(1_500);

#[wasm_bindgen]
extern "C" {
    /// The worker's script sets these two on its global object.
    #[wasm_bindgen(js_namespace = host, js_name = saysStop)]
    fn says_stop() -> bool;
    #[wasm_bindgen(js_namespace = host)]
    fn report(finding: JsValue);
}

#[wasm_bindgen]
pub struct Thinker {
    /// Kept apart, so that a weak level learns nothing from a hint.
    opponent: Engine,
    analyst: Engine,
}

#[wasm_bindgen]
impl Thinker {
    pub fn start() -> Thinker {
        #[cfg(target_family = "wasm")]
        Control::poll_host(says_stop);
        Thinker {
            opponent: Engine::new(),
            analyst: Engine::new(),
        }
    }

    /// A move keeps to the game's clock, if there is one. What a stopped job finds is worthless.
    pub fn run(
        &mut self,
        job: Ts<Job>,
        seed: u32,
        millis_left: Option<u32>,
        increment_millis: u32,
    ) -> Fallible<Ts<Finding>> {
        let mut clock = Clock::per_move(THINKING_TIME);
        clock.left = millis_left.map(|left| Duration::from_millis(left.into()));
        clock.increment = Duration::from_millis(increment_millis.into());
        Ok(self.find(job.to_rust()?, seed.into(), clock)?.into_ts()?)
    }
}

impl Thinker {
    fn find(&mut self, job: Job, seed: u64, clock: Clock) -> Result<Finding> {
        let (opponent, analyst) = (&mut self.opponent, &mut self.analyst);
        Ok(match job {
            Job::Move { position, level } => {
                stones(&[level.choose(opponent, &position.build()?, &Control::new(clock), seed)?])
            }
            Job::Hint { position } => {
                let (limits, control) = (Limits::default(), within(HINT_TIME));
                let report = analyst.search(&position.build()?, &limits, &control, |_| {})?;
                stones(&[report.best_move()])
            }
            Job::Decide {
                rule,
                side,
                opening,
            } => {
                let opening = opening.build(rule.0, Size::square(side)?)?;
                let (limits, control) = (Limits::default(), within(OPENING_TIME));
                let actions = words(&decide(analyst, &opening, &limits, &control, seed)?);
                Finding::Actions { actions }
            }
            Job::Analyse { position, lines } => study::analyse(analyst, &position.build()?, lines)?,
            Job::PlayOut { position, line } => {
                stones(&study::play_out(analyst, position.build()?, &line)?)
            }
            Job::Judge {
                puzzle,
                position,
                known,
            } => {
                let question = Question::from_parts(puzzle, position.build()?, plain(&known));
                let answer = question.answer(&Control::default())?.into();
                Finding::Answer { answer }
            }
            Job::Review { track } => study::review(&track)?,
            Job::Retry {
                position,
                point,
                better,
            } => study::retry(analyst, position.build()?, point.0, &better)?,
            Job::Bench => {
                let (nodes, elapsed) = bench(&mut Engine::new(), BENCH_DEPTH)?;
                let seconds = elapsed.as_secs_f64();
                Finding::Speed { nodes, seconds }
            }
        })
    }
}

fn within(time: Duration) -> Control {
    Control::new(Clock::per_move(time))
}

fn stones(points: &[Point]) -> Finding {
    let actions = points.iter().map(|&point| Word(Action::Stone(point)));
    Finding::Actions {
        actions: actions.collect(),
    }
}

/// Shows the page what a job has found so far.
fn show(finding: &Finding) {
    if let Ok(finding) = finding.into_ts() {
        report(finding.js_value());
    }
}
