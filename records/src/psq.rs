//! Piskvork's `.psq` records, and the older `.rec`.

use std::fmt::Write;
use std::time::Duration;

use crate::error::{Cause, Expected, Place, Result, ensure, on_line};
use crate::record::rule_number;
use crate::sequence::Sequence;
use crate::text::{lines, numbers, strip_word};
use crate::{Color, Record, Size};

const MAGIC: &str = "piskvorky";
/// A `.rec` has no header. Piskvork opens it on a board at least this wide.
const REC_SIDE: u8 = 20;
/// Piskvork takes any other name for the path of an engine, and saves it over the user's own.
const PERSON: &str = "homo-";
/// Piskvork reads 260 bytes, and takes the rest for the next name.
const NAME_CHARS: usize = 60;

pub(crate) fn has_header(line: &str) -> bool {
    strip_word(line, MAGIC).is_some()
}

/// Reads a `.psq`. The rule is known only where Gomocup has added a line naming the league.
pub fn parse(text: &str) -> Result<Record> {
    let mut lines = lines(text).peekable();
    let (number, header) = lines.next().ok_or(Cause::Empty)?;
    let (size, second_began) = parse_header(header).map_err(on_line(number))?;
    let mut moves = Vec::new();
    while let Some(line) = lines.next_if(|(_, line)| looks_like_move(line)) {
        moves.push(line);
    }
    let mut record = parse_moves(&moves, Some(size), 1)?;

    let trailer: Vec<_> = lines.collect();
    // Piskvork stops at the first line that is no move, which would hide a damaged one.
    if trailer.iter().any(|(_, line)| parse_move(line).is_some()) {
        let (number, line) = trailer[0];
        return Err(Expected::PsqMove.found(line).at(Place::Line(number)));
    }
    let status = trailer
        .iter()
        .rposition(|(_, line)| line.parse::<i64>().is_ok());
    let (names, rest) = trailer.split_at(status.unwrap_or(trailer.len()));
    let league = rest.get(1).and_then(|(_, line)| line.split_once(','));
    if let Some(rule) = league.and_then(|(_, league)| league_rule(league)) {
        record.set_rule(rule);
    }
    if let [(_, first), (_, second), ..] = *names {
        let (black, white) = if second_began {
            (second, first)
        } else {
            (first, second)
        };
        record.set_player(Color::Black, parse_name(black));
        record.set_player(Color::White, parse_name(white));
    }
    Ok(record)
}

fn league_rule(league: &str) -> Option<u32> {
    // Gomocup's caro league plays exactly five.
    let is_caro = league.trim().to_lowercase().starts_with("caro");
    rule_number(if is_caro { "caro-exact" } else { league })
}

/// Reads a `.rec`: two names, then moves that count from 0.
pub(crate) fn parse_rec(text: &str) -> Result<Record> {
    let lines: Vec<_> = lines(text).collect();
    let (names, mut moves) =
        (lines.split_at_checked(2)).ok_or_else(|| Expected::Names.found(text))?;
    for (number, line) in names {
        ensure!(
            parse_move(line).is_none(),
            Expected::Names.found(line).at(Place::Line(*number))
        );
    }
    // Piskvork ends the file with a status.
    if let [before @ .., (_, last)] = moves
        && last.parse::<i64>().is_ok()
    {
        moves = before;
    }
    let mut record = parse_moves(moves, None, 0)?;
    record.size = Some(Size::square(record.reach().max(REC_SIDE)));
    for (side, (_, name)) in Color::BOTH.into_iter().zip(names) {
        record.set_player(side, parse_name(name));
    }
    Ok(record)
}

