//! The opponent's answer to any move in a puzzle: one that refutes it, or else the most stubborn.

use amoba::solve::{Verdict, by_fours, by_threats, by_threats_within};
use amoba::{Control, Engine, Point, Position};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::Kind;
use super::counting::{after, blocks, fives, legal_moves};
use crate::Effort;

/// Enough for the engine to pick a defence that looks natural.
const NATURAL_REPLY: Effort = Effort::Nodes(5_000);
/// The nodes that each reply gets, and how many may use them up before the round ends. They grow, so
/// that a hard reply cannot hide a plain refutation. With no clock, every machine gives one verdict.
const ROUNDS: [(u64, usize); 3] = [(20_000, usize::MAX), (200_000, 10), (2_000_000, 1)];

/// A move that awaits its verdict. Finding that may take seconds, so it can be done elsewhere.
pub struct Question {
    pub kind: Kind,
    /// With the opponent to move.
    pub position: Position,
    /// The rest of a proved line, if the move was on it.
    pub known: Vec<Point>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Answer {
    /// Every reply loses. This one lasts longest, and `rest` then wins.
    Fails { reply: Point, rest: Vec<Point> },
    /// After this reply there is no win of the puzzle's kind.
    Holds { reply: Point },
    /// After this reply the solver could neither find a win nor rule one out.
    Unproved { reply: Point },
    /// The move was no defence: the opponent wins by this line.
    Wins { line: Vec<Point> },
}

impl Question {
    /// `control` is for stopping it, and should have no clock.
    pub fn answer(&self, control: &Control) -> Result<Answer> {
        if let Some(&reply) = fives(&self.position, self.position.to_move()).first() {
            return Ok(Answer::Holds { reply });
        }
        match (self.kind, &self.known[..]) {
            (Kind::Defence, []) => match by_threats(&self.position, control) {
                Verdict::Win { line, .. } => Ok(Answer::Wins { line }),
                _ => bail!("the move could not be judged"),
            },
            (Kind::Defence, line) => Ok(Answer::Wins { line: line.into() }),
            (_, &[reply, ref rest @ ..]) => Ok(Answer::Fails {
                reply,
                rest: rest.into(),
            }),
            (_, []) => self.defend(control),
        }
    }

    fn defend(&self, control: &Control) -> Result<Answer> {
        let position = &self.position;
        let (mut open, mut wins) = (replies(position)?, Vec::new());
        for (nodes, patience) in ROUNDS {
            for reply in std::mem::take(&mut open) {
                if open.len() >= patience {
                    open.push(reply);
                    continue;
                }
                let next = after(position, reply)?;
                let verdict = match self.kind {
                    Kind::Fours => by_fours(&next, control),
                    _ => by_threats_within(&next, nodes, control),
                };
                match verdict {
                    Verdict::Win { line, .. } => wins.push((reply, line, blocks(&next).is_none())),
                    Verdict::NoWin => return Ok(Answer::Holds { reply }),
                    Verdict::Unknown => open.push(reply),
                }
            }
        }
        if let Some(&reply) = open.first() {
            return Ok(Answer::Unproved { reply });
        }
        // A four of the defender's only puts off the end.
        let stubbornness =
            |(_, rest, is_quiet): &(Point, Vec<Point>, bool)| (*is_quiet, rest.len());
        let best = wins.into_iter().rev().max_by_key(stubbornness);
        let (reply, rest, _) = best.context("The board is full")?;
        Ok(Answer::Fails { reply, rest })
    }
}

/// The blocks of a four. Against any other move, every point, with the engine's choice first.
fn replies(position: &Position) -> Result<Vec<Point>> {
    if let Some(blocks) = blocks(position) {
        return Ok(blocks);
    }
    let natural = NATURAL_REPLY.search(&mut Engine::new(), position, None)?;
    let mut moves = legal_moves(position);
    moves.sort_by_key(|&point| point != natural.moves[0]);
    Ok(moves)
}
