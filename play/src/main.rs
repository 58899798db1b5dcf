//! `amoba`: play against the engine, solve puzzles and review games in the terminal.

mod autosave;
mod book;
mod cli;
mod convert;
mod explore;
mod flags;
mod games;
mod play;
mod position;
mod prove;
mod puzzles;
mod record;
mod repertoire;
mod review;
mod solve;
mod store;
mod table;
mod task;
mod ui;

use std::io;
use std::process::ExitCode;

use anyhow::Error;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use cli::{Cli, Command};
use ui::Theme;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let theme = Theme::detect(cli.no_color);
    let result = match cli.command {
        None => play::run(&cli.play, theme),
        Some(_) if cli.play != play::Options::default() => {
            let advice = "a command's flags come after its name. Those before it are for a game";
            Cli::command()
                .error(ErrorKind::ArgumentConflict, advice)
                .exit()
        }
        Some(Command::Puzzles(args)) => puzzles::run(&args, theme),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Prove(args)) => prove::run(&args),
        Some(Command::Review(args)) => review::run(&args, theme),
        Some(Command::Book(command)) => book::run(&command),
        Some(Command::Explore(args)) => explore::run(&args),
        Some(Command::Repertoire(command)) => repertoire::run(&command),
        Some(Command::Games(args)) => games::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            amoba_progress::say(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
