//! The defender's answer to any move: one that ends the win by fours, or else the most stubborn.

use amoba::solve::{Verdict, by_fours};
use amoba::{Control, Engine, Limits, Point, Position};
use anyhow::{Context, Result, bail};

use super::proof::fives;

/// Enough for the engine to pick a defence that looks natural.
const NATURAL_REPLY_NODES: u64 = 5_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Defence {
    /// Every reply loses to fours. This one lasts longest, and `rest` then wins.
    Fails { reply: Point, rest: Vec<Point> },
    /// After this reply there is no win by fours.
    Holds { reply: Point },
}

/// The defender is to move.
pub fn defend(position: &Position, control: &Control) -> Result<Defence> {
    let defender = position.to_move();
    if let Some(&reply) = fives(position, defender).first() {
        return Ok(Defence::Holds { reply });
    }
    let mut wins = Vec::new();
    for reply in replies(position, control)? {
        let mut next = position.clone();
        next.play(reply)?;
        match by_fours(&next, control) {
            Verdict::Win { line, .. } => wins.push((reply, line)),
            Verdict::NoWin => return Ok(Defence::Holds { reply }),
            Verdict::Unknown => bail!("That move could not be judged in time. Try another"),
        }
    }
    let longest = wins.into_iter().rev().max_by_key(|(_, rest)| rest.len());
    let (reply, rest) = longest.context("The board is full")?;
    Ok(Defence::Fails { reply, rest })
}

/// The blocks of a four. Against a quiet move, every point, with the engine's choice first.
fn replies(position: &Position, control: &Control) -> Result<Vec<Point>> {
    let blocks = fives(position, !position.to_move());
    if !blocks.is_empty() {
        return Ok(blocks);
    }
    let mut limits = Limits::default();
    limits.nodes = Some(NATURAL_REPLY_NODES);
    let natural = Engine::new()
        .search(position, &limits, control, |_| {})?
        .best_move();
    let others = position
        .size()
        .points()
        .filter(|&p| position.is_free(p) && p != natural);
    Ok([natural].into_iter().chain(others).collect())
}
