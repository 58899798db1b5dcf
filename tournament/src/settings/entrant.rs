//! One engine with its settings.

use std::{
    collections::BTreeMap,
    fmt,
    path::{self, Path, PathBuf},
    process::Command,
};

use amoba::internal::file::has_extension;
use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde::{Deserialize, Serialize};

use super::program::Program;
use crate::cli::{self, EngineArgs, EngineWords, LimitArgs};

/// Paths are not stored, so that a tournament can move between folders and machines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    #[serde(skip)]
    pub program: Program,
    pub program_checksum: String,
    pub args: Vec<String>,
    /// The working folder, if one was given.
    #[serde(skip)]
    folder: Option<PathBuf>,
    /// That folder's last component, which often is all that tells two configurations apart.
    folder_name: Option<String>,
    pub info: BTreeMap<String, String>,
    /// Whether each game gets a new process.
    pub restart: bool,
    /// The least time from its reply to our next command, for engines that drop a quick one.
    pub pause_ms: u64,
    #[serde(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// `None` leaves only the game clock.
    pub turn_ms: Option<u64>,
    /// 0 for no game clock.
    pub match_ms: u64,
    pub increment_ms: u64,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub threads: u64,
    /// 0 for no limit.
    pub memory_mb: u64,
}

impl Entrant {
    /// Reads the words of every `--engine`.
    pub fn parse_all(engines: &[EngineWords], shared: &LimitArgs) -> Result<Vec<Self>> {
        let mut entrants: Vec<Self> = Vec::new();
        for engine in engines {
            let is_free = |name: &str| entrants.iter().all(|other| other.name != name);
            let entrant = Self::parse(engine, shared, is_free);
            let path = engine.base.join(&engine.words[0]);
            entrants.push(entrant.with_context(|| format!("engine {}", path.display()))?);
        }
        Ok(entrants)
    }

    fn parse(
        EngineWords { base, words }: &EngineWords,
        shared: &LimitArgs,
        is_free: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let flags = words[1..].iter().map(|word| {
            let setting = word.to_str().filter(|word| word.contains('='));
            let setting = setting
                .with_context(|| format!("expected KEY=VALUE after the path, found {word:?}"))?;
            Ok(setting
                .strip_prefix("info.")
                .map_or(format!("--{setting}"), |pair| format!("--info={pair}")))
        });
        let own = EngineArgs::try_parse_from(flags.collect::<Result<Vec<_>>>()?)
            .map_err(|error| cli::complaint(&error))?;
        let program = Program::find(Path::new(&words[0]), base)?;

        let name = own
            .name
            .unwrap_or_else(|| default_name(&program.path, &is_free));
        ensure!(
            !name.trim().is_empty() && is_one_line(&name),
            "a name must be one line of text, not {name:?}"
        );
        ensure!(is_free(&name), "two engines are named {name:?}");
        let folder = own.folder.map(path::absolute).transpose()?;
        if let Some(folder) = &folder {
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        }
        Ok(Self {
            name,
            program_checksum: program.checksum()?,
            program,
            args: own.arg,
            folder_name: folder
                .as_deref()
                .and_then(Path::file_name)
                .map(|name| name.display().to_string()),
            folder,
            info: own
                .info
                .iter()
                .map(|pair| info_pair(pair))
                .collect::<Result<_>>()?,
            restart: own.restart.unwrap_or(false),
            pause_ms: own.pause_ms,
            limits: Limits::resolve(&own.limits, shared)?,
        })
    }

    /// Its limits, and whatever else it was given that may bear on its strength.
    pub fn description(&self) -> String {
        let mb = self.limits.memory_mb;
        let mut parts = vec![self.limits.to_string()];
        parts.extend((mb != cli::MEMORY_MB).then(|| format!("memory-mb={mb}")));
        parts.extend((self.info.iter()).map(|(key, value)| format!("info.{key}={value}")));
        parts.extend(self.args.iter().map(|arg| format!("arg={arg}")));
        parts.extend(self.folder_name.iter().map(|name| format!("folder={name}")));
        parts.extend(self.restart.then(|| "restart=true".into()));
        parts.join(", ").replace(char::is_control, " ")
    }

    /// Whether the program is still the one that the settings record.
    pub fn is_same_build(&self) -> bool {
        self.program
            .checksum()
            .is_ok_and(|checksum| checksum == self.program_checksum)
    }

    pub fn command(&self) -> Result<Command> {
        self.program.ensure_unchanged()?;
        let mut command = Command::new(&self.program.path);
        command.args(&self.args);
        // Engines look for their data beside themselves, as other managers start them there.
        let home = self
            .program
            .path
            .parent()
            .filter(|_| !self.program.is_command);
        if let Some(folder) = self.folder.as_deref().or(home) {
            command.current_dir(folder);
        }
        Ok(command)
    }
}

/// The file's name, numbered from the second use on.
fn default_name(program: &Path, is_free: impl Fn(&str) -> bool) -> String {
    let stem = if has_extension(program, "exe") {
        program.file_stem()
    } else {
        program.file_name()
    }
    .unwrap_or_default()
    .display();
    let mut names =
        std::iter::once(stem.to_string()).chain((2..).map(|number| format!("{stem}#{number}")));
    names
        .find(|name| is_free(name))
        .expect("the numbers never run out")
}

fn info_pair(pair: &str) -> Result<(String, String)> {
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    let is_sound =
        !key.is_empty() && !key.contains(' ') && !value.trim().is_empty() && is_one_line(pair);
    ensure!(
        is_sound,
        "expected info.KEY=VALUE with a key of one word and a value of one line, found {pair:?}"
    );
    Ok((key.into(), value.into()))
}

fn is_one_line(text: &str) -> bool {
    !text.contains(char::is_control)
}

impl Limits {
    fn resolve(own: &LimitArgs, shared: &LimitArgs) -> Result<Self> {
        let match_ms = own.match_ms.or(shared.match_ms).unwrap_or(0);
        let increment_ms = own.increment_ms.or(shared.increment_ms).unwrap_or(0);
        ensure!(
            increment_ms == 0 || match_ms > 0,
            "increment-ms needs a game clock: give match-ms too"
        );
        let (nodes, depth) = (own.nodes.or(shared.nodes), own.depth.or(shared.depth));
        let default_turn_ms = nodes.or(depth).map_or(cli::TURN_MS, |_| cli::SIZED_TURN_MS);
        Ok(Self {
            turn_ms: own
                .turn_ms
                .or(shared.turn_ms)
                .or((match_ms == 0).then_some(default_turn_ms)),
            match_ms,
            increment_ms,
            nodes,
            depth,
            threads: own.threads.or(shared.threads).unwrap_or(cli::THREADS),
            memory_mb: own.memory_mb.or(shared.memory_mb).unwrap_or(cli::MEMORY_MB),
        })
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("depth {depth}")),
            self.turn_ms.map(|ms| format!("{ms} ms a move")),
            (self.match_ms > 0).then(|| format!("{} ms a game", self.match_ms)),
            (self.increment_ms > 0).then(|| format!("{} ms increment", self.increment_ms)),
            Some(format!(
                "{} thread{}",
                self.threads,
                if self.threads == 1 { "" } else { "s" }
            )),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
