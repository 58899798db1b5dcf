//! Splits a collection into games, and goes on after one that is damaged.

use super::read::parse_game;
use super::tokens::Tokens;
use crate::error::{Cause, Place, Result, ensure};
use crate::limits::ensure_game_count;
use crate::record::properties::split_value;
use crate::text::uncommented_lines;
use crate::{Collection, Record};

/// Properties that start a game, and never a variation.
const HEADS: [&str; 12] = [
    "FF[", "GM[", "SZ[", "CA[", "AP[", "RU[", "PB[", "PW[", "EV[", "GN[", "DT[", "RE[",
];

/// Reads every game of an SGF collection. At least one is sound.
pub fn parse(text: &str) -> anyhow::Result<Vec<Record>> {
    Ok(Collection::new(parse_games(text)?, Vec::new())?.games)
}

pub(crate) fn parse_games(text: &str) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    let (mut tokens, mut line) = (Tokens::new(text), 1);
    let line_of =
        |from: &str, line, rest: &str| line + from[..from.len() - rest.len()].matches('\n').count();
    let mut found = tokens
        .find_game()
        .map_err(|error| error.at(Place::Line(line_of(text, 1, tokens.rest))))?;
    ensure!(found, Cause::NoSgfGame);
    // After a damaged game, none is followed into the next, or the cost could be quadratic.
    let (mut game, mut is_wary, mut head) = (text, false, 0);
    while found {
        ensure_game_count(records.len() + 1)?;
        let start = &text[text.len() - tokens.rest.len() - 1..];
        (line, game) = (line_of(game, line, start), start);
        let offset = text.len() - game.len();
        if head <= offset {
            head = offset + next_head(game);
        }
        let up_to_head = &text[offset..head];
        let within = if is_wary { up_to_head } else { game };
        let mut inside = Tokens::new(&within[1..]);
        let parsed = parse_game(&mut inside);
        tokens.rest = &game[within.len() - inside.rest.len()..];
        // A stray property after a game shows a closing bracket too many in it.
        match parsed.and_then(|record| Ok((record, tokens.find_game()?))) {
            Ok((record, more)) => {
                records.push(checked(record, line));
                found = more;
            }
            Err(error) => {
                let error = error.at(Place::Line(line_of(game, line, tokens.rest)));
                let closed =
                    closed_length(up_to_head).filter(|_| error.cause != Cause::OutsideGame);
                let (own, rest) = game.split_at(closed.unwrap_or(up_to_head.len()));
                let mut record = Record::default();
                record.set_damage(error, own);
                records.push(record);
                is_wary = true;
                tokens.rest = rest;
                found = loop {
                    match tokens.find_game() {
                        Ok(found) => break found,
                        Err(_) => tokens.rest = &tokens.rest[1..],
                    }
                };
            }
        }
    }
    Ok(records)
}

/// The first line outside all games that has a digit or a bracket, and so may hold moves.
pub(crate) fn stray_text(text: &str) -> Option<&str> {
    let mut tokens = Tokens::new(text);
    loop {
        let before = tokens.rest;
        let found = tokens.find_game().ok()?;
        let passed = &before[..before.len() - tokens.rest.len() - usize::from(found)];
        let mut lines = uncommented_lines(passed).map(|(_, line)| line);
        let stray = lines.find(|line| line.contains(|c: char| c.is_ascii_digit() || c == '('));
        if stray.is_some() || !found {
            return stray;
        }
        parse_game(&mut tokens).ok()?;
    }
}

/// A game whose main line cannot be played keeps its tree, to be written back.
fn checked(mut record: Record, line: usize) -> Record {
    if let Err(mut error) = record.line(record.end())
        && (!record.has_variations() || record.is_of_another_game())
    {
        if record.is_of_another_game() {
            error.cause = Cause::OtherGame;
        }
        record.set_damage(error.at(Place::GameOnLine(line)), "");
    }
    record
}

fn is_head(after_bracket: &str) -> bool {
    let node = after_bracket.trim_start().strip_prefix(';');
    node.is_some_and(|node| HEADS.iter().any(|head| node.trim_start().starts_with(head)))
}

/// Where the next game that has a head starts, or else the end.
fn next_head(game: &str) -> usize {
    let mut brackets = game.match_indices('(').skip(1).map(|(at, _)| at);
    brackets
        .find(|&at| is_head(&game[at + 1..]))
        .unwrap_or(game.len())
}

/// The length of a game by its brackets alone.
fn closed_length(game: &str) -> Option<usize> {
    let (mut rest, mut depth) = (game, 0);
    loop {
        rest = &rest[rest.find(['(', ')', '['])?..];
        match rest.as_bytes()[0] {
            b'[' => rest = split_value(rest)?.1,
            b'(' => (rest, depth) = (&rest[1..], depth + 1),
            _ if depth == 1 => return Some(game.len() - rest.len() + 1),
            _ => (rest, depth) = (&rest[1..], depth - 1),
        }
    }
}
