//! The results for scripts. Fields may be added within a version, but none changes or goes.

use std::collections::BTreeMap;

use amoba_records::Wdl;
use amoba_stats::{Estimate, Hypothesis, Model};
use serde::Serialize;

use super::Results;
use crate::{
    record::Reason,
    referee::Rule,
    tally::{Conduct, Meeting, Tally},
};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    rule: Rule,
    size: u8,
    games: u64,
    reasons: BTreeMap<Reason, u64>,
    excluded_pairs: u64,
    standings: Vec<Standing<'a>>,
    matches: Vec<Match<'a>>,
    sprt: Option<SprtState>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    rating: Option<Estimate>,
    #[serde(flatten)]
    total: Wdl,
    as_black: Wdl,
    as_white: Wdl,
    #[serde(flatten)]
    conduct: &'a Conduct,
    mean_depth: Option<f64>,
    nodes_per_second: Option<f64>,
}

/// From the side of `engine`, which was listed before `opponent`.
#[derive(Serialize)]
struct Match<'a> {
    engine: &'a str,
    opponent: &'a str,
    #[serde(flatten)]
    total: Wdl,
    pairs: [u64; 5],
    logistic: Option<Estimate>,
    normalized: Option<Estimate>,
    los: Option<f64>,
}

#[derive(Serialize)]
struct SprtState {
    model: Model,
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    llr: f64,
    lower: f64,
    upper: f64,
    verdict: Option<Hypothesis>,
    decided_after_pairs: Option<u64>,
}

pub fn write(results: &Results) -> serde_json::Result<String> {
    let Results { pool, tally, .. } = results;
    let mut reasons = BTreeMap::new();
    for game in &pool.games {
        *reasons.entry(game.record.reason).or_default() += 1;
    }
    let document = Document {
        version: VERSION,
        rule: pool.first().conditions.rule,
        size: pool.first().conditions.size,
        games: tally.games,
        reasons,
        excluded_pairs: tally.excluded_pairs,
        standings: standings(results),
        matches: matches(tally),
        sprt: sprt_state(tally),
        warnings: results.warnings(),
    };
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}

fn standings<'a>(Results { tally, efforts, .. }: &'a Results) -> Vec<Standing<'a>> {
    let standing = |(engine, rating): (usize, _)| Standing {
        name: &tally.names[engine],
        rating,
        total: tally.total(engine, Meeting::total),
        as_black: tally.total(engine, |meeting| meeting.as_black),
        as_white: tally.total(engine, |meeting| meeting.as_white),
        conduct: &tally.conduct[engine],
        mean_depth: efforts[engine].mean_depth(),
        nodes_per_second: efforts[engine].nodes_a_second(),
    };
    tally.standings().into_iter().map(standing).collect()
}

fn matches(tally: &Tally) -> Vec<Match<'_>> {
    let count = tally.names.len();
    (0..count)
        .flat_map(|engine| (engine + 1..count).map(move |opponent| (engine, opponent)))
        .map(|(engine, opponent)| {
            let meeting = &tally.meetings[engine][opponent];
            Match {
                engine: &tally.names[engine],
                opponent: &tally.names[opponent],
                total: meeting.total(),
                pairs: meeting.pairs.0,
                logistic: meeting.pairs.estimate(),
                normalized: meeting.pairs.normalized(),
                los: meeting.pairs.los(),
            }
        })
        .filter(|meeting| count == 2 || meeting.total.games() > 0)
        .collect()
}

fn sprt_state(tally: &Tally) -> Option<SprtState> {
    let sprt = tally.sprt?;
    let (lower, upper) = sprt.bounds();
    let (verdict, decided_after_pairs) = tally.verdict.unzip();
    Some(SprtState {
        model: sprt.model,
        elo0: sprt.elo0,
        elo1: sprt.elo1,
        alpha: sprt.alpha,
        beta: sprt.beta,
        llr: sprt.llr(&tally.meetings[0][1].pairs),
        lower,
        upper,
        verdict,
        decided_after_pairs,
    })
}
