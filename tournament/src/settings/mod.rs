//! Everything that decides a tournament's games, as it is kept in `settings.json`.

mod entrant;
mod fingerprint;
mod program;

use std::collections::BTreeSet;

use amoba::{Color, Score};
use amoba_stats::{MAX_NELO, Model, Shard, Sprt};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    adjudication::Adjudication,
    cli::{self, EngineWords, RunArgs, TableArgs},
    openings::Opening,
    record::{FORMAT_VERSION, Reason},
    referee::Rule,
    schedule::Schedule,
};
pub use entrant::{Entrant, Limits};
use fingerprint::Fingerprint;

const MAX_ENGINES: usize = 200;
/// Piskvork and Gomocup's judge call a draw when this many cells remain.
pub const MANAGERS_DRAW_CELLS: usize = 25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub version: u32,
    #[serde(flatten)]
    pub conditions: Conditions,
    /// Games between each two engines that meet.
    pub games: u64,
    pub gauntlet: bool,
    pub shard: Option<Shard>,
    pub openings: Fingerprint,
    pub mirror: bool,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    pub exclude_forfeits: bool,
    pub engines: Vec<Entrant>,
}

/// What holds for both sides of every game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Conditions {
    pub rule: Rule,
    pub size: u8,
    pub swap2: bool,
    pub draw_after: Option<usize>,
    pub tolerance_ms: u64,
    /// Many engines take `max_memory` as the size of their hash table alone.
    pub tolerance_mb: u64,
    pub startup_ms: u64,
    #[serde(flatten)]
    pub adjudication: Adjudication,
}

impl Conditions {
    /// The winner and the reason, if the engines' scores end the game here.
    pub fn adjudicate(
        &self,
        scores: &[Option<Score>],
        opening_stones: usize,
    ) -> Option<(Option<Color>, Reason)> {
        let most_stones = self.draw_after.unwrap_or(usize::MAX);
        self.adjudication
            .verdict(scores, opening_stones, most_stones)
    }
}

impl From<&TableArgs> for Conditions {
    fn from(table: &TableArgs) -> Self {
        Self {
            rule: table.rule,
            size: table.size,
            swap2: false,
            draw_after: None,
            tolerance_ms: table.tolerance_ms,
            tolerance_mb: table.tolerance_mb,
            startup_ms: table.startup_ms,
            adjudication: Adjudication::default(),
        }
    }
}

impl Settings {
    pub fn new(args: &RunArgs, engines: &[EngineWords], openings: &[Opening]) -> Result<Self> {
        let count = engines.len();
        ensure!(
            (2..=MAX_ENGINES).contains(&count),
            "give from 2 to {MAX_ENGINES} engines, each with --engine; found {count}"
        );
        let sprt = sprt(args, count)?;
        let games = (args.games).unwrap_or(sprt.map_or(cli::GAMES, |_| cli::SPRT_GAMES));
        ensure!(
            games.is_multiple_of(2),
            "--games must be even, since each opening is played with both colours"
        );
        Ok(Self {
            version: FORMAT_VERSION,
            conditions: Conditions {
                swap2: args.swap2,
                draw_after: draw_after(args)?,
                adjudication: args.adjudication,
                ..(&args.table).into()
            },
            games,
            gauntlet: args.gauntlet,
            shard: args.shard,
            openings: Fingerprint::of(openings),
            // The built-in sets are small, and their images come up only once they have run out.
            mirror: args.mirror || (args.openings.is_none() && !args.swap2),
            seed: args.seed,
            sprt,
            exclude_forfeits: args.exclude_forfeits,
            engines: Entrant::parse_all(engines, &args.table.limits)?,
        })
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.gauntlet, self.games, self.shard)
    }

    /// The most threads that any engine thinks with.
    pub fn threads(&self) -> u64 {
        let threads = self.engines.iter().map(|engine| engine.limits.threads);
        threads.max().unwrap_or(1)
    }

    pub fn names(&self) -> Vec<String> {
        self.engines
            .iter()
            .map(|engine| engine.name.clone())
            .collect()
    }

    /// A line for each engine, and for each way in which a game may end before the board decides it.
    pub fn description(&self) -> impl Iterator<Item = String> {
        let (limit, rules) = (self.conditions.draw_after, self.conditions.adjudication);
        (self.engines.iter())
            .map(|engine| format!("{}: {}", engine.name, engine.description()))
            .chain(limit.map(|stones| format!("drawn at {stones} stones")))
            .chain(rules.is_on().then(|| format!("adjudicated by {rules}")))
    }

    /// One line for each setting that is not as it was in `earlier`.
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let json = |settings| serde_json::to_value(settings).expect("settings are plain data");
        let mut changes = Vec::new();
        list_changes("", &json(earlier), &json(self), &mut changes);
        changes
    }

    /// Whether a game's number means the same game under both.
    pub fn has_same_games(&self, other: &Self) -> bool {
        let Self {
            games,
            shard,
            sprt,
            exclude_forfeits,
            ..
        } = *other;
        Self {
            games,
            shard,
            sprt,
            exclude_forfeits,
            ..self.clone()
        }
        .changes_since(other)
        .is_empty()
    }
}

