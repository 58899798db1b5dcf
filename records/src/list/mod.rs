//! Moves by name, as people paste them: pos strings, numbered lists and PlayOK's records.

mod game;
pub(crate) mod link;
mod tokens;

use std::collections::HashSet;

use crate::error::{Result, on_line};
use crate::text::lines;
use crate::{NodeId, Record, Size, limits};
use game::Game;
use tokens::{Token, tokens};

/// Reads all of a text as one game.
pub(crate) fn parse_game(text: &str, size: Option<Size>) -> Result<Record> {
    let mut game = Game::new(size);
    lines(text).try_for_each(|(_, line)| game.read(line))?;
    let record = game.finish(|error| error);
    record.ensure_sound().map(|()| record)
}

/// Reads a list of one game or more. A title above it becomes the first one's comment.
pub(crate) fn parse(text: &str) -> Result<Vec<Record>> {
    let (title, rest) = text.split_at(text.find('\n').unwrap_or(0));
    if !is_title(title) || !rest.contains(|c: char| c.is_ascii_digit()) {
        return parse_lines(text);
    }
    let mut records = parse_lines(rest)?;
    if let Some(first) = records.first_mut() {
        let comment = format!("{title}\n{}", first.comment(NodeId::ROOT));
        first.set_comment(NodeId::ROOT, comment.trim());
    }
    Ok(records)
}

/// Words with no digit, in which no move can hide.
fn is_title(line: &str) -> bool {
    let is_word = |(token, _)| matches!(token, Token::Unknown | Token::Choice(_));
    !line.contains(char::is_numeric) && lines(line).any(|(_, line)| tokens(line).any(is_word))
}

/// Reads a game a line, except where lines can only be parts of one game.
fn parse_lines(text: &str) -> Result<Vec<Record>> {
    let starts = lines(text).filter(|(_, line)| line.starts_with(char::is_alphabetic));
    limits::ensure_game_count(starts.count())?;
    if is_one_game(text) {
        return Ok(vec![parse_game(text, None)?]);
    }
    let mut records = Vec::new();
    let (mut game, mut last) = (Game::default(), 0);
    let mut is_delimited = false;
    for (number, line) in lines(text) {
        let first = tokens(line).find(|&(token, _)| token != Token::Open);
        if first.is_some_and(|(token, _)| game.ends_before(token)) {
            let ended = std::mem::take(&mut game);
            is_delimited |= ended.is_delimited();
            records.push(ended.finish(on_line(last)));
            limits::ensure_game_count(records.len() + 1)?;
        }
        game.read_on(line, on_line(number));
        last = first.map_or(last, |_| number);
    }
    if !game.is_blank() {
        records.push(game.finish(on_line(last)));
    }
    match records.iter().find_map(Record::damage) {
        Some(error) if !is_delimited && !are_whole_games(text, &records) => Err(error.clone()),
        _ => Ok(records),
    }
}

/// Whether plain lines, of which one is damaged, are surely not the parts of one game.
fn are_whole_games(text: &str, records: &[Record]) -> bool {
    let mut cells = records
        .iter()
        .flat_map(Record::moves)
        .filter_map(|(_, step)| step.point);
    let mut seen = HashSet::new();
    let is_pos_string =
        |(_, line): (_, &str)| line.chars().all(char::is_alphanumeric) && tokens(line).count() > 2;
    let is_game = |record: &Record| record.damage().is_none() && record.moves().count() > 2;
    records.iter().any(is_game)
        && (cells.any(|cell| !seen.insert(cell)) || lines(text).any(is_pos_string))
}

/// Whether plain lines, with no numbers to join them, are one game. No cell may come twice, and they
/// must be a column of moves or pairs, each end in a separator, or be wrapped like a paragraph.
pub(crate) fn is_one_game(text: &str) -> bool {
    let mut counts = Vec::new();
    let (mut stones, mut unfinished, mut is_spaced) = (0, 0, true);
    for (_, line) in lines(text) {
        let mut count = 0;
        for (token, _) in tokens(line) {
            match token {
                Token::Cell(..) => (count, stones) = (count + 1, stones + 1),
                Token::Pass => count += 1,
                Token::Remark(words) if words.to_lowercase().starts_with("game") => return false,
                Token::Remark(_) | Token::Comment(_) | Token::Result(_) => {}
                Token::Open | Token::Close => {}
                _ => return false,
            }
            if stones > limits::MAX_STONES {
                return false;
            }
        }
        if count > 0 {
            counts.push(count);
            unfinished += usize::from(line.ends_with([',', '-', '_', '>']));
            is_spaced &= count == 1 || !line.chars().all(char::is_alphanumeric);
        }
    }
    let [first, ref middle @ .., last] = counts[..] else {
        return false;
    };
    let is_column = counts.iter().all(|&count| count <= 2);
    let is_even = middle.iter().all(|&count| count == first);
    let is_wrapped = is_spaced && !middle.is_empty() && is_even && last < first;
    (is_column || is_wrapped || unfinished == counts.len() - 1) && parse_game(text, None).is_ok()
}
