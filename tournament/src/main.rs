//! `amoba-tournament`: matches, tournaments and SPRT for engines that speak the Gomocup protocol.

mod adjudication;
mod cli;
mod config;
mod engine;
mod export;
mod game;
mod generate;
mod openings;
mod pinning;
mod record;
mod referee;
mod report;
mod run;
mod savings;
mod schedule;
mod settings;
mod stop;
mod store;
mod summary;
mod tally;
mod threads;
mod verify;

use std::{env, ffi::OsString, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use cli::{Cli, Command, EngineWords};

fn main() -> ExitCode {
    engine::watch_for_pauses();
    dispatch().unwrap_or_else(|error| {
        amoba_progress::say(&format!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

fn dispatch() -> Result<ExitCode> {
    let (command, engines) = parse_arguments()?;
    match command {
        Command::Run(args) => stop::on_signals().and_then(|()| run::run(&args, &engines)),
        Command::Openings(args) => {
            stop::on_signals().and_then(|()| generate::generate(&args, &engines))
        }
        Command::Report(args) => report::report(&args),
        Command::Savings(args) => savings::savings(&args).map(|()| ExitCode::SUCCESS),
        Command::Verify(args) => verify::verify(&args),
    }
}

/// The command, and the words of each engine. A settings file comes first, so that typed flags override it.
fn parse_arguments() -> Result<(Command, Vec<EngineWords>)> {
    let mut words: Vec<OsString> = env::args_os().collect();
    let mut engines = Vec::new();
    if let Command::Run(args) = Cli::parse_from(&words).command
        && let Some(file) = &args.file
    {
        let config = config::read(file)?;
        words.splice(2..2, config.flags);
        engines = config.engines;
    }
    let matches = Cli::command().get_matches_from(words);
    engines.extend(cli::engines(&matches));
    Ok((Cli::from_arg_matches(&matches)?.command, engines))
}