/// Clap cannot check that these flags go together, as one may come from the file and another be typed.
fn sprt(args: &RunArgs, engines: usize) -> Result<Option<Sprt>> {
    let Some((elo0, elo1)) = args.sprt else {
        ensure!(
            args.alpha.or(args.beta).is_none(),
            "--alpha and --beta are the error rates of an SPRT: give --sprt too"
        );
        ensure!(
            !args.sprt_exit_code,
            "--sprt-exit-code tells the verdict of an SPRT: give --sprt too"
        );
        return Ok(None);
    };
    ensure!(engines == 2, "--sprt compares two engines, not {engines}");
    ensure!(
        !args.sprt_exit_code || args.shard.is_none(),
        "a shard reaches no verdict: give --sprt-exit-code to the report of all shards"
    );
    ensure!(
        !args.nelo || elo0.abs().max(elo1.abs()) <= MAX_NELO,
        "with --nelo, the bounds of --sprt must be within {MAX_NELO} of zero"
    );
    Ok(Some(Sprt {
        elo0,
        elo1,
        alpha: args.alpha.unwrap_or(cli::ERROR_RATE),
        beta: args.beta.unwrap_or(cli::ERROR_RATE),
        model: if args.nelo {
            Model::Normalized
        } else {
            Model::Logistic
        },
    }))
}

/// The number of stones at which a game is drawn: the sooner of the two limits.
fn draw_after(args: &RunArgs) -> Result<Option<usize>> {
    let cells = usize::from(args.table.size).pow(2);
    let by_managers = args.managers_draw.then(|| cells - MANAGERS_DRAW_CELLS);
    ensure!(
        by_managers != Some(0),
        "--managers-draw needs a board larger than 5x5"
    );
    Ok(by_managers
        .into_iter()
        .chain(args.draw_after.map(usize::from))
        .min())
}

fn list_changes(label: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old_fields), Value::Object(new_fields)) => {
            for key in old_fields
                .keys()
                .chain(new_fields.keys())
                .collect::<BTreeSet<_>>()
            {
                let name = if label.ends_with("info") {
                    key.clone()
                } else {
                    key.replace('_', "-")
                };
                list_changes(
                    format!("{label} {name}").trim_start(),
                    &old[key],
                    &new[key],
                    changes,
                );
            }
        }
        (Value::Array(old), Value::Array(new)) if label == "engines" => {
            if old.len() != new.len() {
                changes.push(format!("engines: was {}, now {}", old.len(), new.len()));
            }
            for (number, (old, new)) in (1..).zip(old.iter().zip(new)) {
                list_changes(&format!("engine {number}"), old, new, changes);
            }
        }
        _ => {
            let show = |value: &Value| {
                if value.is_null() {
                    "not set".into()
                } else {
                    value.to_string()
                }
            };
            changes.push(format!("{label}: was {}, now {}", show(old), show(new)));
        }
    }
}
