//! `amoba puzzles mine`: writes a file of puzzles from games that Amoba plays against itself.

use std::path::PathBuf;
use std::time::Duration;

use amoba::Rule;
use amoba_progress::{Progress, print};
use amoba_records::Destination;
use amoba_study::puzzles::{Kind, Miner, file, parse_rule};
use anyhow::Result;

use crate::flags::one_of;
use crate::store;

#[derive(clap::Args)]
pub struct Options {
    /// The file to write. It must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Wins by fours, wins by threes and fours, or only defences
    #[arg(long, default_value = "fours", ignore_case = true, value_parser = one_of(&Kind::ALL, Kind::name))]
    kind: Kind,
    /// Any of freestyle, standard and renju, with commas between them
    #[arg(long, default_value = "freestyle,standard", value_delimiter = ',', value_parser = parse_rule)]
    rule: Vec<Rule>,
    /// How many puzzles to find for each grade under each rule
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=5000))]
    each: u32,
    /// Stop after this many games, with the puzzles found so far
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The same seed plays the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let path = &options.out;
    let mut out = Destination::new(path)?;
    let mut miner = Miner::new(
        options.kind,
        &options.rule,
        options.each as usize,
        options.seed,
    );
    out.write(file::write(&[])?)?;

    let progress = Progress::new("puzzles", 0, miner.goal() as u64);
    // The rarest grade comes last, so the pace so far says little of the time left.
    let (mut progress, mut games) = (progress.lines_every(Duration::MAX).may_end_early(true), 0);
    while miner.puzzles().len() < miner.goal() && options.games.is_none_or(|most| games < most) {
        if miner.play_game()? {
            // Written each time, so that an interrupted run keeps what it has found.
            store::write_puzzles(&mut out, file::write(miner.puzzles())?.as_ref())?;
        }
        games += 1;
        progress.reach(miner.puzzles().len() as u64);
    }
    drop(progress);
    let (count, path) = (miner.puzzles().len(), path.display());
    Ok(print(format_args!(
        "Wrote {count} puzzles from {games} games to {path}.\n"
    ))?)
}
