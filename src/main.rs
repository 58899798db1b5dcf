//! `pbrain-amoba`: the engine as Gomocup managers and GUIs run it.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::process::ExitCode;

use amoba::internal::{
    BENCH_DEPTH, COMMAND_HELP, MAX_SUGGESTED_THREADS, MAX_THREADS, Settings, Simd, bench, serve,
};
use amoba::{Engine, Model};
use anyhow::{Context, Result, bail};

const MAX_BENCH_DEPTH: usize = 99;
const VERSION: &str = concat!("pbrain-amoba ", env!("CARGO_PKG_VERSION"));

fn help() -> String {
    let paths: Vec<_> = Simd::available().map(Simd::name).collect();
    let paths = paths.join(", ");
    format!(
        "{VERSION}
A five-in-a-row engine that speaks the Gomocup protocol on standard input and output.

Usage: pbrain-amoba [OPTIONS]
       pbrain-amoba bench [--depth N] [--threads N] [--net FILE] [--simd NAME]

bench searches fixed positions, on one thread unless told otherwise, and prints the number of
nodes as its signature, and the speed.

Options:
      --threads N   Search threads [default: one for each core, up to {MAX_SUGGESTED_THREADS}]
      --net FILE    Play with a net from amoba-trainer [default: the built-in one]
      --simd NAME   One of {paths} here [default: the last, and fastest]
      --log FILE    Append every command and reply to FILE
  -h, --help        Print this help
  -V, --version     Print the version

Play ignores other arguments. An amoba.toml beside the program can hold lasting settings.

{COMMAND_HELP}"
    )
}

fn run(arguments: impl Iterator<Item = OsString>) -> Result<()> {
    let mut arguments = arguments.peekable();
    let is_bench = arguments.next_if(|first| first == "bench").is_some();
    let (mut settings, mut depth) = (Settings::default(), BENCH_DEPTH);
    let (mut model, mut simd) = (Model::default(), Simd::default());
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
            "-h" | "--help" => return print(&help()),
            "-V" | "--version" => return print(&format!("{VERSION}\n")),
            "--threads" => settings.threads = Some(count(flag, &value()?, MAX_THREADS)?),
            "--net" => model = Model::load(value()?)?,
            "--simd" => simd = value()?.to_string_lossy().parse()?,
            "--depth" if is_bench => depth = count(flag, &value()?, MAX_BENCH_DEPTH)? as u32,
            _ if is_bench => bail!("bench does not take {flag}; see --help"),
            "bench" => bail!("bench must come first; see --help"),
            "--log" => settings.log_file = Some(value()?.into()),
            // Some GUIs pass flags of their own.
            _ => {}
        }
    }
    let mut engine = Engine::new();
    engine.set_model(model.with_simd(simd));
    if !is_bench {
        match serve(settings, engine)? {}
    }
    engine.set_threads(settings.threads.unwrap_or(1));
    let (nodes, elapsed) = bench(&mut engine, depth)?;
    let (speed, simd) = (nodes as f64 / elapsed.as_secs_f64(), simd.name());
    print(&format!(
        "simd {simd}\nsignature {nodes}\nnodes per second {speed:.0}\n"
    ))
}

fn count(flag: &str, value: &OsStr, most: usize) -> Result<usize> {
    let count = value.to_string_lossy().parse().ok();
    (count.filter(|count| (1..=most).contains(count)))
        .with_context(|| format!("{flag} needs a number from 1 to {most}"))
}

/// Unlike `print!`, this does not panic on a closed pipe.
fn print(text: &str) -> Result<()> {
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn main() -> ExitCode {
    match run(std::env::args_os().skip(1)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
