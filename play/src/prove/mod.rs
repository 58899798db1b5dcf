//! `amoba prove`: a win against every reply, kept in a file, and the check of such a file.

mod export;
mod files;
mod supervisor;
mod text;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use amoba::internal::core_count;
use amoba::{Point, Rule};
use amoba_progress::{Progress, print, say};
use amoba_theory::{Cause, Checked, Draft, Ending, Flaw, Proof, Search, Shard};
use anyhow::{Context, Result, bail, ensure};

pub use amoba_theory::is_proof;
pub use export::export;

use crate::flags::parse_seconds;
use crate::record::Reading;
use crate::solve::read_position;
use files::Output;
pub use supervisor::{Saver, Supervisor};

const DEFAULT_MEMORY_MB: u32 = 1024;
/// What the program and its net take, and the least that a thread can work with.
const BASE_MB: u32 = 32;
const MB_PER_THREAD: u32 = 32;
/// What the program takes for a check, which needs no net.
const CHECK_BASE_MB: u32 = 12;
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
const LINE_INTERVAL: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Options {
    /// Moves such as h8i9j10, or a game file
    #[arg(required_unless_present = "check", requires = "out", value_parser = |text: &str| anyhow::Ok(PathBuf::from(text)))]
    position: Option<PathBuf>,
    /// The proof to write. If it is there but unfinished, the search goes on from it
    #[arg(long, value_name = "FILE.proof")]
    out: Option<PathBuf>,
    /// Check this proof, under --rule if that is given
    #[arg(long, value_name = "FILE.proof",
        conflicts_with_all = ["position", "out", "size", "game", "after", "first", "shard", "join"])]
    check: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Prove the position after the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// How long to work [default: until it is done]
    #[arg(long, value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// The most memory to use
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEMORY_MB,
        value_parser = clap::value_parser!(u32).range(i64::from(BASE_MB + MB_PER_THREAD)..))]
    memory: u32,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The first move whose replies are reported and shared out [default: the engine's choice]
    #[arg(long, value_name = "MOVE")]
    first: Option<Point>,
    /// Refute only this part of the replies to the first move, such as 2/8
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Take in these files: shards, or proofs of later positions
    #[arg(long, value_name = "FILE.proof", num_args = 1..)]
    join: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let supervisor = Supervisor::new(options.seconds)?;
    match (&options.check, &options.position, &options.out) {
        (Some(path), ..) => {
            let rule = options.reading.board.rule;
            let (proof, checked) = check(path, rule, Some(options.memory), &supervisor)?;
            Ok(print(text::checked(&proof, checked)?)?)
        }
        (None, Some(position), Some(out)) => prove(options, position, out, &supervisor),
        _ => bail!("give a position and --out, or --check"),
    }
}

fn bytes(megabytes: u32) -> usize {
    ((megabytes - BASE_MB) as usize).saturating_mul(1 << 20)
}

fn check(
    path: &Path,
    rule: Option<Rule>,
    megabytes: Option<u32>,
    supervisor: &Supervisor,
) -> Result<(Proof, Checked)> {
    // The checker keeps an eighth of a limit, and gets what the proof leaves of the rest.
    let limit = megabytes.map(|megabytes| bytes(megabytes.saturating_add(BASE_MB - CHECK_BASE_MB)));
    let mut room = limit.map_or(usize::MAX, |limit| limit - limit / 8);
    let mut proof = files::read_whole(path, &mut room)?;
    let bytes = limit.map_or(bytes(DEFAULT_MEMORY_MB), |limit| limit / 8 + room);
    rule.inspect(|&rule| proof.position.set_rule(rule));
    match supervisor.run_one(|control| amoba_theory::check(&proof, bytes, control))? {
        Ok(checked) => Ok((proof, checked)),
        Err(flaw) if flaw.cause == Cause::Stopped => bail!("the check was stopped before its end"),
        Err(flaw) => bail!(
            "{} is no proof of {}: {flaw}",
            path.display(),
            text::position(&proof.position)
        ),
    }
}

