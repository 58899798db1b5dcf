//! The engine, for a worker to run one job at a time.

use std::time::Duration;

use amoba::internal::{BENCH_DEPTH, bench};
use amoba::opening::Action;
use amoba::{Color, Control, Engine, Limits, Report, Score};
use amoba_openings::names::Name;
use amoba_study::puzzles::Question;
use amoba_study::review::{Brief, Review, retry};
use amoba_study::stretch::Stretch;
use amoba_study::sweep::Sweep;
use amoba_study::table::{self, Engines, Table};
use amoba_study::{Effort, Game, Turn};
use amoba_theory::{Playbook, Search, Solo};
use anyhow::{Context, Result, bail};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::{Candidate, Finding, Inquiry, Job, Line, Reviewed, open_sgf};

/// The page draws a mark for every move, so it hears of them no more often than this.
const SWEEP_NEWS: Duration = Duration::from_millis(400);

#[wasm_bindgen]
extern "C" {
    /// The worker's script sets these on its global object.
    #[wasm_bindgen(js_namespace = host, js_name = saysStop)]
    fn says_stop() -> bool;
    #[wasm_bindgen(js_namespace = host)]
    fn report(finding: JsValue);
    #[wasm_bindgen(js_namespace = host)]
    fn panicked(cause: &str);
}

#[wasm_bindgen]
pub struct Thinker(Engines, Solo);

#[wasm_bindgen]
impl Thinker {
    pub fn start() -> Thinker {
        #[cfg(target_family = "wasm")]
        Control::poll_host(says_stop);
        // Nothing catches a panic in WebAssembly: it ends the worker, and only this hook learns why.
        std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
        Thinker(Engines::new(1), Solo::default())
    }

    /// What a stopped job finds is worthless. `file` is its proof or book, or else empty.
    pub fn run(&mut self, job: Ts<Job>, file: &[u8]) -> Fallible<Ts<Finding>> {
        Ok(find(self, job.to_rust()?, file)?.into_ts()?)
    }
}

fn find(Thinker(engines, prover): &mut Thinker, job: Job, file: &[u8]) -> Result<Finding> {
    Ok(match job {
        Job::Think { table, clock, seed } => {
            let mut table =
                Table::parse(table.as_bytes())?.with_clock(table::Clock::parse(&clock)?);
            table.seed = seed;
            let thought = table.think(engines, file, &table.control())?;
            let (actions, plies) = (thought.actions, thought.proven_plies);
            Finding::Actions { actions, plies }
        }
        Job::Prove { position } => {
            let proof = prover.prove(&position.build()?, |search| show(&proving(search)))?;
            let bytes = proof.map(|proof| proof.to_bytes());
            bytes.map_or(Finding::NoProof, |bytes| Finding::Proof { bytes })
        }
        Job::Follow { position } => {
            let found = Playbook::from_bytes(file)?.winning_move(&position.build()?);
            let (point, plies) = found.context("the proof has no move here")?;
            let (actions, plies) = (vec![Action::Stone(point)], Some(plies));
            Finding::Actions { actions, plies }
        }
        Job::Analyse { inquiry, lines } => analyse(&mut engines.analyst, &inquiry, lines)?,
        Job::Sweep {
            inquiry,
            aim,
            part,
            parts,
        } => {
            let position = inquiry.position.build()?;
            let moves = Sweep::new(&position, &inquiry.blocked, aim, part, parts);
            sweep(&mut engines.analyst, moves, inquiry.is_endless)?
        }
        Job::PlayOut { position, line } => {
            let mut line = line.build()?;
            let winner = line.play_out(&mut engines.analyst, &position.build()?)?;
            let moves = line.moves;
            Finding::Win { moves, winner }
        }
        Job::Judge {
            puzzle,
            position,
            known,
        } => {
            let question = Question {
                kind: puzzle,
                position: position.build()?,
                known,
            };
            let answer = question.answer(&Control::default())?;
            Finding::Answer { answer }
        }
        Job::Review { turns, part, parts } => {
            let turns = (turns.iter()).map(|(before, at)| Turn::alone(before.build()?, *at));
            let turns = turns.collect::<Result<_>>()?;
            review(Stretch::new(turns, part, parts, Effort::REVIEW))?
        }
        Job::ReviewGame { sgf, rule } => review_game(&open_sgf(&sgf, rule)?)?,
        Job::Retry {
            position,
            point,
            better,
        } => {
            let (before, better) = (position.build()?, better.build()?);
            let (score, holds) = retry(&mut engines.analyst, &before, point, &better)?;
            let score = score.into();
            Finding::Verdict { score, holds }
        }
        Job::Bench => {
            let (nodes, elapsed) = bench(&mut Engine::new(), BENCH_DEPTH)?;
            let seconds = elapsed.as_secs_f64();
            Finding::Speed { nodes, seconds }
        }
    })
}

