//! `amoba puzzles mine`: finds puzzles in games that Amoba plays against itself.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use amoba::internal::Rng;
use amoba::solve::{Verdict, by_fours};
use amoba::{Control, Engine, Level, Limits, Point, Rule, Size};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::puzzle::RULES;
use super::{Grade, Puzzle, file, proof};
use crate::game::Game;
use crate::task::within;

/// Players that overlook things leave more wins on the board, and are quick.
const PLAYERS: Level = Level::new(20);
const RANDOM_STONES: usize = 4;
/// The side of the square in the middle where the random stones fall.
const OPENING_SIDE: u8 = 7;
/// A fuller board is hard on the eye.
const MOST_STONES: usize = 80;
/// A shorter win is just an open four.
const SHORTEST: usize = 3;
const SOLVER_TIME: Duration = Duration::from_secs(2);
const HASH_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// The file to write. It must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many puzzles to find for each grade under each of the two rules
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=5000))]
    each: u32,
    /// Stop after this many games, with the puzzles found so far
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The same seed plays the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let (path, each) = (&options.out, options.each as usize);
    ensure!(!path.exists(), "{} exists already", path.display());
    let mut puzzles: Vec<Puzzle> = Vec::new();
    file::write(path, &puzzles)?;

    let total = each * RULES.len() * Grade::ALL.len();
    let progress = ProgressBar::new(total as u64);
    let (mut rng, mut games) = (Rng::new(options.seed), 0);
    while puzzles.len() < total && options.games.is_none_or(|most| games < most) {
        let count = |rule| puzzles.iter().filter(|p| p.rule() == rule).count();
        let rule = RULES[usize::from(count(RULES[1]) < count(RULES[0]))];
        let is_wanted = |new: &Puzzle| {
            let peers = puzzles
                .iter()
                .filter(|p| p.rule() == rule && p.grade() == new.grade());
            peers.count() < each && puzzles.iter().all(|old| old.start != new.start)
        };
        // One puzzle a game, since its wins are mostly steps of the same combination.
        let wins = wins_in_a_game(rule, &mut rng)?.into_iter();
        if let Some(found) = wins.filter(is_wanted).max_by_key(Puzzle::length) {
            proof::check(&found)?;
            puzzles.push(found);
            puzzles.sort_by_key(|puzzle| (puzzle.length(), puzzle.start.ply()));
            // Written each time, so that an interrupted run keeps what it has found.
            file::write(path, &puzzles)?;
            progress.inc(1);
        }
        games += 1;
    }
    progress.finish_and_clear();
    let (count, path) = (puzzles.len(), path.display());
    Ok(writeln!(
        io::stdout(),
        "Wrote {count} puzzles from {games} games to {path}."
    )?)
}

/// Plays a game, and gives each position in it where the side to move had a win by fours.
fn wins_in_a_game(rule: Rule, rng: &mut Rng) -> Result<Vec<Puzzle>> {
    let mut game = random_opening(rule, rng)?;
    let (mut engine, mut wins, seed) = (Engine::new(), Vec::new(), rng.next_u64());
    engine.set_hash_bytes(HASH_BYTES);
    while !game.is_over() && game.ply() <= MOST_STONES {
        let position = game.position();
        if let Verdict::Win {
            line: solution,
            is_shortest: true,
            ..
        } = by_fours(position, &within(SOLVER_TIME))
        {
            let start = game.clone();
            wins.push(Puzzle { start, solution });
        }
        let (limits, control) = (Limits::default(), Control::default());
        let report = PLAYERS.search(&mut engine, position, &limits, &control, seed, |_| {})?;
        game.play(report.best_move())?;
    }
    // Facing a four, the first move would be no choice.
    wins.retain(|puzzle| {
        let position = puzzle.start.position();
        puzzle.length() >= SHORTEST && proof::fives(position, !position.to_move()).is_empty()
    });
    Ok(wins)
}

fn random_opening(rule: Rule, rng: &mut Rng) -> Result<Game> {
    let size = Size::default();
    let corner = size.center().x - OPENING_SIDE / 2;
    let middle = Size::square(OPENING_SIDE)?.points();
    let mut points: Vec<_> = middle
        .map(|p| Point::new(corner + p.x, corner + p.y))
        .collect();
    rng.shuffle(&mut points);
    Game::from_moves(rule, size, &points[..RANDOM_STONES])
}
