//! Spaced repetition: what is known comes back ever later, and what is missed comes back soon.

use std::collections::{HashSet, VecDeque};

use amoba::internal::Symmetry;
use amoba::{Color, Point, Position};
use amoba_study::puzzles::after;
use anyhow::{Context, Result};

use super::Repertoire;
use crate::symmetry::Key;

pub const HOUR: u64 = 3_600;
/// The wait after each right answer in a row. Four hours short of whole days, so that a drill at
/// about the same time of day finds the card due.
const WAITS: [u64; 6] = [20, 68, 164, 380, 836, 1_916];
/// The wait for a card that was missed, once it has been answered in the same drill.
const WAIT_AFTER_MISS: u64 = 1;
/// A missed card comes again after so many others.
const GAP: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Right,
    /// With the moves that would have been right.
    Wrong(Vec<Point>),
}

/// One sitting. It ends when each of its cards has been answered right.
pub struct Drill {
    queue: VecDeque<Position>,
    missed: HashSet<Key>,
}

impl Drill {
    pub const USUAL_COUNT: usize = 20;

    /// Up to `count` of the cards that are due by `horizon`, line by line. Those that were missed
    /// last time are taken first, and then those that have waited longest.
    pub fn new(repertoire: &Repertoire, color: Option<Color>, horizon: u64, count: usize) -> Drill {
        let mut due: Vec<_> = repertoire.cards_of(color).into_iter().enumerate().collect();
        due.retain(|(_, it)| it.is_due(horizon));
        due.sort_by_key(|(_, it)| (it.streak > 0 || it.misses == 0, it.due));
        due.truncate(count);
        due.sort_by_key(|&(order, _)| order);
        Drill {
            queue: due.into_iter().map(|(_, it)| it.position.clone()).collect(),
            missed: HashSet::new(),
        }
    }

    /// The cards that are due `now`, or if none is, those that are due next.
    pub fn due_or_next(repertoire: &Repertoire, color: Option<Color>, now: u64) -> Drill {
        let by = |horizon| Drill::new(repertoire, color, horizon, Drill::USUAL_COUNT);
        (Some(by(now)).filter(|due| due.left() > 0)).unwrap_or_else(|| by(u64::MAX))
    }

    pub fn question(&self) -> Option<&Position> {
        self.queue.front()
    }

    pub fn left(&self) -> usize {
        self.queue.len()
    }

    /// How many cards were missed at least once.
    pub fn missed(&self) -> usize {
        self.missed.len()
    }

    /// `None` gives up. A move that cannot be played is an error, and no miss.
    pub fn answer(
        &mut self,
        repertoire: &mut Repertoire,
        point: Option<Point>,
        now: u64,
    ) -> Result<Answer> {
        let position = self.question().context("the drill is over")?.clone();
        point.map(|point| after(&position, point)).transpose()?;
        self.queue.pop_front();
        let key = Key::of(&position);
        let card = repertoire.cards.get_mut(&key);
        let card = card.context("the position is no longer in the repertoire")?;
        if !point.is_some_and(|point| card.moves_on(&position).contains(&point)) {
            (card.streak, card.misses, card.due) = (0, card.misses.saturating_add(1), now);
            self.missed.insert(key);
            // A merge may have turned the card since the drill began.
            let turn = Symmetry::between(&card.position, &position)[0];
            let size = position.size();
            let expected = card.moves.iter().map(|&it| turn.apply(it, size)).collect();
            self.queue.insert(GAP.min(self.queue.len()), position);
            return Ok(Answer::Wrong(expected));
        }
        if self.missed.contains(&key) {
            card.due = now + WAIT_AFTER_MISS * HOUR;
        } else if card.due <= now {
            card.due = now + WAITS[usize::from(card.streak).min(WAITS.len() - 1)] * HOUR;
            card.streak = card.streak.saturating_add(1);
        }
        Ok(Answer::Right)
    }
}
