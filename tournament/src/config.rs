//! The TOML file. It is turned into flags, so that the two ways of giving settings cannot differ.

use std::{ffi::OsString, path::Path};

use amoba_records::{json, read_capped};
use anyhow::{Context, Result, bail, ensure};
use clap::{CommandFactory, Parser};
use toml::{Table, Value};

use crate::cli::{self, Cli, EngineWords};

const VERSION: i64 = 1;
const MAX_MIB: u64 = 1;
/// The flags that take several numbers, each with an example.
const LISTS: [(&str, &str); 3] = [
    ("sprt", "[0, 10]"),
    ("resign", "[800, 3]"),
    ("draw", "[20, 5, 60]"),
];

pub struct Config {
    pub flags: Vec<OsString>,
    pub engines: Vec<EngineWords>,
}

/// Relative paths in the file start from its own folder.
pub fn read(file: &Path) -> Result<Config> {
    let convert = || {
        let bytes = read_capped(file, MAX_MIB)?;
        // A guessed encoding could misspell a name or a folder for good.
        let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        ensure!(
            is_utf16 || str::from_utf8(&bytes).is_ok(),
            "it is neither UTF-8 nor UTF-16 text"
        );
        let config = from_table(
            &amoba_records::decode(&bytes, None).parse()?,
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

fn from_table(table: &Table, base: &Path) -> Result<Config> {
    // This comes first, as it may explain any other fault.
    if let Some((key, value)) = table
        .iter()
        .find(|(key, _)| key.eq_ignore_ascii_case("version"))
    {
        let version = value
            .as_integer()
            .with_context(|| format!("{key} must be a whole number"))?;
        json::ensure_version(version, VERSION)?;
    }
    let (mut flags, mut engines) = (Vec::new(), Vec::new());
    for (key, value) in table {
        match (key.to_lowercase().as_str(), value) {
            ("version", _) => {}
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
            (key, Value::Boolean(is_on)) if is_switch(key) => {
                flags.extend(is_on.then(|| format!("--{key}").into()))
            }
            (key, _) => flags.push(assignment(&format!("--{key}"), flag_value(key, value)?)),
        }
    }
    Ok(Config { flags, engines })
}

fn is_switch(key: &str) -> bool {
    let command = Cli::command();
    let mut flags = command
        .find_subcommand("run")
        .into_iter()
        .flat_map(|run| run.get_arguments());
    flags.any(|flag| flag.get_long() == Some(key) && !flag.get_action().takes_values())
}

/// The value as a flag spells it.
fn flag_value(key: &str, value: &Value) -> Result<String> {
    let Some((_, example)) = LISTS.iter().find(|(list, _)| *list == key) else {
        return text(key, value);
    };
    let items = value
        .as_array()
        .with_context(|| format!("{key} must be a list, such as {example}"))?;
    let items = items.iter().map(|item| text(key, item));
    Ok(items.collect::<Result<Vec<_>>>()?.join(","))
}

fn engine_words(engine: &Value, base: &Path) -> Result<EngineWords> {
    let table = engine
        .as_table()
        .context("expected a table headed [[engine]]")?;
    let mut words = Vec::new();
    let mut program = None;
    for (key, value) in table {
        match (key.to_lowercase().as_str(), value) {
            ("path", _) => program = Some(text(key, value)?),
            ("folder", _) => words.push(assignment("folder", base.join(text(key, value)?))),
            ("arg", Value::Array(args)) => {
                for arg in args {
                    words.push(assignment("arg", text(key, arg)?));
                }
            }
            ("arg", _) => bail!("arg must be a list, such as [\"--net\", \"big.bin\"]"),
            ("info", Value::Table(info)) => {
                for (key, value) in info {
                    words.push(assignment(&format!("info.{key}"), text(key, value)?));
                }
            }
            (key, _) if key.starts_with("info") => {
                bail!("info must be a table, such as {{ hash_size = 1024 }}")
            }
            // A list under an unknown key would otherwise be blamed for being a list.
            ("args", _) => bail!("unexpected setting 'args'; the list of arguments is 'arg'"),
            (key, _) => words.push(assignment(key, text(key, value)?)),
        }
    }
    words.insert(0, program.context("it has no path")?.into());
    Ok(EngineWords {
        base: base.into(),
        words,
    })
}

fn assignment(key: &str, value: impl Into<OsString>) -> OsString {
    OsString::from_iter([format!("{key}=").into(), value.into()])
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
