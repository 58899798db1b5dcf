//! Short wins that a search overlooks: it proves them at once when the move is made, but not before.
//!
//! `short_wins check DIR develop|test` counts how many of those in `short_wins.txt` are seen.
//! `short_wins mine DIR` prints a new list. DIR holds the tables of Gomocup's games.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use amoba::internal::Board;
use amoba::{Control, Engine, Limits, Point, Position, Report, Rule, Score, Size, parse_moves};
use anyhow::{Context, Result, bail};
use rayon::prelude::*;

const NODES_AFTER: u64 = 30_000;
const NODES_BEFORE: u64 = 1_000_000;
const WANTED: usize = 200;
const TABLES: [(&str, Rule, u8); 3] = [
    ("freestyle20", Rule::Freestyle, 20),
    ("standard15", Rule::Standard, 15),
    ("renju15", Rule::Renju, 15),
];

struct Game {
    /// Its table and its line there.
    name: String,
    empty: Position,
    moves: Vec<Point>,
    is_won_by_five: bool,
}

impl Game {
    fn after(&self, stones: usize) -> Result<Position> {
        let (rule, size) = (self.empty.rule(), self.empty.size());
        Position::from_moves(rule, size, self.moves[..stones].iter().copied())
    }
}

fn games(folder: &Path) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for (table, rule, side) in TABLES {
        let path = folder.join(table).with_extension("tsv");
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        for (number, line) in (1..).zip(text.lines()) {
            let fields: Vec<&str> = line.split('\t').collect();
            let [.., ending, _, moves] = fields[..] else {
                bail!("line {number} of {} is no game", path.display());
            };
            games.push(Game {
                name: format!("{table} {number}"),
                empty: Position::new(rule, Size::square(side)?),
                moves: parse_moves(moves)?,
                is_won_by_five: ending == "five",
            });
        }
    }
    Ok(games)
}

/// The last report of a new engine, which stops at the first proof.
fn search(position: &Position, nodes: u64) -> Result<Report> {
    let (mut limits, control) = (Limits::default(), Control::default());
    (limits.nodes, limits.analysis) = (Some(nodes), true);
    let report = Engine::new().search(position, &limits, &control, |report| {
        if !matches!(report.score(), Score::Eval(_)) {
            control.stop();
        }
    })?;
    match report.internal_error {
        Some(cause) => bail!("the search failed: {cause}"),
        None => Ok(report),
    }
}

/// The stones on the board before the first of the winner's run of quickly proven moves.
fn first_winning_move(game: &Game) -> Result<usize> {
    let mut stones = game.moves.len() - 1;
    while stones >= 2
        && matches!(
            search(&game.after(stones - 1)?, NODES_AFTER)?.score(),
            Score::Loss(_)
        )
    {
        stones -= 2;
    }
    Ok(stones)
}

fn mine(mut games: Vec<Game>) -> Result<()> {
    games.retain(|game| game.is_won_by_five);
    amoba::internal::Rng::new(1).shuffle(&mut games);
    let (mut seen, mut found) = (HashSet::new(), 0);
    for (round, games) in games.chunks(64).enumerate() {
        let stones: Vec<usize> = games
            .par_iter()
            .map(first_winning_move)
            .collect::<Result<_>>()?;
        let mut candidates = Vec::new();
        for (game, stones) in games.iter().zip(stones) {
            let position = game.after(stones)?;
            if seen.insert(Board::new(&position).hash()) {
                candidates.push((game, position));
            }
        }
        let reports = candidates
            .par_iter()
            .map(|(_, position)| search(position, NODES_BEFORE));
        for ((game, position), report) in
            candidates.iter().zip(reports.collect::<Result<Vec<_>>>()?)
        {
            if matches!(report.score(), Score::Eval(_)) {
                println!("{} {}", game.name, position.stones().len());
                found += 1;
            }
        }
        eprintln!("{found} in {} games", 64 * round + games.len());
        if found >= WANTED {
            break;
        }
    }
    Ok(())
}

/// Every other line of the list is for development, and the rest for the test.
fn half_of_the_list(half: usize) -> impl Iterator<Item = &'static str> {
    include_str!("short_wins.txt").lines().skip(half).step_by(2)
}

fn check(games: &[Game], half: usize) -> Result<()> {
    let lines: Vec<&str> = half_of_the_list(half).collect();
    let seen = count_seen(games, &lines, NODES_BEFORE)?;
    println!("{seen} of {} wins are seen", lines.len());
    Ok(())
}

/// A line names a table, a game in it, and the stones on the board.
fn count_seen(games: &[Game], lines: &[&str], nodes: u64) -> Result<usize> {
    let is_seen = |line: &&str| {
        let (name, stones) = line.rsplit_once(' ').context("the list is damaged")?;
        let game = games.iter().find(|game| game.name == name);
        let position = game
            .with_context(|| format!("there is no game {name}"))?
            .after(stones.parse()?)?;
        let report = search(&position, nodes)?;
        println!("{line}: {} after {} nodes", report.score(), report.nodes);
        Ok(usize::from(matches!(report.score(), Score::Win(_))))
    };
    lines.par_iter().map(is_seen).sum()
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["mine", folder] => mine(games(folder.as_ref())?),
        ["check", folder, "develop"] => check(&games(folder.as_ref())?, 0),
        ["check", folder, "test"] => check(&games(folder.as_ref())?, 1),
        _ => bail!("usage: short_wins mine DIR, or short_wins check DIR develop|test"),
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn many_short_wins_are_seen_in_a_tenth_of_the_nodes_that_once_showed_none() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/gomocup");
    let lines: Vec<&str> = half_of_the_list(0).take(16).collect();
    let seen = count_seen(&games(folder.as_ref()).unwrap(), &lines, NODES_BEFORE / 10).unwrap();
    assert!(seen >= 6, "{seen} of 16");
}
