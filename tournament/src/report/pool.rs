//! Gathering the games of several folders.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};

use crate::{record::Record, settings::Settings, store};

/// Shards of one tournament share an entry, and a copied record counts once.
#[derive(Default)]
pub struct Pool {
    pub tournaments: Vec<Settings>,
    pub games: Vec<Entry>,
    /// Reasons to doubt the results.
    pub warnings: Vec<String>,
}

pub struct Entry {
    tournament: usize,
    /// Games make a pair only within a run. A tournament that was played twice has two.
    pub run: usize,
    pub record: Record,
}

impl Pool {
    pub fn read(folders: &[PathBuf]) -> Result<Self> {
        let mut pool = Self::default();
        let mut repeats = 0;
        let mut places: HashMap<(usize, u64), Vec<usize>> = HashMap::new();
        for folder in folders {
            let settings = store::require_settings(folder)?;
            let tournament = pool
                .enter(&settings)
                .with_context(|| folder.display().to_string())?;
            store::read_games(folder, &settings, |record| {
                let earlier = places.entry((tournament, record.game)).or_default();
                if earlier
                    .iter()
                    .any(|&place| pool.games[place].record == record)
                {
                    repeats += 1;
                } else {
                    // A folder holds a game once, so no tournament has more runs than there are folders.
                    let run = tournament * folders.len() + earlier.len();
                    earlier.push(pool.games.len());
                    pool.games.push(Entry {
                        tournament,
                        run,
                        record,
                    });
                }
                Ok(())
            })?;
        }
        if folders.len() > 1 {
            // The order of the schedule, so that the SPRT's verdict does not depend on that of the shards.
            pool.games.sort_by_key(|game| (game.run, game.record.game));
        }
        if repeats > 0 {
            pool.warnings.push(format!(
                "{repeats} games are in more than one folder, and count once"
            ));
        }
        pool.warn_of_weak_evidence(|tournament, game| places.contains_key(&(tournament, game)));
        Ok(pool)
    }

    pub fn first(&self) -> &Settings {
        &self.tournaments[0]
    }

    pub fn settings_of(&self, game: &Entry) -> &Settings {
        &self.tournaments[game.tournament]
    }

    fn warn_of_weak_evidence(&mut self, has_game: impl Fn(usize, u64) -> bool) {
        let plays = self
            .games
            .iter()
            .map(|Entry { record: game, .. }| (&game.black, &game.white, &game.moves));
        let copies = self.games.len() - plays.collect::<HashSet<_>>().len();
        if copies > 0 {
            self.warnings.push(format!(
                "{copies} games repeat another move for move, which overstates certainty"
            ));
        }
        for (index, settings) in self.tournaments.iter().enumerate() {
            let whole = Settings {
                shard: None,
                ..settings.clone()
            }
            .schedule();
            let found = whole.games().filter(|&game| has_game(index, game)).count() as u64;
            if found < whole.len() && settings.sprt.is_none() {
                self.warnings.push(format!(
                    "only {found} of the {} scheduled games are here",
                    whole.len()
                ));
            }
        }
    }

    /// The index of the tournament that has these settings.
    fn enter(&mut self, settings: &Settings) -> Result<usize> {
        let is_same = |known: &Settings| known.has_same_games(settings);
        if let Some(index) = self.tournaments.iter().position(is_same) {
            return Ok(index);
        }
        if let Some(first) = self.tournaments.first() {
            let game = |settings: &Settings| {
                format!(
                    "{} on size {}",
                    settings.conditions.rule, settings.conditions.size
                )
            };
            ensure!(
                game(settings) == game(first),
                "its games are {}, and the first folder's {}",
                game(settings),
                game(first)
            );
            let changes = Settings {
                shard: first.shard,
                ..settings.clone()
            }
            .changes_since(first);
            self.warnings.push(format!(
                "pooling different tournaments by engine name ({})",
                changes.join("; ")
            ));
        }
        self.tournaments.push(settings.clone());
        Ok(self.tournaments.len() - 1)
    }
}
