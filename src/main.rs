//! `pbrain-amoba`: the engine as Gomocup managers and GUIs run it.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::process::ExitCode;

use amoba::internal::{BENCH_DEPTH, COMMAND_HELP, Settings, Simd, bench, serve};
use amoba::{Engine, Model};
use anyhow::{Context, Result, bail};

const VERSION: &str = concat!("pbrain-amoba ", env!("CARGO_PKG_VERSION"));
const USAGE: &str = "\
A five-in-a-row engine that speaks the Gomocup protocol on standard input and output.

Usage: pbrain-amoba [OPTIONS]
       pbrain-amoba bench [--depth N] [OPTIONS]

bench searches fixed positions, on one thread unless told otherwise, and prints the number of
nodes as its signature, and the speed.

Options:
      --threads N   Search threads [default: one for each core, up to 8]
      --net FILE    Play with a net from amoba-trainer [default: the built-in one]
      --simd NAME   portable, avx2, avx512 or neon [default: the fastest here]
      --log FILE    Append every command and reply to FILE
  -h, --help        Print this help
  -V, --version     Print the version

Other arguments are ignored. An amoba.toml beside the program can hold lasting settings.
";

enum Action {
    Serve(Settings, Model),
    Bench {
        threads: usize,
        depth: u32,
        model: Model,
        simd: Simd,
    },
    Print(String),
}

fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Action> {
    let (mut settings, mut model, mut simd) =
        (Settings::default(), Model::default(), Simd::default());
    let (mut is_bench, mut depth) = (false, BENCH_DEPTH);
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
            "--threads" => settings.threads = Some(count(flag, &value()?)?.into()),
            "--log" => settings.log_file = Some(value()?.into()),
            "--net" => model = Model::load(value()?)?,
            "--simd" => simd = value()?.to_string_lossy().parse()?,
            "bench" => is_bench = true,
            "--depth" if is_bench => depth = count(flag, &value()?)?.into(),
            _ if is_bench => bail!("bench does not take {flag}; see --help"),
            // Some GUIs pass flags of their own.
            _ => {}
        }
    }
    let model = model.with_simd(simd);
    Ok(if is_bench {
        let threads = settings.threads.unwrap_or(1);
        Action::Bench {
            threads,
            depth,
            model,
            simd,
        }
    } else {
        Action::Serve(settings, model)
    })
}

fn count(flag: &str, value: &OsStr) -> Result<u16> {
    let count = value.to_string_lossy().parse().ok();
    (count.filter(|&count| count > 0)).with_context(|| format!("{flag} needs a number from 1 up"))
}

fn run() -> Result<()> {
    let mut engine = Engine::new();
    let text = match parse(std::env::args_os().skip(1))? {
        Action::Serve(settings, model) => {
            engine.set_model(model);
            serve(settings, engine);
            return Ok(());
        }
        Action::Bench {
            threads,
            depth,
            model,
            simd,
        } => {
            engine.set_model(model);
            engine.set_threads(threads);
            let (nodes, elapsed) = bench(&mut engine, depth)?;
            let (speed, simd) = (nodes as f64 / elapsed.as_secs_f64(), simd.name());
            format!("simd {simd}\nsignature {nodes}\nnodes per second {speed:.0}\n")
        }
        Action::Print(text) => text,
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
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
