//! The game as a manager describes it: in terms of our stones and the opponent's, not colours.

use anyhow::{Context, Result};

use super::command::Owner;
use super::info::RuleBits;
use super::output::cells;
use crate::{Color, Point, Position, Size};

#[derive(Clone, Debug)]
pub(super) struct Game {
    position: Position,
    /// Unknown until we have moved.
    own_color: Option<Color>,
    continuous: bool,
}

impl Game {
    pub(super) fn new(rule: RuleBits, size: Size) -> Self {
        let position = Position::new(rule.rule(), size);
        Self {
            position,
            own_color: None,
            continuous: rule.is_continuous(),
        }
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn set_rule(&mut self, rule: RuleBits) {
        self.position.set_rule(rule.rule());
        self.continuous = rule.is_continuous();
    }

    pub(super) fn set_own_color(&mut self, color: Color) {
        self.own_color = Some(color);
    }

    pub(super) fn stone_count(&self) -> usize {
        self.position.stones().len() + self.position.dead().len()
    }

    pub(super) fn clear(&mut self) {
        self.position = Position::new(self.position.rule(), self.position.size());
        self.own_color = None;
    }

    /// Replaces the position by one in which `Owner::Own` is to move.
    pub(super) fn set_board(&mut self, stones: &[(Point, Owner)]) -> Result<()> {
        self.clear();
        let mover = color_to_move(stones);
        self.position.set_to_move(mover);
        stones.iter().try_for_each(|&(point, owner)| {
            match owner {
                Owner::Own => self.position.place(point, mover),
                Owner::Opponent => self.position.place(point, !mover),
                Owner::Nobody => self.position.place_dead(point),
            }
            .with_context(|| format!("cannot place {}", cells(&[point])))
        })
    }

    pub(super) fn play_own(&mut self, point: Point) -> Result<()> {
        let color = *self.own_color.get_or_insert(self.position.to_move());
        self.position.set_to_move(color);
        self.play(point)
    }

    pub(super) fn play_opponent(&mut self, point: Point) -> Result<()> {
        let color = !*self.own_color.get_or_insert(!self.position.to_move());
        self.position.set_to_move(color);
        self.play(point)
    }

    /// Plays for the side to move, whoever that is.
    pub(super) fn play(&mut self, point: Point) -> Result<()> {
        let is_dead_foul = self.continuous && self.position.is_foul(point);
        (self.position.play(point)).with_context(|| format!("cannot play {}", cells(&[point])))?;
        if self.continuous {
            let finished = self.position.winning_line(point).unwrap_or_default();
            for stone in finished.into_iter().chain(is_dead_foul.then_some(point)) {
                self.position.remove(stone)?;
                self.position.place_dead(stone)?;
            }
        }
        Ok(())
    }

    pub(super) fn take_back(&mut self, point: Point) -> Result<()> {
        let color = self
            .position
            .color_at(point)
            .unwrap_or(!self.position.to_move());
        (self.position.remove(point))
            .with_context(|| format!("cannot take back {}", cells(&[point])))?;
        self.position.set_to_move(color);
        if self.stone_count() == 0 {
            self.clear();
        }
        Ok(())
    }

    /// Whether there is a game under way to think about.
    pub(super) fn is_open(&self) -> bool {
        self.stone_count() > 0 && self.position.outcome().is_none()
    }
}

/// The counts tell the colour when the sides took turns. Otherwise the order has to, which
/// is the order of play whenever colours matter.
fn color_to_move(stones: &[(Point, Owner)]) -> Color {
    let count = |wanted| stones.iter().filter(|&&(_, owner)| owner == wanted).count();
    let is_black = match count(Owner::Opponent).checked_sub(count(Owner::Own)) {
        Some(lead @ (0 | 1)) if count(Owner::Nobody) == 0 => lead == 0,
        _ => match stones.iter().position(|&(_, owner)| owner != Owner::Nobody) {
            Some(first) => (stones[first].1 == Owner::Own) == first.is_multiple_of(2),
            None => stones.len().is_multiple_of(2),
        },
    };
    if is_black { Color::Black } else { Color::White }
}
