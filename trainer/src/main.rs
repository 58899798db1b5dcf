//! `amoba-trainer`: makes Amoba's nets from its own play.

mod arena;
mod arrays;
mod checkpoint;
mod corpus;
mod descent;
mod duel;
mod export;
mod game;
mod game_file;
mod generations;
mod import;
mod label;
mod learn;
mod measurement;
mod older_run;
mod openings;
mod player;
mod plot;
mod recipe;
mod relabel;
mod report;
mod resume;
mod self_play;
mod targets;
mod train;
mod tune;
mod tuning;
mod variant;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand, value_parser};

use crate::corpus::Corpus;
use crate::game_file::Appender;
use crate::player::Searcher;
use crate::recipe::Recipe;
use crate::self_play::{SelfPlay, Setting};
use crate::train::Training;

/// Makes Amoba's nets from its own play. Run a stopped command again to resume it.
#[derive(Parser)]
#[command(name = "amoba-trainer", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads [default: one for each core]
    #[arg(long, global = true)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    /// Play, train, test and promote, generation after generation
    Loop(generations::Loop),
    /// Play games with a net, then train the next net on them
    Generation {
        /// How many games to play
        #[arg(long, default_value_t = 100_000)]
        games: u64,
        /// The folder for the games and the new net
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Earlier games to learn from too
        #[arg(long, value_name = "FILE_OR_DIR", num_args = 1..)]
        data: Vec<PathBuf>,
        #[command(flatten)]
        self_play: SelfPlay,
        #[command(flatten)]
        recipe: Recipe,
    },
    /// Play games to learn from
    Play {
        /// How many games this seed's file should hold
        #[arg(long)]
        games: u64,
        /// The folder for the games
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        self_play: SelfPlay,
    },
    /// Score the positions of other players' games, to learn from them too
    Import(import::Import),
    /// Score the positions of earlier games again, with another net or limit
    Relabel(relabel::Relabel),
    /// Write games' positions and targets as arrays that NumPy reads
    Export(export::Export),
    /// Train a net on games, quantise it and export it
    Train {
        /// The games, or arrays in the form that `export` writes
        #[arg(long, value_name = "FILE_OR_DIR", num_args = 1.., required = true)]
        data: Vec<PathBuf>,
        /// The folder for the net, the plot of its loss and the checkpoint
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        recipe: Recipe,
    },
    /// Play a net against another at fixed nodes, and print its lead
    Match {
        /// The opponent's net [default: the built-in one]
        #[arg(long, value_name = "FILE")]
        against: Option<PathBuf>,
        /// The opponent's nodes, to allow for a faster net [default: as --nodes]
        #[arg(long, value_name = "NODES", value_parser = value_parser!(u64).range(1..))]
        against_nodes: Option<u64>,
        /// A tuning.json, whose result plays against the built-in constants
        #[arg(long, value_name = "FILE")]
        tuning: Option<PathBuf>,
        /// How many pairs of games to play
        #[arg(long, default_value_t = 1_000, value_parser = value_parser!(u32).range(1..))]
        pairs: u32,
        /// The folder for the games
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        setting: Setting,
    },
    /// Tune the search's constants by SPSA, and print them
    Tune(tune::Tune),
}

fn run(cli: Cli) -> Result<()> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.unwrap_or(0));
    threads.build_global()?;
    match cli.command {
        Command::Loop(generations) => generations.run(),
        Command::Generation {
            games,
            out,
            mut data,
            self_play,
            recipe,
        } => {
            // A mistake should show now, not after hours of play.
            let start = recipe.start()?;
            Corpus::index(&data)?;
            if out.join(train::CHECKPOINT).exists() {
                let origin = self_play.origin(&self_play.setting.searcher.net()?);
                let played = Appender::open(&self_play.setting.file_in(&out), &origin)?.games();
                ensure!(
                    played >= games,
                    "{} is already trained on its games; use a new folder and another --seed, and give this one as --data",
                    out.display()
                );
            } else {
                resume::ensure_absent(&out.join(train::NET))?;
            }
            self_play.run(games, &out, None)?;
            data.push(out.clone());
            Training::new(start, recipe.schedule, recipe.refinement, &data, &out)?.run(false)
        }
        Command::Play {
            games,
            out,
            self_play,
        } => self_play.run(games, &out, None),
        Command::Import(import) => import.run(),
        Command::Relabel(relabel) => relabel.run(),
        Command::Export(export) => export.run(),
        Command::Train { data, out, recipe } => {
            let start = recipe.start()?;
            Training::new(start, recipe.schedule, recipe.refinement, &data, &out)?.run(false)
        }
        Command::Match {
            against,
            against_nodes,
            tuning,
            pairs,
            out,
            setting,
        } => {
            let opponent = Searcher {
                net: against,
                nodes: against_nodes.unwrap_or(setting.searcher.nodes),
            };
            let path = duel::file_in(&out, setting.seed);
            let tuned = tuning.as_deref().map(tuning::load).transpose()?;
            let results = duel::run(&setting, tuned, &opponent, pairs.into(), &path)?;
            report::result(&duel::summary(&results));
            Ok(())
        }
        Command::Tune(tune) => tune.run(),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
