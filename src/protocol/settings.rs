//! `amoba.toml`, for managers that pass no arguments.

use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::de::{DeTable, DeValue};

use super::words::excerpt;
use crate::Level;
use crate::file::read_capped;
use crate::memory::MAX_HASH_KIB_LOG2;
use crate::memory::MAX_THREADS;

const FILE_NAME: &str = "amoba.toml";
const MAX_FILE_BYTES: u64 = 64 << 10;

/// What the engine starts with, until `INFO` says otherwise. `None` is the default.
#[derive(Debug, Default, PartialEq)]
pub struct Settings {
    pub threads: Option<usize>,
    pub hash_bytes: Option<usize>,
    pub level: Option<Level>,
    pub pondering: Option<bool>,
    pub log_file: Option<PathBuf>,
    pub book: Option<PathBuf>,
}

impl Settings {
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            threads: self.threads.or(other.threads),
            hash_bytes: self.hash_bytes.or(other.hash_bytes),
            level: self.level.or(other.level),
            pondering: self.pondering.or(other.pondering),
            log_file: self.log_file.or(other.log_file),
            book: self.book.or(other.book),
        }
    }

    pub(super) fn beside_program() -> Result<Self> {
        let Some(folder) = &program_folder() else {
            return Ok(Self::default());
        };
        let bytes = match read_capped(&folder.join(FILE_NAME), MAX_FILE_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => read.with_context(|| format!("cannot read {FILE_NAME}"))?,
        };
        Self::parse(&decode(&bytes), folder)
    }

    fn parse(text: &str, folder: &Path) -> Result<Self> {
        let place = |offset: usize| {
            let breaks = text
                .bytes()
                .take(offset)
                .filter(|&byte| byte == b'\n')
                .count();
            format!("{FILE_NAME} line {}", breaks + 1)
        };
        let table = DeTable::parse(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let is_path = text
                .get(..offset)
                .is_some_and(|before| before.ends_with('\\'));
            let hint = if is_path {
                " (put a Windows path in 'single quotes')"
            } else {
                ""
            };
            anyhow!("{}: {}{hint}", place(offset), error.message())
        })?;
        let mut settings = Self::default();
        for (key, value) in table.get_ref() {
            (settings.set(key.get_ref(), value.get_ref(), folder))
                .with_context(|| place(key.span().start))?;
        }
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: &DeValue, folder: &Path) -> Result<()> {
        let integer = |range: RangeInclusive<usize>| {
            (value.as_integer())
                .and_then(|digits| usize::from_str_radix(digits.as_str(), digits.radix()).ok())
                .filter(|number| range.contains(number))
                .with_context(|| {
                    let (least, most) = range.into_inner();
                    format!("{key} must be a whole number from {least} to {most}")
                })
        };
        let path = || {
            let path = value.as_str().map(|name| folder.join(name));
            path.with_context(|| format!("{key} must be a file name in quotes"))
        };
        match key.to_ascii_lowercase().as_str() {
            "version" => ensure!(integer(1..=1).is_ok(), "this engine reads only version 1"),
            "threads" => self.threads = Some(integer(1..=MAX_THREADS)?),
            "hash_mb" => {
                let megabytes = integer(1..=1 << (MAX_HASH_KIB_LOG2 - 10))?;
                self.hash_bytes = Some(megabytes.saturating_mul(1 << 20));
            }
            "strength" => {
                self.level = Some(Level::new(integer(0..=Level::FULL.strength().into())? as u8))
            }
            "pondering" => {
                self.pondering = Some(value.as_bool().context("pondering must be true or false")?);
            }
            "log_file" => self.log_file = Some(path()?),
            "book" => self.book = Some(path()?),
            _ => bail!(
                "'{}' is none of threads, hash_mb, strength, pondering, book and log_file",
                excerpt(key)
            ),
        }
        Ok(())
    }
}

/// The manager picks the working directory, so paths start from here.
pub(super) fn program_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.into())
}

/// Notepad and PowerShell may save UTF-16, or a local encoding that only comments are likely to use.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = "version = 1\nthreads = 3\nhash_mb = 1_024\nstrength = 40\n\
                             pondering = true # caf\u{e9}\nlog_file = 'amoba.log'\n";

    fn parse(bytes: &[u8]) -> Result<Settings> {
        Settings::parse(&decode(bytes), Path::new("folder"))
    }

    #[test]
    fn version_1_reads_the_same_however_it_was_saved() {
        let expected = Settings {
            threads: Some(3),
            hash_bytes: Some(1 << 30),
            level: Some(Level::new(40)),
            pondering: Some(true),
            log_file: Some(Path::new("folder").join("amoba.log")),
            book: None,
        };
        let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n\r\n"));
        let files: [Vec<u8>; 6] = [
            VERSION_1.into(),
            VERSION_1.replace("threads ", "Threads\u{a0}").into(),
            VERSION_1.chars().map(|latin1| latin1 as u8).collect(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
        ];
        for file in files {
            assert_eq!(parse(&file).unwrap(), expected);
        }
    }

    #[test]
    fn the_sample_file_changes_nothing_until_it_is_edited() {
        let sample = include_str!("../../packaging/amoba.toml");
        assert_eq!(parse(sample.as_bytes()).unwrap(), Settings::default());
    }

    #[test]
    fn the_sample_file_has_the_defaults_and_every_key_that_an_error_offers() {
        let sample = include_str!("../../packaging/amoba.toml");
        let error = format!("{:#}", parse(b"x = 1").unwrap_err());
        let offered = error.split_once("none of ").unwrap().1.replace(" and", ",");
        let edited = offered.split(", ").fold(sample.to_owned(), |text, key| {
            assert!(text.contains(&format!("# {key} = ")), "{key}");
            text.replace(&format!("# {key} = "), &format!("{key} = "))
        });
        assert!(
            !edited
                .lines()
                .any(|it| it.starts_with('#') && it.contains(" = "))
        );
        let settings = parse(edited.as_bytes()).unwrap();
        assert_eq!(settings.level, Some(Level::FULL));
        assert_eq!(settings.pondering, Some(false));
        assert_eq!(settings.hash_bytes, Some(crate::memory::DEFAULT_HASH));
        assert!(sample.contains(&format!(
            "up to {}.",
            crate::internal::MAX_SUGGESTED_THREADS
        )));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (line, cause) in [
            ("threads = 0", "from 1 to 256"),
            ("hash_mb = '64'", "whole number"),
            ("pondering = 2", "true or false"),
            ("thread = 2", "'thread' is none of"),
            ("version = 2", "only version 1"),
            (r#"log_file = "C:\amoba.log""#, "single quotes"),
        ] {
            let error = format!("{:#}", parse(format!("\n{line}").as_bytes()).unwrap_err());
            assert!(
                error.starts_with("amoba.toml line 2: ") && error.contains(cause),
                "{error}"
            );
        }
    }
}
