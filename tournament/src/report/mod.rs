//! The `report` command: the games of one or more folders as a summary, as JSON and as one HTML page.

mod effort;
mod json;
mod openings;
mod page;
mod pool;

use std::{collections::HashSet, path::Path, process::ExitCode};

use amoba_progress::{print, say};
use amoba_records::Destination;
use amoba_stats::Estimate;
use anyhow::{Result, ensure};
use serde::Serialize;

use crate::{
    cli::ReportArgs,
    settings::Settings,
    store,
    summary::{self, Summary},
    tally::Tally,
};
use effort::Effort;
use pool::Pool;

/// How many points a chart over the games has, at most.
const CHART_POINTS: usize = 200;

pub fn report(args: &ReportArgs) -> Result<ExitCode> {
    let beside_games = || (!args.json).then(|| args.folders[0].join("report.html"));
    let page_path = args.out.clone().or_else(beside_games);
    let page_file = page_path.as_deref().map(page_file).transpose()?;
    let pool = Pool::read(&args.folders)?;
    for warning in &pool.warnings {
        say(&format!("warning: {warning}"));
    }
    let results = Results::of(&pool, args.exclude_forfeits);
    ensure!(
        results.tally.sprt.is_some() || !args.sprt_exit_code,
        "--sprt-exit-code needs games that were all played with the same --sprt"
    );
    if args.json {
        summary::failures(&results.tally).for_each(|failure| say(&failure));
        print(json::write(&results)?)?;
    } else {
        print(Summary::of(&results.tally, args.nelo))?;
    }
    if let Some((mut file, path)) = page_file.zip(page_path) {
        file.write(page::write(&results)?)?;
        say(&format!("wrote {}", path.display()));
    }
    Ok(summary::exit_code(&results.tally, args.sprt_exit_code))
}

/// A report replaces only an earlier report. A run's own files may be empty, or yet to be made.
fn page_file(path: &Path) -> Result<Destination> {
    let file = Destination::replacing(path);
    ensure!(
        !store::is_own_file(path) && (!file.exists() || path.is_file() && page::may_replace(path)),
        "{} is not a report, and is left as it is: choose another --out",
        path.display()
    );
    Ok(file)
}

struct Results<'a> {
    pool: &'a Pool,
    tally: Tally,
    /// In the order of the tally's names.
    efforts: Vec<Effort>,
    charts: Charts,
}

#[derive(Default, Serialize)]
struct Charts {
    /// After so many games, the ratings, or in a match the first engine's lead.
    history: Vec<(u64, Vec<Option<Estimate>>)>,
    /// After so many games, the SPRT's log-likelihood ratio.
    llrs: Vec<(u64, f64)>,
}

impl<'a> Results<'a> {
    fn warnings(&self) -> Vec<String> {
        summary::failures(&self.tally)
            .chain(self.pool.warnings.iter().cloned())
            .collect()
    }

    fn of(pool: &'a Pool, exclude_forfeits: bool) -> Self {
        let settings = || pool.tournaments.iter();
        let names = distinct(settings().flat_map(Settings::names));
        let sprt = pool.first().sprt;
        let is_one_test = names.len() == 2 && settings().all(|other| other.sprt == sprt);
        let exclude_forfeits = exclude_forfeits || settings().any(|it| it.exclude_forfeits);
        let efforts = effort::of_each(&names, pool);
        let mut tally = Tally::new(names, sprt.filter(|_| is_one_test), exclude_forfeits);

        let mut charts = Charts::default();
        let stride = pool.games.len().div_ceil(CHART_POINTS).next_multiple_of(2);
        for (count, game) in (1..).zip(&pool.games) {
            let was_open = tally.verdict.is_none();
            tally.add(game.run, &game.record);
            let has_decided = was_open && tally.verdict.is_some();
            if count % stride == 0 || count == pool.games.len() || has_decided {
                charts.add(&tally);
            }
        }
        Self {
            pool,
            tally,
            efforts,
            charts,
        }
    }
}

impl Charts {
    fn add(&mut self, tally: &Tally) {
        let estimates = match tally.names.len() {
            2 => vec![tally.lead(0, 1)],
            _ => tally.ratings(),
        };
        self.history.push((tally.games, estimates));
        let llr = tally.sprt.map(|sprt| sprt.llr(&tally.meetings[0][1].pairs));
        self.llrs.extend(llr.map(|llr| (tally.games, llr)));
    }
}

fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
