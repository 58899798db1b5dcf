//! Self-play under the opening rules: `cargo run --release --example opening_rules [GAMES [RULE BOOK [both]]]`.
//!
//! For each rule it prints the score of the seat that opens, and the engine's score against a player
//! with the same search who takes every opening decision at random.
//!
//! With a rule and a book, each step and move gets 0.2 s. It prints the score of the engine that
//! decides from the book against one without, or with `both` that of the opener when both have it.
//! Each of those games is printed as it ends, and `GAMES` may be a range such as `120..400`, to go on after a break.

use std::ops::Range;
use std::time::Duration;

use amoba::internal::{Database, Rng, decide_from_book};
use amoba::opening::{Opening, OpeningRule, Seat, decide};
use amoba::{Clock, Control, Engine, Limits, Size};
use anyhow::{Result, bail};
use rayon::prelude::*;

const DECISION_NODES: u64 = 30_000;
const MOVE_NODES: u64 = 2_000;
const MOVE_TIME: Duration = Duration::from_millis(200);
/// A timed game is won once both sides have given one of them this chance, for two moves each.
const DECIDED: f64 = 0.95;
/// From so many stones on, it is drawn once both sides have been this near a half, for four moves each.
const LEVEL: (usize, f64) = (30, 0.06);
const DRAWN_STONES: usize = 120;

#[derive(Clone, Copy)]
enum Decider<'a> {
    Random,
    Search,
    Book(&'a Database),
}

/// The first seat's score.
fn play(rule: OpeningRule, seats: [Decider; 2], is_timed: bool, seed: u64) -> Result<f64> {
    let budget = |nodes| {
        let mut limits = Limits::default();
        limits.nodes = (!is_timed).then_some(nodes);
        let control = is_timed.then(|| Control::new(Clock::per_move(MOVE_TIME)));
        (limits, control.unwrap_or_default())
    };
    let (mut engines, mut rng) = ([Engine::new(), Engine::new()], Rng::new(seed));
    let mut opening = Opening::new(rule, rule.usual_game(), Size::default())?;
    while opening.step().is_some() {
        let (seat, legal) = (opening.to_act() as usize, opening.legal_actions());
        let (engine, (limits, control)) = (&mut engines[seat], budget(DECISION_NODES));
        let actions = match seats[seat] {
            Decider::Random => vec![legal[rng.below(legal.len())]],
            Decider::Search => decide(engine, &opening, &limits, &control, seed)?,
            Decider::Book(book) => {
                decide_from_book(engine, &opening, &limits, &control, seed, book)?
            }
        };
        opening = opening.after(&actions)?;
    }
    let (mut position, mut chances) = (opening.position().clone(), Vec::new());
    loop {
        let is_first = |winner| f64::from(opening.seat_of(winner) == Seat::First);
        let ended = (position.outcome()).map(|it| it.winner().map_or(0.5, is_first));
        let called = adjudicate(&chances, position.stones().len()).filter(|_| is_timed);
        if let Some(score) = ended.or(called) {
            if is_timed {
                let color = opening.color_of(Seat::First);
                let moves: String = position
                    .stones()
                    .iter()
                    .map(|it| it.0.to_string())
                    .collect();
                println!("game {seed}: the opener, {color}, scores {score}: {moves}");
            }
            return Ok(score);
        }
        let (seat, (limits, control)) = (opening.seat_of(position.to_move()), budget(MOVE_NODES));
        let report = engines[seat as usize].search(&position, &limits, &control, |_| {})?;
        let own = report.score().win_rate();
        chances.push(if seat == Seat::First { own } else { 1.0 - own });
        position.play(report.best_move())?;
    }
}

/// `chances` are the first seat's, as each move's search saw them.
fn adjudicate(chances: &[f64], stones: usize) -> Option<f64> {
    let stays = |plies: usize, score: f64, margin: f64| {
        let latest = chances.rchunks_exact(plies).next();
        latest.is_some_and(|latest| latest.iter().all(|it| (it - score).abs() <= margin))
    };
    let is_drawn = stones >= DRAWN_STONES || (stones >= LEVEL.0 && stays(8, 0.5, LEVEL.1));
    let won = [0.0, 1.0]
        .into_iter()
        .find(|&it| stays(4, it, 1.0 - DECIDED));
    won.or(is_drawn.then_some(0.5))
}

/// The mean in percent, with its 95% interval.
fn summary(games: &Range<u64>, score: impl Fn(u64) -> Result<f64> + Sync + Send) -> Result<String> {
    let scores: Vec<f64> = games
        .clone()
        .into_par_iter()
        .map(score)
        .collect::<Result<_>>()?;
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
    Ok(format!(
        "{:.1}% ±{:.1}",
        100.0 * mean,
        196.0 * squares.sqrt() / count
    ))
}

/// The score of `one`, who opens every other game.
fn duel(
    rule: OpeningRule,
    [one, other]: [Decider; 2],
    is_timed: bool,
    games: &Range<u64>,
) -> Result<String> {
    summary(games, |seed| match seed % 2 {
        0 => play(rule, [one, other], is_timed, seed),
        _ => Ok(1.0 - play(rule, [other, one], is_timed, seed)?),
    })
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let games = words.first().map_or("200", String::as_str);
    let (first, end) = games.split_once("..").unwrap_or(("0", games));
    let games = &(first.parse()?..end.parse()?);
    let (rule, book, has_both) = match words.get(1..).unwrap_or_default() {
        [] => return without_books(games),
        [rule, book] => (rule, book, false),
        [rule, book, both] if both == "both" => (rule, book, true),
        _ => bail!("expected GAMES [RULE BOOK [both]]"),
    };
    let (rule, book) = (rule.parse()?, Database::read(book.as_ref(), u64::MAX)?);
    let book = Decider::Book(&book);
    if has_both {
        let opener = summary(games, |seed| play(rule, [book; 2], true, seed))?;
        println!("{rule}: the opener {opener}");
    } else {
        let prepared = duel(rule, [book, Decider::Search], true, games)?;
        println!("{rule}: with the book {prepared}");
    }
    Ok(())
}

fn without_books(games: &Range<u64>) -> Result<()> {
    for &rule in OpeningRule::ALL {
        let opener = summary(games, |seed| play(rule, [Decider::Search; 2], false, seed))?;
        let careful = duel(rule, [Decider::Search, Decider::Random], false, games)?;
        println!("{rule:13} the opener {opener}, against random decisions {careful}");
    }
    Ok(())
}
