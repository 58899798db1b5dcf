//! `amoba solve`: a forced win for the side to move, as a diagram or as JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use amoba::solve::{Verdict, by_fours, by_threats};
use amoba::{Color, Point, Position};
use anyhow::{Context, Result, bail, ensure};
use clap::error::ErrorKind;
use serde::Serialize;

use crate::notation::{
    color_name, column_letter, move_count, parse_moves, parse_seconds, pos_string, rule_name,
    spaced,
};
use crate::record::{Reading, Record};
use crate::store::{Versioned, to_json};
use crate::task::within;

#[derive(clap::Args)]
pub struct Options {
    /// A pos string such as h8i9j10, or a game file
    position: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// Solve the position after the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// How long to search
    #[arg(long, default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// Print JSON in place of the diagram
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Means {
    FewestFours,
    /// Time ran out before shorter wins were ruled out.
    Fours,
    Threats,
}

enum Answer {
    Win(Means, Vec<Point>),
    NoWin,
    /// Time ran out, perhaps after a win by fours was ruled out.
    Unknown {
        has_no_fours: bool,
    },
}

#[derive(Serialize)]
struct Json {
    result: &'static str,
    by: Option<&'static str>,
    shortest: bool,
    line: String,
    to_move: String,
    rule: String,
    size: String,
}

impl Versioned for Json {
    const VERSION: u32 = 1;
}

pub fn run(options: &Options) -> Result<()> {
    let position = set_up(read(options)?, options.after)?;
    let answer = solve(&position, options.seconds);
    let text = match options.json {
        true => to_json(&json(&position, &answer))?,
        false => describe(&position, &answer, options.seconds),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn read(options: &Options) -> Result<Record> {
    let (path, reading) = (Path::new(&options.position), options.reading);
    let text = path.to_string_lossy();
    if path.is_file() || text.contains(['.', '/', '\\']) {
        return Record::read(path, reading);
    }
    if reading.game.is_some() {
        let advice = format!("--game picks from a file, and there is no file {text}\n");
        clap::Error::raw(ErrorKind::ArgumentConflict, advice).exit();
    }
    Ok(Record {
        rule: reading.rule,
        size: reading.size.unwrap_or_default(),
        moves: parse_moves(&text).context("the position is neither a file nor a pos string")?,
        names: Default::default(),
        winner: None,
    })
}

/// A composed problem lists its stones in any order, so only the final position is refereed.
fn set_up(record: Record, after: Option<usize>) -> Result<Position> {
    let (count, total) = (after.unwrap_or(record.moves.len()), record.moves.len());
    ensure!(count <= total, "the game has only {}", move_count(total));
    let moves = &record.moves[..count];
    let mut position = Position::new(record.rule.unwrap_or_default(), record.size);
    for (number, &point) in (1..).zip(moves) {
        position
            .play(point)
            .with_context(|| format!("move {number}"))?;
    }
    let in_a_five = |&point: &Point| position.winning_line(point).is_some();
    if let Some(index) = moves.iter().rposition(in_a_five) {
        bail!(
            "move {} ({}) has already won the game. Use --after N for the position after N moves",
            index + 1,
            moves[index]
        );
    }
    Ok(position)
}

/// Fours get half of the time at most, so that a maze of them cannot hide a simple win by threes.
fn solve(position: &Position, time: Duration) -> Answer {
    let start = Instant::now();
    let has_no_fours = match by_fours(position, &within(time / 2)) {
        Verdict::Win {
            line,
            is_shortest: true,
            ..
        } => return Answer::Win(Means::FewestFours, line),
        Verdict::Win { line, .. } => return Answer::Win(Means::Fours, line),
        verdict => verdict == Verdict::NoWin,
    };
    match by_threats(position, &within(time.saturating_sub(start.elapsed()))) {
        Verdict::Win { line, .. } => Answer::Win(Means::Threats, line),
        Verdict::NoWin => Answer::NoWin,
        Verdict::Unknown => Answer::Unknown { has_no_fours },
    }
}

fn json(position: &Position, answer: &Answer) -> Json {
    let (result, by, line) = match answer {
        Answer::Win(Means::Threats, line) => ("win", Some("threats"), pos_string(line)),
        Answer::Win(_, line) => ("win", Some("fours"), pos_string(line)),
        Answer::NoWin => ("none", None, String::new()),
        Answer::Unknown { .. } => ("unknown", None, String::new()),
    };
    Json {
        result,
        by,
        shortest: matches!(answer, Answer::Win(Means::FewestFours, _)),
        line,
        to_move: position.to_move().to_string(),
        rule: position.rule().to_string(),
        size: position.size().to_string(),
    }
}

fn describe(position: &Position, answer: &Answer, time: Duration) -> String {
    let (side, seconds) = (color_name(position.to_move()), time.as_secs_f64());
    let verdict = match answer {
        Answer::Win(means @ (Means::FewestFours | Means::Fours), line) => {
            let doubt = if *means == Means::Fours {
                ", perhaps fewer"
            } else {
                ""
            };
            let length = move_count(line.len().div_ceil(2));
            format!("{side} wins by fours in {length}{doubt}: {}", spaced(line))
        }
        Answer::Win(Means::Threats, line) => {
            format!(
                "{side} wins by threes and fours. One line: {}",
                spaced(line)
            )
        }
        Answer::NoWin => format!("There is no win by threes and fours for {side}."),
        Answer::Unknown { has_no_fours } => format!(
            "{}No win was found in {seconds} s, but there may be one: try more --seconds.",
            if *has_no_fours {
                "There is no win by fours alone.\n"
            } else {
                ""
            }
        ),
    };
    let (line, remark) = match answer {
        Answer::Win(_, line) if ends_in_five(position, line) => (&line[..], ""),
        Answer::Win(_, line) => (&line[..], "Black may not block: the point is forbidden.\n"),
        _ => (&[][..], ""),
    };
    format!(
        "{}, {}. Black is X, White is O. {side} to move.\n\n{}\n{verdict}\n{remark}",
        rule_name(position.rule()),
        position.size(),
        diagram(position, line)
    )
}

fn ends_in_five(position: &Position, line: &[Point]) -> bool {
    let mut end = position.clone();
    line.iter().all(|&point| end.play(point).is_ok())
        && line
            .last()
            .is_some_and(|&last| end.winning_line(last).is_some())
}

/// The board in plain text, with the moves of `line` numbered.
fn diagram(position: &Position, line: &[Point]) -> String {
    let size = position.size();
    let width = line.len().max(10).to_string().len() + 1;
    let label = |point| match line.iter().position(|&played| played == point) {
        Some(index) => (index + 1).to_string(),
        None => match position.color_at(point) {
            Some(Color::Black) => "X".into(),
            Some(Color::White) => "O".into(),
            None => ".".into(),
        },
    };
    let row = |start: String, label: &dyn Fn(u8) -> String| {
        let cells = (0..size.width()).map(|x| format!("{:>width$}", label(x)));
        format!("{start:>2}{}\n", cells.collect::<String>())
    };
    let rows = (0..size.height()).rev();
    rows.map(|y| row((y + 1).to_string(), &|x| label(Point::new(x, y))))
        .chain([row(String::new(), &|x| column_letter(x).into())])
        .collect()
}
