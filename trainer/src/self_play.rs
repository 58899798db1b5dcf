//! The `play` command: makes training games.

use std::path::{Path, PathBuf};
use std::time::Instant;

use amoba::internal::Rng;
use anyhow::Result;
use clap::Args;
use rayon::prelude::*;

use crate::arena::{self, Purpose};
use crate::game::Game;
use crate::game_file::{Appender, EXTENSION};
use crate::label::{Labeller, Labelling};
use crate::player::{Net, Player, Searcher};
use crate::report;
use crate::variant::Variant;

/// How lopsided an opening may be. With level ones alone, a net learns that few stones mean a level game.
const OPENING_BARS: [i32; 3] = [150, 300, 2_000];
/// Games are saved in order, so each thread plays this many before the others wait for it.
const GAMES_PER_THREAD: u64 = 32;

/// Who plays, and what.
#[derive(Args, Clone)]
pub struct Setting {
    #[command(flatten)]
    pub searcher: Searcher,
    /// Rules and boards, played in turn; name one twice to play it twice as often
    #[arg(
        long,
        value_name = "RULE[:SIZE]",
        value_delimiter = ',',
        default_value = "freestyle,standard,renju,freestyle:20,freestyle,standard,renju,caro-exact"
    )]
    pub variants: Vec<Variant>,
    /// Picks the games. Runs with different seeds can share a folder
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
}

impl Setting {
    /// What decides the games, besides the seed.
    pub fn origin(&self, net: &Net) -> String {
        let variants: Vec<String> = self.variants.iter().map(ToString::to_string).collect();
        format!("{} {}", variants.join(","), self.searcher.describe(net))
    }

    pub fn file_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("seed-{}.{EXTENSION}", self.seed))
    }

    /// The variant and the random numbers for the game with this number.
    pub fn draw(&self, number: u64) -> (Variant, Rng) {
        let variant = self.variants[number as usize % self.variants.len()];
        (variant, Rng::new(u64::from(self.seed) << 32 ^ number))
    }
}

/// The flags of self-play.
#[derive(Args, Clone)]
pub struct SelfPlay {
    #[command(flatten)]
    pub setting: Setting,
    #[command(flatten)]
    pub labelling: Labelling,
}

impl SelfPlay {
    pub fn origin(&self, net: &Net) -> String {
        format!("{}{}", self.setting.origin(net), self.labelling)
    }

    /// Plays until this seed's file in `folder` holds `games` games, or until the deadline.
    pub fn run(&self, games: u64, folder: &Path, deadline: Option<Instant>) -> Result<()> {
        let (setting, net) = (&self.setting, self.setting.searcher.net()?);
        let path = setting.file_in(folder);
        let games = fill(&path, &self.origin(&net), games, deadline, |number| {
            let (variant, mut rng) = setting.draw(number);
            let mut player = Player::new(&net.model, setting.searcher.nodes);
            let bar = OPENING_BARS[rng.below(OPENING_BARS.len())];
            let opening = player.opening(variant, bar, &mut rng)?;
            let labeller = Labeller::new(player, &net.model, self.labelling, number);
            arena::play(&mut [labeller], opening, Purpose::Training, &mut rng)
        })?;
        report::result(&format!("{} holds {games} games", path.display()));
        Ok(())
    }
}

/// Makes numbered games on all threads, and adds them in order until the file holds `games`.
/// Gives how many it holds, which is fewer if the deadline came first.
pub fn fill(
    path: &Path,
    origin: &str,
    games: u64,
    deadline: Option<Instant>,
    make: impl Fn(u64) -> Result<Game> + Sync,
) -> Result<u64> {
    let mut file = Appender::open(path, origin)?;
    let mut progress = report::progress("games", file.games(), games);
    while file.games() < games && deadline.is_none_or(|deadline| Instant::now() < deadline) {
        let round = GAMES_PER_THREAD * rayon::current_num_threads() as u64;
        let numbers = (file.games()..games.min(file.games() + round)).into_par_iter();
        let played: Result<Vec<Game>> = numbers.map(&make).collect();
        played?.iter().try_for_each(|game| file.append(game))?;
        progress.reach(file.games());
    }
    Ok(file.games())
}
