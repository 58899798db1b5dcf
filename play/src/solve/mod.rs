//! `amoba solve`: a forced win for the side to move, as a diagram or as JSON.

mod answer;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use amoba::{Position, Size};
use amoba_records::NodeId;
use amoba_study::notation::{move_count, pos_string};
use amoba_study::{json, record};
use anyhow::{Result, bail, ensure};
use clap::error::ErrorKind;
use serde::Serialize;

use crate::flags::parse_seconds;
use crate::record::{Found, Reading, find};
use answer::{Answer, Means, Proof};

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Options {
    /// Moves such as h8i9j10, or a game file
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

#[derive(Serialize)]
struct Json {
    result: &'static str,
    by: Option<&'static str>,
    shortest: bool,
    line: String,
    to_move: String,
    rule: String,
    size: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let (found, position) = read_position(&options.position, options.reading, options.after)?;
    let answer = answer::solve(&position, options.seconds)?;
    let line = |notice: Option<String>| notice.map_or(String::new(), |notice| notice + "\n");
    let text = if options.json {
        // Standard output is the JSON's alone, and a script that picks a game needs no telling.
        if options.reading.game.is_none() {
            let _ = io::stderr().write_all(line(found.source.other_games()).as_bytes());
        }
        json::write(&to_json(&position, &answer), JSON_VERSION)?
    } else {
        line(found.source.notice()) + &text::describe(&position, &answer, options.seconds)
    };
    amoba_progress::print(text)?;
    answer.internal_error.map_or(Ok(()), Err)
}

pub fn read_position(
    argument: &Path,
    reading: Reading,
    after: Option<usize>,
) -> Result<(Found, Position)> {
    let is_one_game = || amoba_records::read_or_parse(argument).is_ok_and(|games| games.len() == 1);
    if reading.game.is_some() && !argument.exists() && is_one_game() {
        let advice = format!(
            "--game picks from a file, and there is no file {}\n",
            argument.display()
        );
        clap::Error::raw(ErrorKind::ArgumentConflict, advice).exit();
    }
    let mut found = find(argument, reading)?;
    if found.source.is_pasted() && found.record.size.is_none() {
        // A slip of the finger must not pass for a larger board.
        record::set_size(&mut found.record, Size::default());
    }
    let position = set_up(&found, after).map_err(|error| found.source.blame(error))?;
    Ok((found, position))
}

/// A composed problem lists its stones in any order, so only the final position is refereed.
fn set_up(found: &Found, after: Option<usize>) -> Result<Position> {
    let record = &found.record;
    let moves: Vec<_> = record.moves().collect();
    let count = after.unwrap_or(moves.len());
    ensure!(
        count <= moves.len(),
        "the game has only {}",
        move_count(moves.len())
    );
    let node = match moves.get(count) {
        Some(&(next, _)) => record.parent(next).unwrap_or(NodeId::ROOT),
        None => record.end(),
    };
    let position = record::position(
        record,
        node,
        found.rule.unwrap_or_default(),
        record::size(record)?,
    )?;
    let in_a_five = |point| position.winning_line(point).is_some();
    for (index, (_, step)) in moves[..count].iter().enumerate().rev() {
        if let Some(point) = step
            .point
            .map(record::point)
            .filter(|&point| in_a_five(point))
        {
            bail!(
                "move {} ({point}) has already won the game. Use --after N for the position after N moves",
                index + 1
            );
        }
    }
    let has_five = position.stones().iter().any(|&(point, _)| in_a_five(point));
    ensure!(!has_five, "the set-up stones already hold a five");
    Ok(position)
}

fn to_json(position: &Position, answer: &Answer) -> Json {
    // `none` keeps its meaning, that threes and fours do not win, whatever the search finds.
    let (result, by, line) = match (&answer.proof, answer.win_by_search()) {
        (Proof::Win(Means::Threats, line), _) => ("win", Some("threats"), pos_string(line)),
        (Proof::Win(_, line), _) => ("win", Some("fours"), pos_string(line)),
        (Proof::NoWin, _) => ("none", None, String::new()),
        (Proof::Unknown { .. }, Some(line)) => ("win", Some("search"), pos_string(line)),
        (Proof::Unknown { .. }, None) => ("unknown", None, String::new()),
    };
    Json {
        result,
        by,
        shortest: matches!(answer.proof, Proof::Win(Means::FewestFours, _)),
        line,
        to_move: position.to_move().to_string(),
        rule: position.rule().to_string(),
        size: position.size().to_string(),
        best: answer.best.as_ref().map(|best| best.moves[0].to_string()),
        score: answer.best.as_ref().map(|best| best.score.to_string()),
    }
}
