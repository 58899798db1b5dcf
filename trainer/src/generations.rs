//! The `loop` command: generation after generation of play, train, test and promote.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use amoba::Model;
use amoba_records::{json, write_atomically};
use amoba_stats::Pentanomial;
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};

use crate::corpus::Corpus;
use crate::player::{Net, Searcher};
use crate::recipe::{Refinement, Schedule, Start};
use crate::self_play::{SelfPlay, Setting};
use crate::train::{self, Training};
use crate::{duel, game_file, report, resume};

const VERSION: u32 = 1;
const HISTORY: &str = "loop.json";
const BEST: &str = "best.net";
/// Where `play` on other machines leaves games for the next training.
const INBOX: &str = "games";

#[derive(Args)]
#[command(
    mut_arg("net", |arg| arg.help("The net that a new loop starts from [default: the built-in one]")),
    mut_arg("epochs", |arg| arg.default_value("1")),
    mut_arg("rate", |arg| arg.default_value("0.0008")),
)]
pub struct Loop {
    /// How long to go on. A training or a test that is under way is finished
    #[arg(long, value_parser = minutes)]
    minutes: Duration,
    /// The folder for the best net and the generations
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop when the folder holds this many generations
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Games that each generation plays
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// How many generations' games each training learns from
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    window: u16,
    /// Pairs of games that test each new net against the best
    #[arg(long, default_value_t = 1_000, value_parser = value_parser!(u32).range(1..))]
    pairs: u32,
    /// Other games for every training
    #[arg(long, value_name = "FILE_OR_DIR", num_args = 1..)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    self_play: SelfPlay,
    #[command(flatten)]
    schedule: Schedule,
}

