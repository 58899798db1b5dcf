//! Piskvork's `.psq` records, and the older `.rec`.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::game::rule_number;
use crate::text::{excerpt, lines, numbers};
use crate::{Game, Size};

const MAGIC: &str = "piskvorky";
/// A `.rec` has no header. Piskvork opens it on a board at least this wide.
const REC_SIDE: u8 = 20;

pub(crate) fn has_header(line: &str) -> bool {
    line.get(..MAGIC.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

/// Reads a `.psq`. The rule is known only where Gomocup has added a line naming the league.
pub fn parse(text: &str) -> Result<Game> {
    let mut lines = lines(text).peekable();
    let (number, header) = lines.next().context("the file is empty")?;
    let (size, second_began) = parse_header(header).with_context(|| format!("line {number}"))?;
    let mut game = Game {
        size: Some(size),
        ..Game::default()
    };
    while let Some((number, line)) = lines.next_if(|(_, line)| looks_like_move(line)) {
        push_move(&mut game, line, 1).with_context(|| format!("line {number}"))?;
    }

    let trailer: Vec<_> = lines.collect();
    // Piskvork stops at the first line that is no move, which would hide a damaged one.
    if trailer.iter().any(|(_, line)| parse_move(line).is_some()) {
        let (number, line) = trailer[0];
        bail!(
            "line {number}: expected a move as x,y,ms, found {}",
            excerpt(line)
        );
    }
    let status = trailer
        .iter()
        .rposition(|(_, line)| line.parse::<i64>().is_ok());
    let (names, rest) = trailer.split_at(status.unwrap_or(trailer.len()));
    if let [(_, first), (_, second), ..] = *names {
        let (black, white) = if second_began {
            (second, first)
        } else {
            (first, second)
        };
        (game.black, game.white) = (black.into(), white.into());
    }
    game.rule = rest
        .get(1)
        .and_then(|(_, line)| league_rule(line.split_once(',')?.1));
    Ok(game)
}

fn league_rule(league: &str) -> Option<u32> {
    // Gomocup's caro league plays exactly five.
    let is_caro = league.trim().to_lowercase().starts_with("caro");
    rule_number(if is_caro { "caro-exact" } else { league })
}

/// Reads a `.rec`: two names, then moves that count from 0.
pub(crate) fn parse_rec(text: &str) -> Result<Game> {
    let mut lines = lines(text).peekable();
    let mut game = Game::default();
    for name in [&mut game.black, &mut game.white] {
        let (number, line) = lines.next().context("expected two names and then moves")?;
        ensure!(
            parse_move(line).is_none(),
            "line {number}: expected a name, found a move"
        );
        *name = line.into();
    }
    while let Some((number, line)) = lines.next() {
        // Piskvork ends the file with a status.
        if lines.peek().is_none() && line.parse::<i64>().is_ok() {
            break;
        }
        push_move(&mut game, line, 0).with_context(|| format!("line {number}"))?;
    }
    game.size = Some(Size::square(game.reach().max(REC_SIDE)));
    Ok(game)
}

/// Writes a `.psq`. The format has no place for the rule, the outcome or comments.
pub fn write(game: &Game) -> String {
    // Two human players, or Piskvork would start engines of these names on opening the file.
    let mut text = format!("Piskvorky {}, 0:0, 0\r\n", game.size_or_guess());
    for step in &game.moves {
        let (x, y) = (u32::from(step.point.x) + 1, u32::from(step.point.y) + 1);
        let _ = write!(
            text,
            "{x},{y},{}\r\n",
            step.time.unwrap_or_default().as_millis()
        );
    }
    if !(game.black.is_empty() && game.white.is_empty()) {
        let _ = write!(
            text,
            "{}\r\n{}\r\n",
            name_line(&game.black),
            name_line(&game.white)
        );
    }
    text + "-1\r\n"
}

/// A name on one line that no reader can take for a move or the status.
fn name_line(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    let name = name.trim();
    let is_numeric = looks_like_move(name) || numbers(name).is_some();
    if is_numeric {
        format!("_{name}")
    } else {
        name.into()
    }
}

/// The board's size, and whether the player named second moved first.
fn parse_header(line: &str) -> Result<(Size, bool)> {
    let expected = || {
        format!(
            "expected a header such as \"Piskvorky 15x15\", found {}",
            excerpt(line)
        )
    };
    ensure!(has_header(line), expected());
    let mut fields = line[MAGIC.len()..].split([',', ';']);
    let size = fields.next().and_then(|size| size.split_once(['x', 'X']));
    let (width, height) = size.with_context(expected)?;
    Ok((
        Size::parse(width, height)?,
        fields.nth(1).is_some_and(|began| began.trim() == "1"),
    ))
}

/// True for a whole move, and for one that is cut short or damaged. `_` marks a name.
fn looks_like_move(line: &str) -> bool {
    let is_remnant = line.split_once(',').is_some_and(|(x, rest)| {
        x.trim().parse::<i64>().is_ok()
            || numbers(rest).is_some_and(|rest| rest.len() == 2)
            || !line.contains(char::is_alphabetic)
    });
    !line.starts_with('_') && (is_remnant || parse_move(line).is_some())
}

pub(crate) fn parse_move(line: &str) -> Option<(i64, i64, Option<Duration>)> {
    match *numbers(line)? {
        [x, y] => Some((x, y, None)),
        [x, y, millis] => Some((x, y, millis.try_into().ok().map(Duration::from_millis))),
        _ => None,
    }
}

fn push_move(game: &mut Game, line: &str, origin: i64) -> Result<()> {
    let (x, y, time) = parse_move(line)
        .with_context(|| format!("expected a move as x,y,ms, found {}", excerpt(line)))?;
    game.push_at(x.saturating_sub(origin), y.saturating_sub(origin), time)
}
