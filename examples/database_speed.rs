//! Times a database of five million positions: `cargo run --release --example database_speed FILE`.
//! It makes the file, from random games, if there is none.

use std::path::PathBuf;
use std::time::Instant;

use amoba::internal::{Database, Rng, Verdict};
use amoba::{Point, Position, Rule, Score, Size};
use anyhow::{Context, Result};

const GAMES: u64 = 240_000;
const STONES: usize = 24;
const QUERIES: u64 = 2_000;

fn game(seed: u64) -> Position {
    let (mut rng, mut position) = (Rng::new(seed), Position::new(Rule::Renju, Size::default()));
    while position.stones().len() < STONES {
        let [x, y] = [0; 2].map(|_| 3 + rng.below(9) as u8);
        // A point that is taken is drawn again.
        position.play(Point::new(x, y)).ok();
    }
    position
}

fn main() -> Result<()> {
    let path = PathBuf::from(std::env::args_os().nth(1).context("name a file")?);
    let verdict = Verdict::new(Score::Eval(10), 20);
    if !path.exists() {
        let mut database = Database::new(&path);
        for seed in 0..GAMES {
            database.edit(&game(seed), |record| record.verdict = verdict)?;
        }
        database.save()?;
    }

    let start = Instant::now();
    let mut database = Database::read(&path, u64::MAX)?;
    let (positions, megabytes) = (database.positions(), database.bytes_held() >> 20);
    println!(
        "load: {:.2?} for {positions} positions in {megabytes} MiB",
        start.elapsed()
    );

    let mut times = Vec::new();
    for seed in 0..QUERIES {
        let mut position = game(seed);
        (0..=seed as usize % STONES).for_each(|_| _ = position.undo());
        let start = Instant::now();
        anyhow::ensure!(
            !database.children(&position).is_empty(),
            "a game is missing"
        );
        times.push(start.elapsed());
    }
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("all children of a position: {median:.2?}, and 99% within {slow:.2?}");

    database.edit(&game(0), |record| record.verdict.value += 1)?;
    let start = Instant::now();
    database.save()?;
    println!("save: {:.2?}", start.elapsed());
    Ok(())
}