/// Reads numbered lines of `x,y,ms`, whose cells count from `origin`.
fn parse_moves(lines: &[(usize, &str)], size: Option<Size>, origin: i64) -> Result<Record> {
    let time = |(_, line): &(_, &str)| parse_move(line).and_then(|(.., time)| time);
    let times: Vec<_> = lines
        .iter()
        .map(|line| time(line).unwrap_or_default())
        .collect();
    let imposed = imposed(&times);
    // The format needs a time, so 0 also stands for none.
    let first_timed = times.iter().position(|time| !time.is_zero());
    let mut moves = Sequence::new(size);
    for (index, &(number, line)) in lines.iter().enumerate() {
        let mut push = || {
            let (x, y, time) = parse_move(line).ok_or_else(|| Expected::PsqMove.found(line))?;
            moves.push_at(x.saturating_sub(origin), y.saturating_sub(origin))?;
            moves.set_time(time.filter(|_| first_timed.is_some_and(|first| index >= first)));
            Ok(())
        };
        push().map_err(on_line(number))?;
    }
    let mut record = moves.finish();
    record.set_imposed(imposed);
    Ok(record)
}

/// An opening's stones take no time. In old, slow games they show up to a tick of the clock.
fn imposed(times: &[Duration]) -> usize {
    const TICK: Duration = Duration::from_millis(16);
    const THOUGHT: Duration = Duration::from_secs(1);
    let first_over = |limit| times.iter().position(|&time| time > limit);
    let in_slow_game = first_over(TICK).filter(|&first| times[first] >= THOUGHT);
    in_slow_game.or(first_over(Duration::ZERO)).unwrap_or(0)
}

/// The times of the last `count` stones of the main line. A set-up stone takes none.
fn times(record: &Record, count: usize) -> Vec<Duration> {
    let stones = record.moves().filter(|(_, step)| step.point.is_some());
    let mut times: Vec<_> = stones
        .map(|(node, _)| record.time(node).unwrap_or_default())
        .collect();
    times.reverse();
    times.resize(count, Duration::ZERO);
    times.reverse();
    times
}

/// Whether the times that would be written tell how many stones were imposed.
pub(crate) fn shows_imposed(record: &Record) -> bool {
    let count = record.points().map_or(0, |points| points.len());
    imposed(&times(record, count)) == record.imposed()
}

/// Writes the main line as a `.psq`, if it is moves in turn.
pub fn write(record: &Record) -> Result<String> {
    // Two human players, or Piskvork would start engines of these names on opening the file.
    let mut text = format!("Piskvorky {}, 0:0, 0\r\n", record.size_or_guess());
    let points = record.points()?;
    for (point, time) in points.iter().zip(times(record, points.len())) {
        let (x, y) = (u32::from(point.x) + 1, u32::from(point.y) + 1);
        let _ = write!(text, "{x},{y},{}\r\n", time.as_millis());
    }
    for side in Color::BOTH {
        let name: String = record.player(side).chars().take(NAME_CHARS).collect();
        let name = name.replace(char::is_control, " ");
        let _ = match name.trim() {
            "" => write!(text, "{PERSON}{}\r\n", side as usize + 1),
            name @ ("1" | "2") => write!(text, "{PERSON} {name}\r\n"),
            name => write!(text, "{PERSON}{name}\r\n"),
        };
    }
    Ok(text + "-1\r\n")
}

pub(crate) fn holds_names(record: &Record) -> bool {
    let fits = |side| record.player(side).chars().count() <= NAME_CHARS;
    Color::BOTH.into_iter().all(fits)
}

/// Piskvork numbers the people that it has no name for.
fn parse_name(line: &str) -> &str {
    match strip_word(line, PERSON) {
        Some("1" | "2") => "",
        name => name.unwrap_or(line).trim(),
    }
}

/// The board's size, and whether the player named second moved first.
fn parse_header(line: &str) -> Result<(Size, bool)> {
    let expected = || Expected::PsqHeader.found(line);
    let rest = strip_word(line, MAGIC).ok_or_else(expected)?;
    let mut fields = rest.split([',', ';']);
    let size = fields.next().and_then(|size| size.split_once(['x', 'X']));
    let (width, height) = size.ok_or_else(expected)?;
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
    let is_name = line.starts_with('_') || strip_word(line, PERSON).is_some();
    !is_name && (is_remnant || parse_move(line).is_some())
}

pub(crate) fn parse_move(line: &str) -> Option<(i64, i64, Option<Duration>)> {
    match *numbers(line)? {
        [x, y] => Some((x, y, None)),
        [x, y, millis] => Some((x, y, millis.try_into().ok().map(Duration::from_millis))),
        _ => None,
    }
}
