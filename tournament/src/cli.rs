//! The command line.

use std::{ffi::OsString, path::PathBuf};

use amoba_records::MAX_SIDE;
use amoba_stats::Shard;
use clap::{ArgMatches, Args, Parser, Subcommand, value_parser};

use crate::{adjudication::Adjudication, referee::Rule, settings::MANAGERS_DRAW_CELLS};

/// Bounds every time, so that no sum overflows and every value fits the protocol's 32 bits.
const MAX_MS: u64 = i32::MAX as u64;
const MAX_MB: u64 = 1 << 24;

/// The defaults that clap cannot fill in, as they give way to other flags or to an engine's own.
pub const GAMES: u64 = 100;
pub const SPRT_GAMES: u64 = 20_000;
pub const ERROR_RATE: f64 = 0.05;
pub const TURN_MS: u64 = 1000;
/// A search that is limited by its size still needs a clock, to catch a hang.
pub const SIZED_TURN_MS: u64 = 30_000;
pub const THREADS: u64 = 1;
pub const MEMORY_MB: u64 = 350;

const ENGINE_HELP: &str = "An engine's program, then any settings of its own:
  name=TEXT  arg=TEXT (repeatable)  folder=DIR  info.KEY=VALUE  restart=true  pause-ms=MS
  turn-ms= match-ms= increment-ms= nodes= depth= threads= memory-mb=";

pub const EXIT_H0: u8 = 3;
pub const EXIT_UNDECIDED: u8 = 4;

fn sprt_exit_help() -> String {
    format!(
        "Exit with 0 if the SPRT accepts H1, {EXIT_H0} if it accepts H0, and {EXIT_UNDECIDED} if it is undecided"
    )
}

/// Matches, tournaments and SPRT for engines that speak the Gomocup protocol
#[derive(Parser)]
#[command(name = "amoba-tournament", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a match, round robin or gauntlet, or resume one
    Run(Box<RunArgs>),
    /// Print the results in some folders and write them as one HTML page
    Report(ReportArgs),
    /// Generate balanced openings with an engine that reports scores
    Openings(Box<OpeningsArgs>),
    /// Show what adjudication would have saved and changed in games that were played out
    Savings(SavingsArgs),
    /// Replay recorded games and check their results
    Verify(VerifyArgs),
}

#[derive(Args)]
#[command(args_override_self = true)]
pub struct RunArgs {
    /// A TOML file of settings. A flag replaces the file's top-level value
    pub file: Option<PathBuf>,
    #[arg(long, value_names = ["PATH", "KEY=VALUE"], num_args = 1.., help = ENGINE_HELP)]
    engine: Vec<OsString>,
    /// The folder for the results
    #[arg(long, value_name = "DIR", default_value = "results")]
    pub out: PathBuf,
    #[arg(help = format!("Games between each two engines, an even number [default: {GAMES}, or {SPRT_GAMES} with --sprt]"))]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub games: Option<u64>,
    /// Let a larger --games lengthen the tournament in the folder
    #[arg(long)]
    pub extend: bool,
    /// The first engine meets each of the others, and they do not meet
    #[arg(long)]
    pub gauntlet: bool,
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=1024))]
    pub concurrency: u64,
    /// Keep each game's engines to processors of its own, as many as they have threads
    #[arg(long)]
    pub pin: bool,
    /// Keep the protocol log of every game, not only of those that were forfeited
    #[arg(long)]
    pub log_all: bool,
    /// Play only the Kth of N parts of the schedule, counted from 1
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub table: TableArgs,
    /// Draw a game once the board holds this many stones
    #[arg(long, value_name = "STONES", value_parser = value_parser!(u16).range(1..), help_heading = "Game")]
    pub draw_after: Option<u16>,
    #[arg(long, help_heading = "Game")]
    #[arg(help = format!("Draw a game when {MANAGERS_DRAW_CELLS} cells remain, as Piskvork and Gomocup's judge do"))]
    pub managers_draw: bool,
    /// A file of offset or pos lines, a .psq or SGF, or a folder of such files [default: built in]
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    pub openings: Option<PathBuf>,
    /// Add the mirror images and rotations of each opening. The built-in ones always have them
    #[arg(long, help_heading = "Openings")]
    pub mirror: bool,
    /// Decides the order of the openings
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Openings")]
    pub seed: u64,
    /// Let the engines make the opening by swap2
    #[arg(long, conflicts_with_all = ["openings", "mirror"], help_heading = "Openings")]
    pub swap2: bool,
    /// Stop once the first engine's gain is shown to be ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = elo_bounds, help_heading = "Statistics")]
    pub sprt: Option<(f64, f64)>,
    #[arg(help = format!("The SPRT's chance of accepting ELO1 when ELO0 is true [default: {ERROR_RATE}]"))]
    #[arg(long, value_parser = error_rate, help_heading = "Statistics")]
    pub alpha: Option<f64>,
    #[arg(help = format!("The SPRT's chance of accepting ELO0 when ELO1 is true [default: {ERROR_RATE}]"))]
    #[arg(long, value_parser = error_rate, help_heading = "Statistics")]
    pub beta: Option<f64>,
    /// Take --sprt's bounds as normalised Elo, as fishtest does, and show it in the results
    #[arg(long, help_heading = "Statistics")]
    pub nelo: bool,
    #[arg(long, help = sprt_exit_help(), help_heading = "Statistics")]
    pub sprt_exit_code: bool,
    /// Leave pairs with a forfeit out of the Elo and the SPRT
    #[arg(long, help_heading = "Statistics")]
    pub exclude_forfeits: bool,
    #[command(flatten)]
    pub adjudication: Adjudication,
}