fn analyse(engine: &mut Engine, inquiry: &Inquiry, lines: usize) -> Result<Finding> {
    let mut limits = Limits::default();
    (limits.lines, limits.barred) = (lines, inquiry.blocked.to_vec());
    let finding = |report: &Report| Finding::Lines {
        depth: report.depth,
        lines: (report.lines.iter())
            .map(|it| Candidate {
                line: Line::new(it.score, &it.moves),
                twins: it.twins.clone(),
            })
            .collect(),
    };
    let effort = match inquiry.is_endless {
        true => Effort::ENDLESS,
        false => Effort::ANALYSIS,
    };
    let report = effort.report(engine, &inquiry.position.build()?, limits, |it| {
        show(&finding(it))
    })?;
    Ok(finding(&report))
}

fn sweep(engine: &mut Engine, mut sweep: Sweep, is_endless: bool) -> Result<Finding> {
    let (watch, mut due) = (Control::default(), Duration::ZERO);
    loop {
        sweep.step(engine)?;
        let is_over = sweep.is_over(watch.elapsed(), is_endless) || says_stop();
        if !is_over && (!sweep.is_whole() || watch.elapsed() < due) {
            continue;
        }
        let values = sweep.values().iter();
        let estimates = values
            .clone()
            .filter(|it| matches!(it.line.score, Score::Eval(_)));
        let finding = Finding::Lines {
            depth: estimates.map(|it| it.depth).max().unwrap_or(1),
            lines: (values.map(|it| Candidate {
                line: Line::new(it.line.score, &it.line.moves),
                twins: it.twins.to_vec(),
            }))
            .collect(),
        };
        if is_over {
            return Ok(finding);
        }
        show(&finding);
        due = watch.elapsed() + SWEEP_NEWS;
    }
}

fn proving(search: &Search) -> Finding {
    let (refuted, replies) = search.tally();
    Finding::Proving {
        refuted,
        replies,
        positions: search.progress().1,
        found: search.is_whole(),
    }
}

fn review(mut stretch: Stretch) -> Result<Finding> {
    while let Some((index, judgement)) = stretch.next().transpose()? {
        let judgement = judgement.into();
        let finding = Finding::Judgement { index, judgement };
        if stretch.is_over() || says_stop() {
            return Ok(finding);
        }
        show(&finding);
    }
    bail!("the game has no moves")
}

fn review_game(game: &Game) -> Result<Finding> {
    let mut review = Review::new(game, None)?;
    for judgement in review.analysis(Engine::new(), Effort::REVIEW) {
        if says_stop() {
            return Ok(Finding::Reviewing { share: 0.0 });
        }
        review.add(judgement?);
        let share = review.judgements().len() as f64 / review.turns().len() as f64;
        show(&Finding::Reviewing { share });
    }
    let brief = Brief::of(&review, Name::of(review.game().position()), &Color::BOTH);
    let judgements = review.judgements().iter().map(|it| it.clone().into());
    let judgements = judgements.collect();
    let text = Reviewed { brief, judgements }.write()?;
    Ok(Finding::Reviewed { text })
}

/// Shows the page what a job has found so far.
fn show(finding: &Finding) {
    if let Ok(finding) = finding.into_ts() {
        report(finding.js_value());
    }
}
