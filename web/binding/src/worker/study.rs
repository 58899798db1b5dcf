//! The jobs of the analysis board.

use std::time::Duration;

use amoba::{Engine, Limits, Point, Position, Report, Score};
use amoba_study::puzzles::is_trapped;
use amoba_study::review::{Review, one_move_earlier};
use amoba_study::{Effort, Game, record};
use anyhow::Result;

use super::{says_stop, show, within};
use crate::wire::{Candidate, Finding, Line, Track, plain, words};

/// An open page should not drain a battery.
const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const PLAY_OUT_TIME: Duration = Duration::from_millis(500);
/// For a move of the winner's that the usual time has not proved.
const PROVING_TIME: Duration = Duration::from_secs(5);
/// In nodes, so that a phone's verdicts are as sound as a desktop's.
const REVIEW_EFFORT: Effort = Effort::Nodes(40_000);
const RETRY_EFFORT: Effort = Effort::Nodes(300_000);
/// A second try holds if it gives away less winning chance than this.
const TOLERATED_COST: f64 = 0.1;

pub fn analyse(engine: &mut Engine, position: &Position, lines: usize) -> Result<Finding> {
    let mut limits = Limits::default();
    (limits.lines, limits.analysis) = (lines, true);
    let finding = |report: &Report| Finding::Lines {
        depth: report.depth,
        lines: (report.lines.iter())
            .map(|it| Candidate {
                line: Line::new(it.score, &it.moves),
                twins: words(&it.twins),
            })
            .collect(),
    };
    let on_report = |report: &Report| show(&finding(report));
    let report = engine.search(position, &limits, &within(ANALYSIS_TIME), on_report)?;
    Ok(finding(&report))
}

/// The search's line may stop short of the five. This goes on for as long as the win is proved.
pub fn play_out(engine: &mut Engine, mut position: Position, line: &Line) -> Result<Vec<Point>> {
    let mut moves = plain(&line.moves[..1]);
    let winner = match line.score.into() {
        Score::Win(_) => position.to_move(),
        _ => !position.to_move(),
    };
    position.play(moves[0])?;
    while position.outcome().is_none() && !is_trapped(&position) && !says_stop() {
        let mut search = |time| engine.search(&position, &Limits::default(), &within(time), |_| {});
        let is_unproved = |report: &Report| {
            position.to_move() == winner && !matches!(report.score(), Score::Win(_))
        };
        let mut report = search(PLAY_OUT_TIME)?;
        if is_unproved(&report) {
            report = search(PROVING_TIME)?;
        }
        if is_unproved(&report) {
            break;
        }
        position.play(report.best_move())?;
        moves.push(report.best_move());
    }
    Ok(moves)
}

pub fn review(track: &Track) -> Result<Finding> {
    let start = track.start.build()?;
    let mut record = Game::from_position(&start).record().clone();
    let (mut node, mut side) = (record.end(), start.to_move());
    for point in &track.moves {
        node = record.play(node, record::step(side, point.map(|point| point.0)));
        side = !side;
    }
    let game = Game::open(record, Some(start.rule()), start.rule())?;
    let mut judgements = Vec::new();
    for judgement in Review::new(&game, Some(1))?.analysis(Engine::new(), REVIEW_EFFORT) {
        judgements.push(judgement?.into());
        if says_stop() {
            break;
        }
        show(&Finding::Judgements {
            judgements: judgements.clone(),
        });
    }
    Ok(Finding::Judgements { judgements })
}

pub fn retry(
    engine: &mut Engine,
    mut position: Position,
    point: Point,
    better: &Line,
) -> Result<Finding> {
    let (mover, best) = (position.to_move(), Score::from(better.score));
    position.play(point)?;
    let score = match position.outcome().map(|ending| ending.winner()) {
        _ if point == better.moves[0].0 => best,
        Some(None) => Score::Eval(0),
        Some(Some(winner)) if winner == mover => Score::Win(1),
        Some(Some(_)) => Score::Loss(1),
        None => one_move_earlier(RETRY_EFFORT.search(engine, &position, None)?.score),
    };
    let is_lost = matches!(score, Score::Loss(_));
    Ok(Finding::Verdict {
        score: score.into(),
        holds: !is_lost && best.win_rate() - score.win_rate() < TOLERATED_COST,
    })
}
