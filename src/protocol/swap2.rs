//! The swap2 opening, as `SWAP2BOARD` and Yixin-Board's steps ask for it.

use anyhow::{Context, Result, ensure};

use super::game::Game;
use super::output::cells;
use crate::game::opening::{ALL_STONES, Action, FIRST_STONES, Opening, OpeningRule};
use crate::{Color, Point, Position};

/// The engine's answer to one step.
pub(super) struct Choice {
    stones: Vec<Point>,
    /// The colour that it holds afterwards.
    color: Color,
}

/// The opening that leads to these stones, which may have come in any order.
pub(super) fn opening(position: &Position) -> Result<Opening> {
    let count = position.stones().len();
    ensure!(
        [0, FIRST_STONES, ALL_STONES].contains(&count),
        "swap2 starts from 0, {FIRST_STONES} or {ALL_STONES} stones, not {count}"
    );
    let mut left = Color::BOTH.map(|color| position.stones_of(color));
    let mut actions = Vec::new();
    for ply in 0..count {
        let stone = left[ply % 2]
            .next()
            .context("swap2 needs one more black stone than white")?;
        actions.extend((ply == FIRST_STONES).then_some(Action::Other));
        actions.push(Action::Stone(stone));
    }
    Ok(Opening::new(OpeningRule::Swap2, position.rule(), position.size())?.after(&actions)?)
}

impl Choice {
    pub(super) fn new(opening: &Opening, actions: &[Action]) -> Result<Choice> {
        let after = opening.after(actions)?;
        let laid = &after.position().stones()[opening.position().stones().len()..];
        Ok(Choice {
            stones: laid.iter().map(|stone| stone.0).collect(),
            color: after.color_of(opening.to_act()),
        })
    }

    /// Plays it in `game`, and gives the reply to `SWAP2BOARD`.
    pub(super) fn play(
        self,
        game: &mut Game,
        white_move: impl FnOnce() -> Result<Point>,
    ) -> Result<Vec<String>> {
        let reply = if !self.stones.is_empty() {
            self.stones.iter().try_for_each(|&point| game.play(point))?;
            cells(&self.stones)
        } else if self.color == Color::Black {
            game.set_own_color(Color::Black);
            "SWAP".into()
        } else {
            let point = white_move()?;
            game.play_own(point)?;
            cells(&[point])
        };
        Ok(vec![reply])
    }

    /// Yixin-Board takes the choice in messages, and asks for white's move afterwards.
    pub(super) fn play_step(self, game: &mut Game) -> Result<Vec<String>> {
        if self.stones.is_empty() {
            game.set_own_color(self.color);
            let swaps = if self.color == Color::Black {
                "YES"
            } else {
                "NO"
            };
            return Ok(vec![format!(
                "MESSAGE SWAP2 SWAP{} {swaps}",
                game.stone_count() / 2
            )]);
        }
        let announce = |point: Point| {
            game.play(point)?;
            Ok(format!(
                "MESSAGE SWAP2 MOVE{} {} {}",
                game.stone_count(),
                point.x,
                point.y
            ))
        };
        self.stones.into_iter().map(announce).collect()
    }
}
