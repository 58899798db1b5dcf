//! The TOML file. It is turned into flags, so that the two ways of giving settings cannot differ.

use std::{
    ffi::OsString,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use toml::{Table, Value};

use crate::cli::{self, Cli};

const MAX_BYTES: u64 = 1 << 20;
const SWITCHES: [&str; 5] = ["extend", "gauntlet", "mirror", "swap2", "exclude-forfeits"];

pub struct Config {
    pub flags: Vec<OsString>,
    /// The words that would follow each `--engine`.
    pub engines: Vec<Vec<OsString>>,
}

/// Relative paths in the file start from its own folder.
pub fn read(file: &Path) -> Result<Config> {
    let convert = || {
        let mut bytes = Vec::new();
        File::open(file)?
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= MAX_BYTES,
            "a settings file may hold at most 1 MiB"
        );
        let config = from_table(
            &decode(bytes)?.parse()?,
            file.parent().unwrap_or(Path::new("")),
        )?;
        let command = ["amoba-tournament", "run"]
            .map(OsString::from)
            .into_iter()
            .chain(config.flags.clone());
        Cli::try_parse_from(command).map_err(|error| cli::complaint(&error))?;
        Ok(config)
    };
    convert().with_context(|| file.display().to_string())
}

/// Windows PowerShell saves text as UTF-16.
fn decode(bytes: Vec<u8>) -> Result<String> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(
            &rest
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(unit)
                .collect::<Vec<_>>(),
        )
        .ok()
    };
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    text.context("the file is not UTF-8 text")
}

fn from_table(table: &Table, base: &Path) -> Result<Config> {
    let (mut flags, mut engines) = (Vec::new(), Vec::new());
    for (key, value) in table {
        match (normal(key).as_str(), value) {
            ("engine", Value::Array(tables)) => {
                for (engine, number) in tables.iter().zip(1..) {
                    engines.push(
                        engine_words(engine, base).with_context(|| format!("engine {number}"))?,
                    );
                }
            }
            ("engine", _) => bail!("each engine needs a table of its own, headed [[engine]]"),
            (key @ ("out" | "openings"), _) => flags.push(assignment(
                &format!("--{key}"),
                base.join(text(key, value)?),
            )),
            (key, Value::Boolean(is_on)) if SWITCHES.contains(&key) => {
                flags.extend(is_on.then(|| format!("--{key}").into()))
            }
            ("sprt", Value::Array(bounds)) => {
                let bounds = bounds
                    .iter()
                    .map(|bound| text(key, bound))
                    .collect::<Result<Vec<_>>>()?;
                flags.push(assignment("--sprt", bounds.join(",")));
            }
            (key, _) => flags.push(assignment(&format!("--{key}"), text(key, value)?)),
        }
    }
    Ok(Config { flags, engines })
}

fn engine_words(engine: &Value, base: &Path) -> Result<Vec<OsString>> {
    let table = engine
        .as_table()
        .context("expected a table headed [[engine]]")?;
    let mut words = Vec::new();
    let mut program = None;
    for (key, value) in table {
        match (normal(key).as_str(), value) {
            ("path", _) => program = Some(PathBuf::from(text(key, value)?)),
            ("folder", _) => words.push(assignment("folder", base.join(text(key, value)?))),
            ("args", Value::Array(args)) => {
                for arg in args {
                    words.push(assignment("arg", text(key, arg)?));
                }
            }
            ("args", _) => bail!("args must be a list, such as [\"--net\", \"big.bin\"]"),
            ("info", Value::Table(info)) => {
                for (key, value) in info {
                    words.push(assignment(&format!("info.{key}"), text(key, value)?));
                }
            }
            (key, _) => words.push(assignment(key, text(key, value)?)),
        }
    }
    let program = program.context("it has no path")?;
    let beside = base.join(&program);
    let is_command = program.components().count() == 1 && !beside.exists();
    words.insert(0, if is_command { program } else { beside }.into());
    Ok(words)
}

fn normal(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

fn assignment(key: &str, value: impl Into<OsString>) -> OsString {
    [format!("{key}=").into(), value.into()]
        .into_iter()
        .collect::<OsString>()
}

fn text(key: &str, value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(is_on) => is_on.to_string(),
        _ => bail!("{key} takes a single value, not this {}", value.type_str()),
    })
}
