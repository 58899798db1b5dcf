//! The `run` command: boards that take games from the schedule, and one ledger that they report to.

use std::{process::ExitCode, sync::Mutex, thread};

use amoba_progress::{Progress, print, say};
use anyhow::{Context, Result};

use crate::{
    cli::{EngineWords, RunArgs},
    engine::Engine,
    game::{self, Played},
    openings::{self, Opening},
    schedule::Schedule,
    settings::{Entrant, Settings},
    stop,
    store::{self, Store},
    summary::{self, Summary},
    tally::Tally,
};

pub fn run(args: &RunArgs, engines: &[EngineWords]) -> Result<ExitCode> {
    let (rule, size) = (args.table.rule, args.table.size);
    let openings = if args.swap2 {
        vec![Vec::new()]
    } else {
        openings::load(args.openings.as_deref(), rule, size)?
    };
    let settings = Settings::new(args, engines, &openings)?;
    let openings = openings::arrange(openings, size, settings.seed, settings.mirror);
    let schedule = settings.schedule();
    store::ensure_compatible(&args.out, &settings, args.extend)?;
    // This comes before the folder is made, so that a wrong setting can simply be corrected.
    let check = |entrant| Engine::new(entrant, &settings.conditions).check();
    let checked = settings.engines.iter().try_for_each(check);
    if stop::is_requested() {
        return Ok(ExitCode::from(stop::EXIT_CODE));
    }
    checked?;

    // A shard sees too few of the games to decide the test. `report` does that.
    let sprt = settings.sprt.filter(|_| settings.shard.is_none());
    let mut tally = Tally::new(settings.names(), sprt, settings.exclude_forfeits);
    let (store, done) = Store::open(&args.out, &settings, args.extend, |record| {
        tally.add(0, record)
    })?;
    announce(args, &settings, openings.len(), tally.games);
    if tally.verdict.is_some() {
        stop::request();
    }
    let progress =
        Progress::new("games", tally.games, schedule.len()).may_end_early(sprt.is_some());
    let tournament = Tournament {
        settings: &settings,
        schedule: &schedule,
        openings: &openings,
        queue: Mutex::new(Box::new(
            schedule.games().filter(move |&game| !done.contains(game)),
        )),
        ledger: Mutex::new(Ledger {
            store,
            tally,
            progress,
            error: None,
        }),
    };
    thread::scope(|scope| {
        for _ in 0..args.concurrency {
            scope.spawn(|| {
                if let Err(error) = tournament.run_board() {
                    tournament.ledger.lock().unwrap().fail(error);
                }
            });
        }
    });

    let Ledger {
        mut store,
        tally,
        progress,
        error,
    } = tournament.ledger.into_inner().unwrap();
    drop(progress);
    let stopped = || {
        let advice = if settings.engines.iter().all(Entrant::is_same_build) {
            "the same command resumes"
        } else {
            "restore the changed engine to resume, or choose another --out"
        };
        format!(
            "stopped after {} of {} games; {advice}",
            tally.games,
            schedule.len()
        )
    };
    error
        .map_or_else(|| store.sync(), Err)
        .with_context(stopped)?;
    print(Summary::of(&tally))?;
    if tally.verdict.is_none() && tally.games < schedule.len() {
        say(&stopped());
        return Ok(ExitCode::from(stop::EXIT_CODE));
    }
    Ok(ExitCode::SUCCESS)
}

fn announce(args: &RunArgs, settings: &Settings, openings: usize, done: u64) {
    let (schedule, conditions) = (settings.schedule(), &settings.conditions);
    let start = if conditions.swap2 {
        "swap2".into()
    } else {
        format!("{openings} openings")
    };
    say(&format!(
        "{} games of {} on {2}x{2} from {start}, saved in {3}",
        schedule.len(),
        conditions.rule,
        conditions.size,
        args.out.display()
    ));
    for engine in &settings.engines {
        say(&format!("  {}: {}", engine.name, engine.limits));
    }
    let native_size = openings::native_size(conditions.rule, conditions.size);
    if args.openings.is_none() && !conditions.swap2 && native_size != conditions.size {
        say(&format!(
            "note: the built-in openings were balanced on {native_size}x{native_size}; the openings command makes some for this size"
        ));
    }
    if done > 0 {
        say(&format!("resuming after {done} games"));
    }
    if !conditions.swap2 && schedule.rounds() > openings as u64 {
        let remedy = if settings.mirror {
            "more openings"
        } else {
            "--mirror or more openings"
        };
        say(&format!(
            "warning: openings repeat after {} games, and repeated games overstate certainty; use {remedy}",
            2 * openings
        ));
    }
    let threads = args.concurrency
        * settings
            .engines
            .iter()
            .map(|engine| engine.limits.threads)
            .max()
            .unwrap_or(1);
    if let Some(cores) = thread::available_parallelism()
        .ok()
        .filter(|cores| threads > cores.get() as u64)
    {
        say(&format!(
            "warning: {threads} threads will think at once on {cores} cores"
        ));
    }
}

struct Tournament<'a> {
    settings: &'a Settings,
    schedule: &'a Schedule,
    openings: &'a [Opening],
    queue: Mutex<Box<dyn Iterator<Item = u64> + Send>>,
    ledger: Mutex<Ledger>,
}

impl Tournament<'_> {
    fn next_game(&self) -> Option<u64> {
        self.queue
            .lock()
            .unwrap()
            .next()
            .filter(|_| !stop::is_requested())
    }

    /// Plays one game after another. An engine's process stays for as long as its next game is here.
    fn run_board(&self) -> Result<()> {
        let conditions = &self.settings.conditions;
        let mut seated: Vec<Engine> = Vec::new();
        while let Some(number) = self.next_game() {
            let fixture = self
                .schedule
                .fixture(number)
                .expect("the number came from the schedule");
            let mut engines = fixture.seats.map(|seat| {
                let entrant = &self.settings.engines[seat];
                match seated
                    .iter()
                    .position(|engine| engine.entrant.name == entrant.name)
                {
                    Some(place) => seated.swap_remove(place),
                    None => Engine::new(entrant, conditions),
                }
            });
            seated.clear();
            let opening = &self.openings[(fixture.round % self.openings.len() as u64) as usize];
            while !stop::is_requested() {
                if let Some(played) = game::play(number, &mut engines, opening, conditions)? {
                    self.ledger.lock().unwrap().enter(&played);
                    break;
                }
            }
            seated.extend(engines);
        }
        Ok(())
    }
}

struct Ledger {
    store: Store,
    tally: Tally,
    progress: Progress,
    error: Option<anyhow::Error>,
}

impl Ledger {
    fn enter(&mut self, played: &Played) {
        if self.error.is_some() || self.tally.verdict.is_some() {
            return;
        }
        if let Err(error) = self.store.save(played) {
            return self.fail(error);
        }
        let record = &played.record;
        self.tally.add(0, record);
        if let Some(winner) = record
            .result
            .winner()
            .filter(|_| record.reason.is_forfeit())
        {
            self.progress.note(&format!(
                "game {}: {} forfeits ({})",
                record.game,
                record.name(!winner),
                record.explanation()
            ));
        }
        self.progress
            .advance(self.tally.games, || summary::score_line(&self.tally));
        if self.tally.verdict.is_some() {
            stop::request();
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.error.get_or_insert(error);
        stop::request();
    }
}