/// What engines are given to play under.
#[derive(Args)]
pub struct TableArgs {
    /// freestyle, standard, renju, caro, caro-exact, or the rule's number
    #[arg(long, default_value = "freestyle", help_heading = "Game")]
    pub rule: Rule,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u8).range(5..=i64::from(MAX_SIDE)), help_heading = "Game")]
    pub size: u8,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// How far a clock may be overrun before the game is lost
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u64).range(..=MAX_MS), help_heading = "Limits")]
    pub tolerance_ms: u64,
    /// How far the memory limit may be overrun before the game is lost
    #[arg(long, value_name = "MB", default_value_t = 32, value_parser = value_parser!(u64).range(..=MAX_MB), help_heading = "Limits")]
    pub tolerance_mb: u64,
    /// Time to answer START
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=MAX_MS), help_heading = "Limits")]
    pub startup_ms: u64,
}

/// Limits that hold for all engines, unless one has its own.
#[derive(Args)]
pub struct LimitArgs {
    #[arg(help = format!("Time for a move [default: {TURN_MS}; none with --match-ms; {SIZED_TURN_MS} with --nodes or --depth]"))]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MS), help_heading = "Limits")]
    pub turn_ms: Option<u64>,
    /// Time for each side's whole game
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MS), help_heading = "Limits")]
    pub match_ms: Option<u64>,
    /// Time added to the game clock after each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MS), help_heading = "Limits")]
    pub increment_ms: Option<u64>,
    /// Nodes for a move, sent as max_node
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Limits")]
    pub nodes: Option<u64>,
    /// Depth for a move, sent as max_depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1000), help_heading = "Limits")]
    pub depth: Option<u64>,
    #[arg(help = format!("Threads, sent as thread_num [default: {THREADS}]"))]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1024), help_heading = "Limits")]
    pub threads: Option<u64>,
    #[arg(help = format!("Memory in MiB, or 0 for no limit [default: {MEMORY_MB}]"))]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(..=MAX_MB), help_heading = "Limits")]
    pub memory_mb: Option<u64>,
}

/// The `KEY=VALUE` words after an engine's path, once they are spelled as flags.
#[derive(Parser)]
#[command(
    no_binary_name = true,
    disable_help_flag = true,
    args_override_self = true
)]
pub struct EngineArgs {
    #[arg(long)]
    pub name: Option<String>,
    #[arg(long)]
    pub arg: Vec<String>,
    #[arg(long)]
    pub folder: Option<PathBuf>,
    #[arg(long)]
    pub info: Vec<String>,
    #[arg(long)]
    pub restart: Option<bool>,
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u64).range(..=1000))]
    pub pause_ms: u64,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct ReportArgs {
    /// Folders that `run` wrote, such as the shards of one tournament
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// The page to write [default: report.html in the first folder]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Print the results as JSON, and write a page only if --out is given
    #[arg(long)]
    pub json: bool,
    /// Print a match's normalised Elo too. The page and the JSON always have it
    #[arg(long)]
    pub nelo: bool,
    #[arg(long, help = sprt_exit_help())]
    pub sprt_exit_code: bool,
    /// Leave pairs with a forfeit out of the Elo and the SPRT
    #[arg(long)]
    pub exclude_forfeits: bool,
}