fn prove(options: &Options, argument: &Path, path: &Path, supervisor: &Supervisor) -> Result<()> {
    let (found, position) = read_position(argument, options.reading, options.after)?;
    found.source.notice().inspect(|notice| say(notice));
    let bytes = bytes(options.memory);
    let mut room = Search::room_for_draft(bytes);
    let (mut output, draft) = Output::open(path, &position, &mut room)?;
    let Some(mut draft) = draft else {
        let (proof, checked) = check(path, None, Some(options.memory), supervisor)?;
        return Ok(print(text::checked(&proof, checked)?)?);
    };
    if let Some(first) = options.first {
        ensure!(
            position.is_legal(first),
            "--first {first} is not a legal move"
        );
        draft.lead = Some(first);
    }
    for part in &options.join {
        let joined = draft.join(files::read(part, &mut room)?.into());
        joined.with_context(|| format!("cannot join {}", part.display()))?;
    }
    // This shows that the file can be written, before there is work to lose.
    output.write(&draft)?;
    let (ending, draft) = search(options, draft, &mut output, supervisor)?;
    if draft.is_whole() {
        return finish(&draft, &mut output, bytes, supervisor);
    }
    print(text::replies(&draft, options.shard))?;
    let name = path.display();
    match ending {
        Ending::Proved => Ok(print(format_args!(
            "This shard is done. Give {name} to --join.\n"
        ))?),
        Ending::Stopped => bail!("no proof yet. The same command goes on from {name}"),
        Ending::OutOfMemory => {
            bail!("no proof yet, and the memory is full. With more --memory it goes on from {name}")
        }
        Ending::Exhausted => bail!("no proof: the search has no move left to try"),
    }
}

/// Searches, and saves what is known on the way and at the end.
fn search(
    options: &Options,
    draft: Draft,
    output: &mut Output,
    supervisor: &Supervisor,
) -> Result<(Ending, Draft)> {
    let wanted = options.threads.map_or_else(core_count, usize::from);
    let threads = wanted.min(((options.memory - BASE_MB) / MB_PER_THREAD) as usize);
    let search = Search::new(draft, bytes(options.memory), threads, options.shard);
    let (started, mut bar, mut saver) = (Instant::now(), None, Saver::new(SAVE_INTERVAL));
    let endings = supervisor.run(
        threads,
        |control| search.work(control),
        || {
            let ((done, all), (level, positions)) = (search.tally(), search.progress());
            let done = done as u64;
            if all > 0 {
                let new_bar = || {
                    Progress::new("replies refuted", done, all as u64)
                        .may_end_early(true)
                        .lines_every(LINE_INTERVAL)
                };
                let seconds = started.elapsed().as_secs();
                let status = || format!("level {level}, {positions} positions won, {seconds} s");
                bar.get_or_insert_with(new_bar).advance(done, status);
            }
            saver.if_due(|| output.write(&search.draft()))
        },
    );
    let draft = search.into_draft();
    output.save(&draft.to_bytes())?;
    Ok((endings?.into_iter().max().unwrap_or(Ending::Stopped), draft))
}

fn finish(draft: &Draft, output: &mut Output, bytes: usize, supervisor: &Supervisor) -> Result<()> {
    let proof = supervisor.run_one(|control| draft.finish(bytes, control))?;
    let flaw = (proof.as_ref().err()).and_then(|error| error.downcast_ref::<Flaw>());
    ensure!(
        flaw.is_none_or(|it| it.cause != Cause::Stopped),
        "a win is found and saved, but not yet checked. The same command checks it, given the time"
    );
    let proof = proof.context("the checker refuses the win that was found")?;
    let bytes = proof.to_bytes();
    output.save(&bytes)?;
    Ok(print(text::proved(&proof, &output.path, bytes.len())?)?)
}
