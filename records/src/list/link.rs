//! Links that carry a game: our own, PlayOK's, Renju Note's and RenjuPortal's.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::game::PLAYOK_RULE;
use super::parse_game;
use crate::error::{Cause, Result, ensure, on_line};
use crate::record::{RENJU, rule_number};
use crate::sequence::Sequence;
use crate::text::{excerpt, lines};
use crate::{Color, NodeId, Record, Size, decode, limits, pos};

/// How a field with a game starts. The first four are ours.
const KEYS: [&str; 8] = [
    "length=", "moves=", "black=", "white=", "g=gm", "mvs=", "mv=", "g:",
];

pub(crate) fn is_link(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or(line);
    word.contains("://") || field(word, &KEYS).is_some()
}

/// Whether any word of a line is a link with a game in it.
pub(crate) fn carries_game(line: &str) -> bool {
    !line.starts_with(['[', '{'])
        && line
            .split_whitespace()
            .any(|word| field(word, &KEYS).is_some())
}

/// The value of the first field that starts with one of the keys.
fn field<'a>(link: &'a str, keys: &[&str]) -> Option<&'a str> {
    let (_, fields) = link.split_once(['?', '#'])?;
    // Renju Note parts its fields with commas.
    let fields = fields.split(['?', '#', '&']);
    let mut fields =
        fields.flat_map(|field| field.split(move |c| c == ',' && !field.contains('=')));
    fields.find_map(|field| keys.iter().find_map(|key| field.strip_prefix(key)))
}

/// Reads a link a line. Other words, such as a title, are passed over.
pub(crate) fn parse(text: &str) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for (number, line) in lines(text).filter(|(_, line)| !line.starts_with("# ")) {
        let Some(word) = line.split_whitespace().find(|word| is_link(word)) else {
            // It may be a game in another form, which must not vanish.
            match parse_game(line, None) {
                Ok(game) if game.moves().count() > 0 => records.push(game),
                Err(error) if !records.is_empty() && line.contains(char::is_numeric) => {
                    records.push(Record::damaged(on_line(number)(error)));
                }
                _ => {}
            }
            limits::ensure_game_count(records.len())?;
            continue;
        };
        // A browser may show PlayOK's plus sign as a space.
        let link = if word.ends_with("g=gm") { line } else { word };
        match parse_link(&plain(link)) {
            Ok(games) => records.extend(games),
            Err(error) if lines(text).nth(1).is_none() => return Err(error),
            Err(error) => records.push(Record::damaged(on_line(number)(error))),
        }
        limits::ensure_game_count(records.len())?;
    }
    Ok(records)
}

/// Without the punctuation of the sentence that it stood in.
pub fn trim(link: &str) -> &str {
    // A field may be empty, and PlayOK's may be in Base64. An ellipsis shows that the link was cut.
    let kept = if link.contains("g=gm") {
        "=…-_+/"
    } else {
        "=…"
    };
    link.trim_end_matches(|it: char| !it.is_alphanumeric() && !kept.contains(it))
}

/// And without its escapes.
fn plain(link: &str) -> Cow<'_, str> {
    percent_decode_str(trim(link)).decode_utf8_lossy()
}

/// Whether this is a link to a position on Amoba's site, and nothing else.
pub fn is_own(text: &str) -> bool {
    let fragment = text.find('#').map_or("", |start| text[start..].trim());
    let is_analysis = fragment.starts_with("#analyse?") || fragment.starts_with("#analyze?");
    let is_one_word = text.split_whitespace().count() == 1 && !text.contains("(;");
    is_one_word && (is_analysis || field(fragment, &KEYS[..4]).is_some())
}

/// Reads a link of Amoba's own. Unlike the other readers, it brings no character sets with it.
pub fn parse_own(link: &str) -> Result<Record> {
    our_own(&plain(link))
}

fn parse_link(link: &str) -> Result<Vec<Record>> {
    let (mut games, rule) = if let Some(game) = field(link, &["g=gm"]) {
        (playok(game)?, PLAYOK_RULE)
    } else if let Some(digits) = field(link, &["mvs=", "mv="]) {
        (vec![renju_portal(digits)?], RENJU)
    } else if let Some(moves) = field(link, &["g:"]) {
        (vec![parse_game(moves, Some(Size::USUAL))?], RENJU)
    } else {
        return Ok(vec![our_own(link)?]);
    };
    games.iter_mut().for_each(|game| game.set_rule(rule));
    Ok(games)
}

/// `+` and a pos string, or `.` and a record in Base64.
fn playok(game: &str) -> Result<Vec<Record>> {
    match game.split_at_checked(1) {
        Some(("+" | " ", moves)) => Ok(vec![parse_game(moves, None)?]),
        Some((".", encoded)) => {
            let encoded = encoded.replace(['+', ' '], "-").replace('/', "_");
            let bytes = URL_SAFE_NO_PAD.decode(encoded.trim_end_matches('='));
            super::parse(&decode(&bytes.or(Err(Cause::DamagedLink))?, None))
        }
        Some(_) => Err(Cause::LinkWithoutMoves.into()),
        None => Err(Cause::DamagedLink.into()),
    }
}

/// Two hexadecimal digits a move: the column, and the row from the top.
fn renju_portal(digits: &str) -> Result<Record> {
    let digits: Option<Vec<_>> = digits
        .chars()
        .map(|c| c.to_digit(16).map(i64::from))
        .collect();
    let digits = digits.ok_or(Cause::DamagedLink)?;
    let (moves, odd) = digits.as_chunks();
    ensure!(odd.is_empty(), Cause::DamagedLink);
    let mut game = Sequence::new(Some(Size::USUAL));
    for &[x, row] in moves {
        game.push_at(x, i64::from(Size::USUAL.height) - 1 - row)?;
    }
    Ok(game.finish())
}

/// `rule=renju&size=15&moves=h8i9`. A position that moves do not reach has `black`, `white` and `turn`.
/// `length` counts the characters of the stones and moves. Other fields are passed over.
fn our_own(link: &str) -> Result<Record> {
    let value = |key| field(link, &[key]);
    let stones = ["moves=", "black=", "white="].map(value);
    if let Some(stated) = value("length=") {
        let length: usize = stones.into_iter().flatten().map(str::len).sum();
        let is_whole = stated.parse().is_ok_and(|stated: usize| stated <= length);
        ensure!(is_whole && stones[0].is_some(), Cause::LinkCutShort);
    }
    ensure!(stones != [None; 3], Cause::LinkWithoutMoves);
    let cells = |key| pos::parse(value(key).unwrap_or_default());
    let mut record = Record::default();
    if let Some(size) = value("size=") {
        let (width, height) = Size::sides(size);
        record.size = Some(Size::parse(width, height)?);
    }
    if let Some(rule) = value("rule=") {
        let found = excerpt(rule);
        record.set_rule(rule_number(rule).ok_or(Cause::UnknownRule { found })?);
    }
    let side = match value("turn=") {
        None | Some("black") => Color::Black,
        Some("white") => Color::White,
        Some(_) => return Err(Cause::BadTurn.into()),
    };
    let (black, white) = (cells("black=")?, cells("white=")?);
    if side == Color::White || !black.is_empty() || !white.is_empty() {
        record.set_setup(NodeId::ROOT, [&black, &white], side);
    }
    let game = parse_game(value("moves=").unwrap_or_default(), None)?;
    let end = record.play_in_turn(NodeId::ROOT, side, game.moves().map(|it| it.1.point));
    record.line(end)?;
    Ok(record)
}
