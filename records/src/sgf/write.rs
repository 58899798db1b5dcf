//! Writes a game as SGF.

use std::fmt::Write;

use crate::game::letter;
use crate::{Game, Outcome};

const MOVES_PER_LINE: usize = 8;

/// Writes one game, ending in a line break. Several in a row make a collection.
pub fn write(game: &Game) -> String {
    let mut text = String::from("(;FF[4]GM[4]CA[UTF-8]");
    let size = game.size_or_guess();
    let height = if size.height == size.width {
        String::new()
    } else {
        format!(":{}", size.height)
    };
    let result = game.outcome.map_or("", |outcome| match outcome {
        Outcome::BlackWins => "B+1",
        Outcome::WhiteWins => "W+1",
        Outcome::Draw => "0",
    });
    property(&mut text, "SZ", &format!("{}{height}", size.width));
    property(
        &mut text,
        "RU",
        &game.rule.map(|rule| rule.to_string()).unwrap_or_default(),
    );
    property(&mut text, "PB", &game.black);
    property(&mut text, "PW", &game.white);
    property(&mut text, "RE", result);
    property(&mut text, "TE", &game.reason);
    property(&mut text, "C", &game.comment);
    for (index, step) in game.moves.iter().enumerate() {
        if index % MOVES_PER_LINE == 0 {
            text.push('\n');
        }
        let side = ["B", "W"][index % 2];
        let _ = write!(
            text,
            ";{side}[{}{}]",
            letter(step.point.x),
            letter(step.point.y)
        );
        let time = step
            .time
            .map(|time| format!("{}ms ", time.as_millis()))
            .unwrap_or_default();
        property(&mut text, "C", (time + &step.comment).trim_end());
    }
    text + ")\n"
}

/// Appends a property, unless its value is empty.
fn property(text: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        let _ = write!(
            text,
            "{name}[{}]",
            value.replace('\\', "\\\\").replace(']', "\\]")
        );
    }
}