#[derive(Args)]
#[command(
    mut_arg("turn_ms", |arg| arg.help(format!("Time for a search [default: {TURN_MS}; {SIZED_TURN_MS} with --nodes or --depth]"))),
    mut_arg("match_ms", |arg| arg.hide(true)),
    mut_arg("increment_ms", |arg| arg.hide(true))
)]
pub struct OpeningsArgs {
    #[arg(long, value_names = ["PATH", "KEY=VALUE"], num_args = 1.., required = true, help = ENGINE_HELP)]
    engine: Vec<OsString>,
    /// How many openings to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub count: usize,
    /// The largest score, in the engine's units, that counts as level
    #[arg(long, value_name = "SCORE", default_value_t = 100)]
    pub max_score: u32,
    /// The fewest stones in an opening
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=16))]
    pub min_stones: u8,
    /// The most stones in an opening
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u8).range(1..=16))]
    pub max_stones: u8,
    /// Decides which positions are tried
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Args)]
pub struct SavingsArgs {
    /// Folders that `run` wrote without adjudication
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    #[command(flatten)]
    pub adjudication: Adjudication,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// SGF files with results, such as those of c-gomoku-cli
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// The rule, in place of the one in the record
    #[arg(long)]
    pub rule: Option<Rule>,
}

/// What follows one `--engine`: a program, then `KEY=VALUE` words.
pub struct EngineWords {
    /// The folder that the program's path starts from.
    pub base: PathBuf,
    pub words: Vec<OsString>,
}

/// The words of each `--engine`. The derived structs run them all together.
pub fn engines(matches: &ArgMatches) -> Vec<EngineWords> {
    let (_, command) = matches.subcommand().expect("a command is required");
    command
        .try_get_occurrences::<OsString>("engine")
        .unwrap_or_default()
        .into_iter()
        .flatten()
        .map(|words| EngineWords {
            base: PathBuf::new(),
            words: words.cloned().collect(),
        })
        .collect()
}

/// Clap's complaint without its advice on usage, for words that were not typed as flags.
pub fn complaint(error: &clap::Error) -> anyhow::Error {
    let text = error.to_string();
    let lines = text
        .trim_start_matches("error: ")
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let lines: Vec<_> = lines
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"))
        .collect();
    anyhow::anyhow!(
        lines
            .join("; ")
            .replace("'--", "'")
            .replace("argument", "setting")
    )
}

fn elo_bounds(text: &str) -> Result<(f64, f64), &'static str> {
    let elo = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|elo: &f64| elo.abs() <= 1000.0)
    };
    let bounds = text
        .split_once(',')
        .and_then(|(low, high)| elo(low).zip(elo(high)));
    bounds
        .filter(|(low, high)| low < high)
        .ok_or("expected two numbers within 1000 of zero, the lower first, such as 0,10")
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| 0.0 < rate && rate < 0.5)
        .ok_or("expected a number between 0 and 0.5")
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_help_names_every_rule_and_every_setting_of_an_engine() {
        let cli = Cli::command();
        let mut flags = cli.find_subcommand("run").unwrap().get_arguments();
        let help = flags.find(|it| it.get_id() == "rule").unwrap().get_help();
        let rules = Rule::ALL.map(|it| it.to_string()).join(", ");
        assert!(help.unwrap().to_string().starts_with(&rules));

        let keys = ENGINE_HELP.split_whitespace().filter(|it| it.contains('='));
        let mut named: Vec<_> = keys.filter_map(|it| it.split(['=', '.']).next()).collect();
        let engine = EngineArgs::command();
        let mut known: Vec<_> = engine
            .get_arguments()
            .filter_map(|it| it.get_long())
            .collect();
        named.sort_unstable();
        known.sort_unstable();
        assert_eq!(named, known);
    }
}
