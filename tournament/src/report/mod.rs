//! The `report` command: the games of one or more folders as a summary and as one HTML page.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use amoba_progress::{print, say};
use amoba_records::write_atomically;
use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::{
    cli::ReportArgs,
    record::Record,
    settings::Settings,
    stats::Estimate,
    store::{self, GameSet},
    summary::Summary,
    tally::Tally,
};

/// How many points the Elo chart has, at most.
const CHART_POINTS: usize = 200;

/// What the page's script is given.
#[derive(Serialize)]
struct Page<'a> {
    title: String,
    conditions: Vec<String>,
    summary: &'a Summary,
    names: &'a [String],
    /// After so many games, the ratings, or in a match the first engine's lead.
    history: Vec<(u64, Vec<Option<Estimate>>)>,
    games: Vec<&'a Record>,
}

pub fn report(args: &ReportArgs) -> Result<()> {
    let Pool { tournaments, games } = Pool::read(&args.folders)?;
    let all_settings = || tournaments.iter().map(|(settings, _)| settings);
    let first = &tournaments[0].0;
    let names = distinct(all_settings().flat_map(Settings::names));
    let sprt = first
        .sprt
        .filter(|_| names.len() == 2 && all_settings().all(|settings| settings.sprt == first.sprt));
    let exclude_forfeits =
        args.exclude_forfeits || all_settings().any(|settings| settings.exclude_forfeits);

    let mut tally = Tally::new(names, sprt, exclude_forfeits);
    let mut history = Vec::new();
    let stride = games.len().div_ceil(CHART_POINTS).next_multiple_of(2);
    for (count, (run, record)) in (1..).zip(&games) {
        tally.add(*run, record);
        if count % stride == 0 || count == games.len() {
            let estimates = match tally.names.len() {
                2 => vec![tally.lead(0, 1)],
                _ => tally.ratings(),
            };
            history.push((tally.games, estimates));
        }
    }

    let summary = Summary::of(&tally);
    let (rule, size) = (first.conditions.rule, first.conditions.size);
    let engines = all_settings().flat_map(|settings| &settings.engines);
    let page = Page {
        title: format!("{} games of {rule} on {size}x{size}", games.len()),
        conditions: distinct(engines.map(|engine| format!("{}: {}", engine.name, engine.limits))),
        summary: &summary,
        names: &tally.names,
        history,
        games: games.iter().map(|(_, record)| record).collect(),
    };
    let path = args
        .out
        .clone()
        .unwrap_or_else(|| args.folders[0].join("report.html"));
    print(&summary)?;
    write_atomically(&path, page.html()?)?;
    say(&format!("wrote {}", path.display()));
    Ok(())
}

impl Page<'_> {
    fn html(&self) -> Result<String> {
        // With no `<` in it, no name or engine output can end the script element.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        let page = include_str!("page.html").replace("/*style*/", include_str!("page.css"));
        Ok(page
            .replace("/*script*/", include_str!("page.js"))
            .replace("/*data*/", &data))
    }
}

/// The games of several folders. Shards of one tournament share an entry, and a copied record counts once.
#[derive(Default)]
struct Pool {
    tournaments: Vec<(Settings, GameSet)>,
    /// Each game with a number for its run: a tournament that was played twice has two.
    games: Vec<(usize, Record)>,
}

impl Pool {
    fn read(folders: &[PathBuf]) -> Result<Self> {
        let mut pool = Self::default();
        let mut repeats = 0;
        let mut places: HashMap<(usize, u64), Vec<usize>> = HashMap::new();
        for folder in folders {
            let settings = store::require_settings(folder)?;
            let tournament = pool
                .enter(&settings)
                .with_context(|| folder.display().to_string())?;
            store::read_games(folder, &settings, |record| {
                let earlier = places.entry((tournament, record.game)).or_default();
                if earlier.iter().any(|&place| pool.games[place].1 == record) {
                    repeats += 1;
                } else {
                    // A folder holds a game once, so no tournament has more runs than there are folders.
                    let run = tournament * folders.len() + earlier.len();
                    earlier.push(pool.games.len());
                    pool.tournaments[tournament].1.insert(record.game);
                    pool.games.push((run, record));
                }
                Ok(())
            })?;
        }
        if folders.len() > 1 {
            // The order of the schedule, so that the SPRT's verdict does not depend on that of the shards.
            pool.games.sort_by_key(|(run, record)| (*run, record.game));
        }
        if repeats > 0 {
            say(&format!(
                "warning: {repeats} games are in more than one folder, and count once"
            ));
        }
        pool.warn_of_weak_evidence();
        Ok(pool)
    }

    fn warn_of_weak_evidence(&self) {
        let plays = self
            .games
            .iter()
            .map(|(_, game)| (&game.black, &game.white, &game.moves));
        let copies = self.games.len() - plays.collect::<HashSet<_>>().len();
        if copies > 0 {
            say(&format!(
                "warning: {copies} games repeat another move for move, which overstates certainty"
            ));
        }
        for (settings, games) in &self.tournaments {
            let whole = Settings {
                shard: None,
                ..settings.clone()
            }
            .schedule();
            let found = whole.games().filter(|&game| games.contains(game)).count() as u64;
            if found < whole.len() && settings.sprt.is_none() {
                say(&format!(
                    "warning: only {found} of the {} scheduled games are here",
                    whole.len()
                ));
            }
        }
    }

    /// The index of the tournament that has these settings.
    fn enter(&mut self, settings: &Settings) -> Result<usize> {
        if let Some(index) = self
            .tournaments
            .iter()
            .position(|(known, _)| known.has_same_games(settings))
        {
            return Ok(index);
        }
        if let Some((first, _)) = self.tournaments.first() {
            let game = |settings: &Settings| {
                format!(
                    "{} on size {}",
                    settings.conditions.rule, settings.conditions.size
                )
            };
            ensure!(
                game(settings) == game(first),
                "its games are {}, and the first folder's {}",
                game(settings),
                game(first)
            );
            let changes = Settings {
                shard: first.shard,
                ..settings.clone()
            }
            .changes_since(first);
            say(&format!(
                "warning: pooling different tournaments by engine name ({})",
                changes.join("; ")
            ));
        }
        self.tournaments
            .push((settings.clone(), GameSet::default()));
        Ok(self.tournaments.len() - 1)
    }
}

fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
