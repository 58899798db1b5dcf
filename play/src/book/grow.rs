//! `amoba book grow`: runs a book's searches on all cores, and saves it as it goes.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use amoba::internal::{MAX_THREADS, core_count};
use amoba::opening::OpeningRule;
use amoba::{Control, Engine, Position, Score};
use amoba_openings::book::{self, Grower, Next, Plan, score_text};
use amoba_openings::names::caption;
use amoba_progress::{Progress, print, say};
use amoba_study::notation::{color_name, counted};
use anyhow::Result;

use super::{Start, read_or_start};
use crate::position::Board;
use crate::prove::{Saver, Supervisor};

const USUAL_POSITIONS: usize = 1_000;
/// A year.
const MOST_MINUTES: f64 = 525_600.0;
const WAIT: Duration = Duration::from_millis(5);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    start: Start,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = format!("Stop when this many positions have been searched, counting earlier runs [default: {USUAL_POSITIONS}, or no limit with --minutes]"))]
    positions: Option<u32>,
    /// Stop after this long
    #[arg(long, value_parser = parse_minutes)]
    minutes: Option<Duration>,
    /// For each search of a position
    #[arg(long, value_name = "N", default_value_t = 300_000, value_parser = clap::value_parser!(u64).range(1_000..))]
    nodes: u64,
    /// How many positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Under swap2: how many level openings to find
    #[arg(long, value_name = "N", default_value_t = 30, requires = "opening", value_parser = clap::value_parser!(u16).range(1..))]
    level_openings: u16,
    /// Under swap2: which openings to try. Give each machine its own
    #[arg(long, value_name = "N", default_value_t = 0, requires = "opening")]
    seed: u64,
}

fn parse_minutes(text: &str) -> Result<Duration> {
    let minutes = crate::flags::parse_up_to(text, MOST_MINUTES)?;
    Ok(Duration::from_secs_f64(minutes * 60.0))
}

pub fn run(options: &Options) -> Result<()> {
    let Start {
        file,
        from,
        opening,
        board,
    } = &options.start;
    let supervisor = Supervisor::new(options.minutes)?;
    let database = read_or_start(file)?;
    let usual = Board {
        rule: opening.map(OpeningRule::usual_game),
        size: None,
    };
    let board = match book::boards(&database).is_empty() {
        true => board.or(usual),
        false => super::board(&database, *board)?,
    };
    let from = board.position(from.as_deref())?;
    let positions = (options.positions.map(|count| count as usize))
        .or(options.minutes.is_none().then_some(USUAL_POSITIONS));
    let plan = Plan {
        from: from.clone(),
        opening: *opening,
        nodes: options.nodes,
        positions,
        level_openings: options.level_openings.into(),
        seed: options.seed,
    };
    let grower = Grower::new(database, plan)?;
    let (before, grower) = (grower.searched(), Mutex::new(grower));
    let threads = options.threads.map_or_else(core_count, usize::from);
    say(&format!(
        "{}. Growing on {}; Ctrl-C saves and stops.",
        caption(&from),
        counted(threads, "thread")
    ));

    let (started, mut saver) = (Instant::now(), Saver::new(Duration::ZERO));
    let mut progress = match (positions, options.minutes) {
        (Some(total), _) => Progress::new("positions", before as u64, total as u64),
        (None, time) => Progress::new(
            "seconds",
            0,
            time.unwrap_or_default().as_secs_f64().ceil() as u64,
        ),
    };
    let tick = || {
        let grower = &mut *lock(&grower);
        let (searched, held) = (grower.searched(), grower.database().positions());
        match positions {
            Some(_) => progress.advance(searched as u64, || format!("{held} in the book")),
            None => progress.advance(started.elapsed().as_secs(), || {
                format!("{searched} searched, {held} in the book")
            }),
        }
        if grower.database().has_changes() {
            saver.if_due(|| grower.database().save())?;
        }
        Ok(())
    };
    // One thread's failure ends the others, which might wait for its job for ever.
    let worker = |control: &Control| work(&grower, control).inspect_err(|_| control.stop());
    let worked = supervisor.run(threads, worker, tick);
    drop(progress);

    let grower = &mut *lock(&grower);
    if grower.database().has_changes() {
        grower.database().save()?;
    }
    worked?.into_iter().collect::<Result<()>>()?;
    let (searched, held) = (grower.searched(), grower.database().positions());
    Ok(print(format_args!(
        "{} has {}. From this start {searched} have been searched, {} of them now.{}\n",
        file.display(),
        counted(held, "position"),
        searched - before,
        verdict(&from, grower.score()),
    ))?)
}

fn verdict(from: &Position, score: Option<Score>) -> String {
    let side = color_name(from.to_move());
    match score {
        None => String::new(),
        Some(score @ Score::Eval(_)) => format!(" {side} has {}.", score_text(score)),
        Some(proof) => format!(
            " {side} {} by force, so nothing is left to grow.",
            score_text(proof)
        ),
    }
}

fn work(grower: &Mutex<Grower>, control: &Control) -> Result<()> {
    let mut engine = Engine::new();
    while !control.is_stopped() && !grower.is_poisoned() {
        let next = lock(grower).next_job()?;
        match next {
            Next::Job(job) => {
                let finished = job.run(&mut engine, control)?;
                lock(grower).take(finished)?;
            }
            Next::Wait => thread::sleep(WAIT),
            Next::Done => break,
        }
    }
    Ok(())
}

/// What a crashed thread has left is still worth saving.
fn lock(grower: &Mutex<Grower>) -> MutexGuard<'_, Grower> {
    grower.lock().unwrap_or_else(PoisonError::into_inner)
}
