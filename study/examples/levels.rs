//! Measures each level against the next, in pairs of games from level openings of freestyle 15×15.
//!
//! Every search is limited by nodes, so a run repeats, whatever the machine and its load. The last
//! column adds the gaps up, for `Level::rating`.

use std::num::NonZeroUsize;

use amoba::{Color, Control, Engine, Limits, Point, Rule, Size, parse_moves};
use amoba_stats::Pentanomial;
use amoba_study::Game;
use amoba_study::table::Level;
use anyhow::{Context, Result};
use clap::Parser;

const OPENINGS: &str = include_str!("../../tournament/openings/freestyle15.txt");
/// About what a browser on a desktop searches in Master's 3 s.
const MASTER_NODES: u64 = 3_000_000;
const DRAWN_AFTER: usize = 120;

#[derive(Parser)]
struct Options {
    /// The lowest level to play
    #[arg(long, default_value = "beginner", value_parser = parse_level)]
    from: Level,
    /// The highest
    #[arg(long, default_value = "club", value_parser = parse_level)]
    to: Level,
    /// Pairs of games for each step
    #[arg(long, default_value_t = 150)]
    pairs: usize,
    /// With 2, every other level is left out
    #[arg(long, default_value = "1")]
    every: NonZeroUsize,
    /// Where two levels differ only in their nodes, both get this many times fewer
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    shrink: u64,
}

fn parse_level(text: &str) -> Result<Level> {
    let mut levels = Level::ALL.into_iter().filter(|&it| it != Level::Oracle);
    (levels.find(|level| level.id() == text)).context("expected a level from beginner to master")
}

/// Black comes first in `levels`.
fn winner(levels: [Level; 2], opening: &[Point], shrink: u64, seed: u64) -> Result<Option<Color>> {
    let players = levels.map(|level| level.player(seed));
    let shrink = match players[0].level == players[1].level {
        true => shrink,
        false => 1,
    };
    let mut engines = [Engine::new(), Engine::new()];
    let mut game = Game::from_moves(Rule::Freestyle, Size::default(), opening)?;
    while !game.is_over() && game.ply() < DRAWN_AFTER {
        let (position, mut limits) = (game.position(), Limits::default());
        let side = position.to_move() as usize;
        limits.nodes = Some(levels[side].most_nodes().unwrap_or(MASTER_NODES) / shrink);
        let (engine, control) = (&mut engines[side], Control::default());
        let report = players[side].choose(engine, position, &limits, &control, |_| {})?;
        game.play(report.best_move())?;
    }
    Ok(game.winner())
}

fn main() -> Result<()> {
    let options = Options::parse();
    let lines = OPENINGS.lines().filter(|line| !line.starts_with('#'));
    let openings = lines.map(parse_moves).collect::<Result<Vec<_>>>()?;
    let is_wanted = |level: &Level| (options.from..=options.to).contains(level);
    let levels = Level::ALL.into_iter().filter(is_wanted);
    let levels: Vec<_> = levels.step_by(options.every.get()).collect();
    let mut rating = f64::from(options.from.rating());
    println!("Level       Games  Elo over the one before  Rating");
    for (&lower, &upper) in levels.iter().zip(levels.iter().skip(1)) {
        let mut pairs = Pentanomial::default();
        for (seed, opening) in (0..).zip(openings.iter().cycle().take(options.pairs)) {
            let mut half_points = 0;
            for (side, levels) in Color::BOTH
                .into_iter()
                .zip([[upper, lower], [lower, upper]])
            {
                let winner = winner(levels, opening, options.shrink, seed)?;
                half_points += winner.map_or(1, |it| 2 * usize::from(it == side));
            }
            pairs.0[half_points] += 1;
        }
        let gap = pairs.estimate().context("no games were played")?;
        rating += gap.elo;
        let elo = format!("{:+.0} [{:+.0}, {:+.0}]", gap.elo, gap.low, gap.high);
        let (name, games) = (upper.name(), 2 * pairs.count());
        println!("{name:<11} {games:>5}  {elo:<23}  {rating:>6.0}");
    }
    Ok(())
}
