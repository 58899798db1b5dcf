//! Times a database of two million positions, and the engine's moves while it saves that:
//! `cargo build --release && cargo run --release --example database_speed FILE`.
//! It makes the file, from random games, if there is none.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use amoba::internal::{Database, Rng, Verdict};
use amoba::{Point, Position, Rule, Score, Size};
use anyhow::{Context, Result, ensure};

const GAMES: u64 = 96_000;
const STONES: usize = 24;
const QUERIES: u64 = 2_000;
const MOVES: u64 = 300;
const TURN: Duration = Duration::from_millis(100);
const MAX_MEMORY: u64 = 100_000_000;

fn game(seed: u64, stones: usize) -> Position {
    let (mut rng, mut position) = (Rng::new(seed), Position::new(Rule::Renju, Size::default()));
    while position.stones().len() < stones {
        let [x, y] = [0; 2].map(|_| 3 + rng.below(9) as u8);
        // A point that is taken is drawn again.
        position.play(Point::new(x, y)).ok();
    }
    position
}

fn judge(database: &mut Database, seed: u64, points: i32) -> Result<()> {
    let verdict = Verdict::new(Score::Eval(points), 20);
    database.edit(&game(seed, STONES), |record| {
        record.findings.edit(|own| *own = verdict)
    })
}

fn time_library(path: &Path) -> Result<()> {
    let start = Instant::now();
    let mut database = Database::read(path, u64::MAX)?;
    let (positions, megabytes) = (database.positions(), database.bytes_held() >> 20);
    println!(
        "load: {:.2?} for {positions} positions, held in {megabytes} MiB",
        start.elapsed()
    );

    let mut times = Vec::new();
    for seed in 0..QUERIES {
        let (position, start) = (game(seed, seed as usize % STONES), Instant::now());
        ensure!(
            !database.children(&position).is_empty(),
            "a game is missing"
        );
        times.push(start.elapsed());
    }
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("all children of a position: {median:.2?}, and 99% within {slow:.2?}");

    let old = database
        .get(&game(0, STONES))
        .context("a game is missing")?;
    judge(
        &mut database,
        0,
        if old.verdict().value > 0 { -10 } else { 10 },
    )?;
    let start = Instant::now();
    database.save()?;
    println!("save: {:.2?}", start.elapsed());
    Ok(())
}

/// Asks the real engine for moves, as a manager does, with or without a database to file them in.
fn time_moves(path: Option<&Path>) -> Result<()> {
    let program = format!("../pbrain-amoba{}", env::consts::EXE_SUFFIX);
    let mut command = Command::new(env::current_exe()?.with_file_name(program));
    let engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut engine = engine.context("build the engine first")?;
    let (mut input, output) =
        (engine.stdin.take().zip(engine.stdout.take())).context("no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let mut ask = |commands: String| -> Result<Duration> {
        let start = Instant::now();
        input.write_all(commands.as_bytes())?;
        let reply = lines.find(|line| !line.starts_with("MESSAGE") || line.contains("error"));
        let reply = reply.context("the engine has ended")?;
        ensure!(!reply.to_lowercase().contains("error"), "{reply}");
        Ok(start.elapsed())
    };
    let open = path.map_or(String::new(), |path| {
        format!("yxsetdatabase {}\n", path.display())
    });
    let limits = format!(
        "INFO timeout_turn {}\nINFO max_memory {MAX_MEMORY}",
        TURN.as_millis()
    );
    ask(format!(
        "{limits}\nINFO thread_num 1\nINFO rule 4\n{open}START 15\n"
    ))?;

    let changed = || path.and_then(|path| fs::metadata(path).ok()?.modified().ok());
    let (mut times, mut saves, mut last_changed) = (Vec::new(), 0, changed());
    // Each run has positions of its own, so that there is always something to save.
    let first = GAMES + u64::from(std::process::id()) * MOVES;
    for seed in first..first + MOVES {
        let stones = game(seed, 6).stones().to_vec();
        let line = |(index, (point, _)): (usize, (Point, _))| {
            format!("{},{},{}\n", point.x, point.y, 1 + index % 2)
        };
        let board: String = stones.into_iter().enumerate().map(line).collect();
        times.push(ask(format!("BOARD\n{board}DONE\n"))?);
        saves += usize::from(std::mem::replace(&mut last_changed, changed()) != last_changed);
    }
    let status = fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    let share = |kib: f64| format!("{:.2}", kib * 1024.0 / MAX_MEMORY as f64);
    let longest = times.iter().max().context("no moves")?.as_secs_f64() / TURN.as_secs_f64();
    println!(
        "{}: {} of {MOVES} moves late, the longest {longest:.3} of its time; {} of max_memory; {saves} saves",
        path.map_or("no database", |_| "the database"),
        times.iter().filter(|&&time| time > TURN).count(),
        peak.map_or("an unknown part".into(), share),
    );
    drop(input);
    lines.for_each(drop);
    ensure!(engine.wait()?.success(), "the engine failed");
    Ok(())
}

fn main() -> Result<()> {
    let path = PathBuf::from(env::args_os().nth(1).context("name a file")?);
    if !path.exists() {
        let mut database = Database::new(&path);
        (0..GAMES).try_for_each(|seed| judge(&mut database, seed, 10))?;
        database.save()?;
    }
    time_library(&path)?;
    time_moves(None)?;
    time_moves(Some(&path))
}
