//! The `play` command: makes training games.

use std::path::{Path, PathBuf};
use std::time::Instant;

use amoba::Model;
use amoba::internal::{Rng, net_file};
use anyhow::Result;
use clap::Args;
use rayon::prelude::*;

use crate::arena::{self, Player, Purpose};
use crate::game::Game;
use crate::game_file::{Appender, EXTENSION};
use crate::report;
use crate::variant::Variant;

/// How lopsided an opening may be. With level ones alone, a net learns that few stones mean a level game.
const OPENING_BARS: [i32; 3] = [150, 300, 2_000];
/// Games are saved in order, so each thread plays this many before the others wait for it.
const GAMES_PER_THREAD: u64 = 32;

/// Who searches.
#[derive(Args, Clone)]
pub struct Searcher {
    /// The net that plays [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub net: Option<PathBuf>,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: u64,
}

impl Searcher {
    pub fn model(&self) -> Result<Model> {
        (self.net.as_ref()).map_or_else(|| Ok(Model::default()), Model::load)
    }

    /// A net goes by its file's CRC-32, as a path can come to hold another.
    pub fn describe(&self, model: &Model) -> String {
        let (shape, weights) = model.weights();
        let net = crc32fast::hash(&net_file::write(shape, weights));
        format!("at {} nodes, net {net:08x}", self.nodes)
    }
}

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
    pub fn origin(&self, model: &Model) -> String {
        let variants: Vec<String> = self.variants.iter().map(ToString::to_string).collect();
        format!("{} {}", variants.join(","), self.searcher.describe(model))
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

/// Plays until this seed's file in `folder` holds `games` games, or until the deadline.
pub fn run(setting: &Setting, games: u64, folder: &Path, deadline: Option<Instant>) -> Result<()> {
    let model = setting.searcher.model()?;
    let (path, origin) = (setting.file_in(folder), setting.origin(&model));
    let games = fill(&path, &origin, games, deadline, |number| {
        let (variant, mut rng) = setting.draw(number);
        let mut player = Player::new(&model, setting.searcher.nodes);
        let bar = OPENING_BARS[rng.below(OPENING_BARS.len())];
        let opening = player.opening(variant, bar, &mut rng)?;
        arena::play(&mut [player], opening, Purpose::Training, &mut rng)
    })?;
    report::result(&format!("{} holds {games} games", path.display()));
    Ok(())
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
