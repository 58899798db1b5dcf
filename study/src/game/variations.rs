//! Choosing among a record's variations.

use amoba_records::NodeId;
use anyhow::{Context, Result, ensure};

use super::main_line::is_end_mark;
use super::{Game, step};

impl Game {
    /// The record's choices for the step at `ply`, the main line's first.
    pub(super) fn choices(&self, ply: usize) -> impl Iterator<Item = NodeId> {
        let parent = ply.checked_sub(1).map(|ply| self.line[ply].last);
        (parent.into_iter()).flat_map(|parent| self.record.children(parent))
    }

    /// The names of the record's choices for this step.
    pub fn variations(&self) -> Vec<String> {
        let played = |node| self.record.move_at(node).map(|it| it.point);
        let name = |node| step::name(played(node), is_end_mark(&self.record, node));
        self.choices(self.ply).map(name).collect()
    }

    /// Which of its choices the line takes at this ply.
    pub fn choice_at(&self, ply: usize) -> usize {
        let mut choices = self.choices(ply);
        (choices.position(|node| node == self.line[ply].first)).unwrap_or(0)
    }

    /// Takes another choice at this ply, and goes there.
    pub fn choose(&mut self, ply: usize, choice: usize) -> Result<()> {
        ensure!(ply <= self.last_ply(), "there is no such move");
        let node = self.choices(ply).nth(choice);
        self.enter(ply, node.context("there is no such variation")?)
    }

    /// Takes the next choice at the latest fork, or else at the first one to come.
    ///
    /// One that breaks the rules is passed over, and gives its error.
    pub fn next_variation(&mut self) -> Result<()> {
        let mut plies = (1..=self.ply).rev().chain(self.ply + 1..self.line.len());
        let fork = plies.find(|&ply| self.line[ply].has_rivals);
        let fork = fork.context("This game has no variations")?;
        let (current, count) = (self.choice_at(fork), self.choices(fork).count());
        let mut result = Ok(());
        for offset in 1..=count {
            match self.choose(fork, (current + offset) % count) {
                Ok(()) => break,
                Err(error) => result = result.and(Err(error)),
            }
        }
        result
    }
}
