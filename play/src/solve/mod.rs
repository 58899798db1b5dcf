//! `amoba solve`: a forced win for the side to move, as a diagram or as JSON.

mod answer;
mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use amoba::{Color, Point, Position, Rule};
use amoba_progress::{print, say};
use amoba_study::notation::pos_string;
use amoba_study::solve::{Answer, Means, Proof};
use amoba_study::{json, record};
use anyhow::Result;
use clap::error::ErrorKind;
use serde::Serialize;

use crate::flags::parse_seconds;
use crate::record::{Found, Reading, find_position};
pub use text::diagram;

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
    to_move: Color,
    rule: Rule,
    size: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let (found, position) = read_position(&options.position, options.reading, options.after)?;
    let answer = answer::solve(&position, options.seconds)?;
    let text = if options.json {
        // Standard output is the JSON's alone, and a script that picks a game needs no telling.
        if options.reading.game.is_none() {
            found.source.other_games().inspect(|it| say(it));
        }
        json::write(&to_json(&position, &answer), JSON_VERSION)?
    } else {
        let notice = found.source.notice().map_or(String::new(), |it| it + "\n");
        notice + &text::describe(&position, &answer, options.seconds)
    };
    print(text)?;
    answer.internal_error.map_or(Ok(()), Err)
}

pub fn read_position(
    argument: &Path,
    reading: Reading,
    after: Option<usize>,
) -> Result<(Found, Position)> {
    let is_one_game =
        || amoba_records::open_argument(argument, None).is_ok_and(|it| it.games.len() == 1);
    if reading.game.is_some() && !argument.exists() && is_one_game() {
        let advice = format!(
            "--game picks from a file, and there is no file {}\n",
            argument.display()
        );
        clap::Error::raw(ErrorKind::ArgumentConflict, advice).exit();
    }
    let found = find_position(argument, reading)?;
    let rule = found.rule.unwrap_or_default();
    let advice = "Use --after N for the position after N moves";
    let position = record::problem(&found.record, rule, after, advice);
    let position = position.map_err(|error| found.source.blame(error))?;
    Ok((found, position))
}

fn to_json(position: &Position, answer: &Answer) -> Json {
    // `none` keeps its meaning, that threes and fours do not win, whatever the search finds.
    let (result, by, line) = match (&answer.proof, answer.win()) {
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
        to_move: position.to_move(),
        rule: position.rule(),
        size: position.size().to_string(),
        best: answer.best.as_ref().map(|best| best.moves[0]),
        score: answer.best.as_ref().map(|best| best.score.to_string()),
    }
}