fn minutes(text: &str) -> Result<Duration> {
    Duration::try_from_secs_f64(60.0 * text.parse::<f64>()?).context("it must be 0 or more")
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct History {
    version: u32,
    /// The finished ones. The first is number 1.
    generations: Vec<Generation>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Generation {
    /// Against the best net before it.
    pairs: Pentanomial,
    promoted: bool,
}

impl History {
    fn parse(bytes: &[u8]) -> Result<History> {
        json::parse(bytes, VERSION)
    }

    /// The generation that made the best net. 0 stands for the net that the loop started from.
    fn best(&self) -> usize {
        let last = self.generations.iter().rposition(|last| last.promoted);
        last.map_or(0, |index| index + 1)
    }
}

impl Loop {
    pub fn run(&self) -> Result<()> {
        let deadline = Instant::now().checked_add(self.minutes);
        // A mistake should show now, not after hours of play.
        let first = self.self_play.setting.searcher.net()?;
        Corpus::index(&self.data)?;
        let _lock = self.lock()?;
        let path = self.out.join(HISTORY);
        let mut history = match resume::read_if_present(&path, History::parse)? {
            Some(history) => history,
            None => self.begin(&first)?,
        };
        self.ensure_own_nets(&history, &first)?;
        loop {
            write_atomically(&path, serde_json::to_vec_pretty(&history)?)?;
            let best = self.net_of(history.best());
            write_atomically(&self.out.join(BEST), Net::load(Some(&best))?.bytes)?;
            let number = history.generations.len() + 1;
            if self.generations.is_some_and(|last| number > last) {
                break;
            }
            let Some(pairs) = self.generation(number, best, deadline)? else {
                break;
            };
            let promoted = pairs.mean_and_error().is_some_and(|(mean, _)| mean > 0.5);
            let verdict = if promoted { "promoted" } else { "not promoted" };
            report::result(&format!(
                "generation {number}: {}, {verdict}",
                duel::summary(&pairs)
            ));
            history.generations.push(Generation { pairs, promoted });
        }
        let (best, number) = (self.out.join(BEST), history.best());
        report::result(&format!("{} is from generation {number}", best.display()));
        Ok(())
    }

    fn lock(&self) -> Result<fs::File> {
        let open = || {
            fs::create_dir_all(self.out.join(INBOX))?;
            fs::File::create(self.out.join("loop.lock"))
        };
        let file = open().with_context(|| format!("cannot write in {}", self.out.display()))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another loop is running in {}", self.out.display());
        }
        Ok(file)
    }

    fn begin(&self, first: &Net) -> Result<History> {
        resume::ensure_absent(&self.out.join(BEST))?;
        resume::ensure_absent(&self.net_of(1))?;
        fs::create_dir_all(self.folder_of(0))?;
        resume::write_net_once(&self.net_of(0), &first.bytes)?;
        Ok(History {
            version: VERSION,
            generations: Vec::new(),
        })
    }

    /// `best.net` would be replaced, so it must be a net that the loop has had. `--net` would be
    /// ignored, so it must be the first or the best.
    fn ensure_own_nets(&self, history: &History, given: &Net) -> Result<()> {
        let is_own = |net: &[u8]| {
            let mut nets =
                (0..=history.generations.len()).map(|number| fs::read(self.net_of(number)));
            nets.any(|own| own.is_ok_and(|own| resume::is_same_net(&own, net)))
        };
        let is_given = |path| fs::read(path).is_ok_and(|it| resume::is_same_net(&it, &given.bytes));
        let fitting = [
            self.net_of(0),
            self.net_of(history.best()),
            self.out.join(BEST),
        ];
        ensure!(
            self.self_play.setting.searcher.net.is_none()
                || (is_own(&given.bytes) && fitting.into_iter().any(is_given)),
            "{} holds a loop that began with another net; leave out --net, or use a new folder\n  there: {}\n  here:  {}",
            self.out.display(),
            Net::load(Some(&self.net_of(0)))?.name(),
            given.name()
        );
        match fs::read(self.out.join(BEST)) {
            Ok(best) if is_own(&best) => Ok(()),
            _ => resume::ensure_absent(&self.out.join(BEST)),
        }
    }

    /// How the generation's net did against `best`. None if the time ran out before its training.
    fn generation(
        &self,
        number: usize,
        best: PathBuf,
        deadline: Option<Instant>,
    ) -> Result<Option<Pentanomial>> {
        let folder = self.folder_of(number);
        let start = Start::from(&Model::load(&best)?, None);
        let playing = SelfPlay {
            setting: self.setting_of(number, 0, best),
            ..self.self_play
        };
        let testing = self.setting_of(number, 1, self.net_of(number));
        let test_games = duel::file_in(&folder, testing.seed);
        if !test_games.exists() && !folder.join(train::CHECKPOINT).exists() {
            resume::ensure_absent(&self.net_of(number))?;
        }
        playing.run(self.games, &folder, deadline)?;
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Ok(None);
        }
        if !test_games.exists() {
            let data = self.data_for(number)?;
            // Games may have come in since a stopped training began, so it may have to restart.
            Training::new(start, self.schedule, Refinement::default(), &data, &folder)?
                .run(true)?;
        }
        duel::run(
            &testing,
            None,
            &playing.setting.searcher,
            self.pairs.into(),
            &test_games,
        )
        .map(Some)
    }

    /// Every generation plays and tests with seeds of its own, far from those that people pick.
    fn setting_of(&self, number: usize, stage: u32, net: PathBuf) -> Setting {
        let setting = &self.self_play.setting;
        let seed = (setting.seed).wrapping_add((2 * number as u32 + stage) << 20);
        Setting {
            searcher: Searcher {
                net: Some(net),
                ..setting.searcher
            },
            seed,
            variants: setting.variants.clone(),
        }
    }

    fn data_for(&self, number: usize) -> Result<Vec<PathBuf>> {
        let oldest = number.saturating_sub(self.window.into()) + 1;
        let mut data: Vec<PathBuf> = (oldest..=number).map(|i| self.folder_of(i)).collect();
        data.extend(self.data.iter().cloned());
        let inbox = self.out.join(INBOX);
        data.extend(game_file::holds_games(&inbox)?.then_some(inbox));
        Ok(data)
    }

    fn folder_of(&self, number: usize) -> PathBuf {
        self.out.join(number.to_string())
    }

    fn net_of(&self, number: usize) -> PathBuf {
        self.folder_of(number).join(train::NET)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_history_opens_whole() {
        let history = History::parse(include_bytes!("../tests/fixtures/loop-v1.json")).unwrap();
        let generation = |pairs, promoted| Generation {
            pairs: Pentanomial(pairs),
            promoted,
        };
        assert_eq!(
            history.generations,
            [
                generation([1, 2, 10, 3, 4], true),
                generation([4, 3, 10, 2, 1], false)
            ]
        );
        assert_eq!(history.best(), 1);
    }
}
