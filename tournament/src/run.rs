//! The `run` command: boards that take games from the schedule, and one ledger that they report to.

use std::{process::ExitCode, sync::Mutex, thread};

use amoba::internal::core_count;
use amoba_progress::{Progress, print, say};
use anyhow::{Context, Result};

use crate::{
    cli::{EngineWords, RunArgs},
    engine::{self, Engine},
    game::{self, Played},
    openings::{self, Opening},
    pinning,
    schedule::Schedule,
    settings::{Entrant, Settings},
    stop,
    store::{self, Store},
    summary::{self, Summary},
    tally::Tally,
    threads,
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
    let boards = boards(args, &settings)?;
    store::ensure_compatible(&args.out, &settings, args.extend)?;
    // This comes before the folder is made, so that a wrong setting can simply be corrected.
    let check = |entrant| Engine::new(entrant, &settings.conditions, &[]).check();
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
        log_all: args.log_all,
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
    tournament.run_boards(&boards)?;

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
    print(Summary::of(&tally, args.nelo))?;
    if tally.verdict.is_none() && tally.games < schedule.len() {
        say(&stopped());
        return Ok(ExitCode::from(stop::EXIT_CODE));
    }
    Ok(summary::exit_code(&tally, args.sprt_exit_code))
}

/// The processors of each board: none, unless they are pinned.
fn boards(args: &RunArgs, settings: &Settings) -> Result<Vec<Vec<usize>>> {
    let count = args.concurrency.min(settings.schedule().len()) as usize;
    if !args.pin {
        return Ok(vec![Vec::new(); count]);
    }
    let share_out =
        || pinning::share_out(&engine::processors()?, count, settings.threads() as usize);
    share_out().context("cannot --pin")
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
    for line in settings.description() {
        say(&format!("  {line}"));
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
    let (threads, cores) = (args.concurrency * settings.threads(), core_count());
    if threads > cores as u64 {
        say(&format!(
            "warning: {threads} threads will think at once on {cores} cores"
        ));
    }
}

struct Tournament<'a> {
    settings: &'a Settings,
    schedule: &'a Schedule,
    openings: &'a [Opening],
    log_all: bool,
    queue: Mutex<Box<dyn Iterator<Item = u64> + Send>>,
    ledger: Mutex<Ledger>,
}

impl Tournament<'_> {
    /// Fails only if the boards cannot all start, and then before any has begun a game.
    fn run_boards(&self, boards: &[Vec<usize>]) -> Result<()> {
        thread::scope(|scope| {
            let _gate = self.queue.lock().unwrap();
            for (number, processors) in (1..).zip(boards) {
                let board = || {
                    if let Err(error) = self.run_board(processors) {
                        self.ledger.lock().unwrap().fail(error);
                    }
                };
                threads::builder()
                    .and_then(|builder| builder.spawn_scoped(scope, board))
                    .inspect_err(|_| stop::request())
                    .with_context(|| {
                        format!(
                            "cannot start a thread for board {number} of {}; lower --concurrency",
                            boards.len()
                        )
                    })?;
            }
            Ok(())
        })
    }

    fn next_game(&self) -> Option<u64> {
        self.queue
            .lock()
            .unwrap()
            .next()
            .filter(|_| !stop::is_requested())
    }

    /// Plays one game after another. An engine's process stays for as long as its next game is here.
    fn run_board(&self, processors: &[usize]) -> Result<()> {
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
                    None => Engine::new(entrant, conditions, processors),
                }
            });
            seated.clear();
            let opening = &self.openings[(fixture.round % self.openings.len() as u64) as usize];
            while !stop::is_requested() {
                if let Some(played) =
                    game::play(number, &mut engines, opening, conditions, self.log_all)?
                {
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
        for error in &record.internal_errors {
            self.progress.note(&format!(
                "game {}: {} had an internal error: {:?}",
                record.game, error.engine, error.cause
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
