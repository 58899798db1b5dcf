//! `pbrain-amoba`: the engine as Gomocup managers and GUIs run it.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use amoba::internal::{COMMAND_HELP, Settings, serve};
use anyhow::{Context, Result};

const VERSION: &str = concat!("pbrain-amoba ", env!("CARGO_PKG_VERSION"));
const USAGE: &str = "\
A five-in-a-row engine that speaks the Gomocup protocol on standard input and output.

Usage: pbrain-amoba [OPTIONS]

Options:
      --threads N   Search threads [default: one for each core, up to 8]
      --log FILE    Append every command and reply to FILE
  -h, --help        Print this help
  -V, --version     Print the version

Other arguments are ignored. An amoba.toml beside the program can hold lasting settings.
";

enum Action {
    Serve(Settings),
    Print(String),
}

fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Action> {
    let mut settings = Settings::default();
    while let Some(argument) = arguments.next() {
        let argument = argument.to_string_lossy();
        let (flag, attached) = match argument.split_once('=') {
            Some((flag, value)) => (flag, Some(OsString::from(value))),
            None => (&*argument, None),
        };
        let value = || {
            (attached.or_else(|| arguments.next())).with_context(|| format!("{flag} needs a value"))
        };
        match flag {
            "-h" | "--help" => {
                return Ok(Action::Print(format!("{VERSION}\n{USAGE}\n{COMMAND_HELP}")));
            }
            "-V" | "--version" => return Ok(Action::Print(format!("{VERSION}\n"))),
            "--threads" => {
                let threads = value()?
                    .to_string_lossy()
                    .parse()
                    .ok()
                    .filter(|&count| count > 0);
                settings.threads = Some(threads.context("--threads needs a number from 1 up")?);
            }
            "--log" => settings.log_file = Some(value()?.into()),
            // Some GUIs pass flags of their own.
            _ => {}
        }
    }
    Ok(Action::Serve(settings))
}

fn run() -> Result<()> {
    match parse(std::env::args_os().skip(1))? {
        Action::Serve(settings) => serve(settings),
        Action::Print(text) => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
