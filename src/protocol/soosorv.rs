//! Yixin-Board's steps of the Soosõrv-8 opening. Each comes with its stones, and stands alone.

use anyhow::{Context, Result, ensure};

use super::yixin::{labelled, row_first};
use crate::game::opening::{Action, Opening, OpeningRule, SOOSORV_OFFERS};
use crate::{Point, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    /// From 1 to 6.
    pub number: u8,
    /// The number of offers, which steps 4 and 5 state.
    pub offers: u8,
}

impl Step {
    /// The opening up to this step. The GUI keeps track of the seats, so nobody swaps here.
    pub(super) fn opening(self, game: &Position, cells: &[Point]) -> Result<Opening> {
        let (size, most) = (game.size(), 4 + usize::from(SOOSORV_OFFERS));
        let (counts, offers) = match self.number {
            1 => (0..=0, 0),
            2 | 3 => (3..=3, 0),
            4 | 5 => (4..=4, self.offers),
            _ => (5..=most, cells.len().saturating_sub(4) as u8),
        };
        ensure!(
            counts.contains(&cells.len()),
            "step {} cannot have {} stones",
            self.number,
            cells.len()
        );
        let mut actions = Vec::new();
        for (count, &cell) in (1..).zip(cells) {
            ensure!(
                size.contains(cell),
                "{},{} is off the board",
                cell.x,
                cell.y
            );
            actions.push(Action::Stone(labelled(cell, size)));
            actions.extend((count == 4).then_some(Action::Number(offers)));
            let is_swap_over = (count == 3 && self.number > 2) || (count == 4 && self.number > 4);
            actions.extend(is_swap_over.then_some(Action::Stay));
        }
        let opening = Opening::new(OpeningRule::Soosorv8, game.rule(), size)?;
        opening
            .after(&actions)
            .context("Soosorv-8 does not allow this")
    }

    /// The messages that announce the decision.
    pub(super) fn reply(self, opening: &Opening, actions: &[Action]) -> Vec<String> {
        let text = |action: &Action| match *action {
            Action::Stone(point) => {
                let cell = row_first(point, opening.position().size());
                format!("{} {}", cell.x, cell.y)
            }
            Action::Number(number) => number.to_string(),
            Action::Swap => "YES".into(),
            Action::Stay | Action::Other => "NO".into(),
        };
        let texts: Vec<_> = actions.iter().map(text).collect();
        let lines = match self.number {
            1 => (1..)
                .zip(texts)
                .map(|(n, cell)| format!("MOVE{n} {cell}"))
                .collect(),
            2 | 4 => vec![format!("SWAP{} {}", self.number / 2, texts.concat())],
            3 => vec![format!("MOVE4 {}", texts.join(" "))],
            5 => (["REFRESH".into()]
                .into_iter()
                .chain(texts)
                .chain(["DONE".into()]))
            .map(|text: String| format!("MOVE5 {text}"))
            .collect(),
            _ => vec![format!("MOVE5C {}", texts.concat())],
        };
        (lines.iter().map(|line| format!("MESSAGE SOOSORV {line}"))).collect()
    }
}
