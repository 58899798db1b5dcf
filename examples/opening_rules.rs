//! Self-play under each opening rule: `cargo run --release --example opening_rules [GAMES]`.
//!
//! It prints the score of the seat that opens, and the engine's score against a player with the
//! same search who takes every opening decision at random.

use amoba::internal::Rng;
use amoba::opening::{Opening, OpeningRule, Seat, decide};
use amoba::{Control, Engine, Limits, Size};
use anyhow::Result;
use rayon::prelude::*;

const DECISION_NODES: u64 = 30_000;
const MOVE_NODES: u64 = 2_000;

fn limits(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits
}

/// The first seat's score.
fn play(rule: OpeningRule, careless: Option<Seat>, seed: u64) -> Result<f64> {
    let (mut engines, mut rng, control) = (
        [Engine::new(), Engine::new()],
        Rng::new(seed),
        Control::default(),
    );
    let mut opening = Opening::new(rule, rule.usual_game(), Size::default())?;
    while opening.step().is_some() {
        let (seat, legal) = (opening.to_act(), opening.legal_actions());
        let actions = match careless == Some(seat) {
            true => vec![legal[rng.below(legal.len())]],
            false => decide(
                &mut engines[seat as usize],
                &opening,
                &limits(DECISION_NODES),
                &control,
                seed,
            )?,
        };
        opening = opening.after(&actions)?;
    }
    let mut position = opening.position().clone();
    loop {
        if let Some(outcome) = position.outcome() {
            let is_first = |winner| f64::from(opening.seat_of(winner) == Seat::First);
            return Ok(outcome.winner().map_or(0.5, is_first));
        }
        let engine = &mut engines[opening.seat_of(position.to_move()) as usize];
        position.play(
            engine
                .search(&position, &limits(MOVE_NODES), &control, |_| {})?
                .best_move(),
        )?;
    }
}

/// The mean in percent, with its 95% interval.
fn summary(games: u64, score: impl Fn(u64) -> Result<f64> + Sync + Send) -> Result<String> {
    let scores: Vec<f64> = (0..games)
        .into_par_iter()
        .map(score)
        .collect::<Result<_>>()?;
    let mean = scores.iter().sum::<f64>() / games as f64;
    let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
    Ok(format!(
        "{:.1}% ±{:.1}",
        100.0 * mean,
        196.0 * squares.sqrt() / games as f64
    ))
}

fn main() -> Result<()> {
    let games = std::env::args()
        .nth(1)
        .map_or(Ok(200), |text| text.parse())?;
    for &rule in OpeningRule::ALL {
        let opener = summary(games, |seed| play(rule, None, seed))?;
        let careful = summary(games, |seed| match seed % 2 {
            0 => play(rule, Some(Seat::Second), seed),
            _ => Ok(1.0 - play(rule, Some(Seat::First), seed)?),
        })?;
        println!("{rule:13} the opener {opener}, against random decisions {careful}");
    }
    Ok(())
}
