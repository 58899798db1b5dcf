//! A repertoire: the moves that one means to play, by position, and how well each is known.

mod drill;
mod file;
mod sources;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use amoba::internal::{Symmetry, is_in_turn};
use amoba::{Color, Point, Position, Rule, Size};
use amoba_records::{NodeId, Record};
use amoba_study::{puzzles, record};
use anyhow::{Result, ensure};
use serde::Serialize;

pub use drill::{Answer, Drill, HOUR};
pub use file::MAX_FILE_MIB;
pub use sources::{Reach, USUAL_DEPTH};

use crate::symmetry::Key;
use crate::{after, free_points, moves_of, walk};

/// A position in which the owner is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub position: Position,
    /// Any one of them is right. There is at least one.
    pub moves: Vec<Point>,
    /// Right answers in a row, each given when it was due.
    pub streak: u8,
    pub misses: u32,
    /// When to ask again, in seconds since 1970.
    pub due: u64,
}

impl Card {
    pub fn is_due(&self, time: u64) -> bool {
        self.due <= time
    }

    /// Its moves on another image of its position, with their own mirror images.
    pub fn moves_on(&self, position: &Position) -> Vec<Point> {
        let symmetries = Symmetry::between(&self.position, position);
        let mut images = Vec::new();
        for &point in &self.moves {
            for image in symmetries.iter().map(|it| it.apply(point, position.size())) {
                images.extend((!images.contains(&image)).then_some(image));
            }
        }
        images
    }
}

/// How a game parted from the repertoire. `number` counts its moves from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Departure {
    /// None of its positions is in it.
    NeverIn,
    /// The owner played another move.
    Own {
        number: usize,
        played: Point,
        expected: Vec<Point>,
    },
    /// The opponent played a move that has no answer, while others have.
    Opponent { number: usize, played: Point },
    /// It was followed up to this move, where it or the game ends.
    Followed { number: usize },
}

/// It holds both colours, for one rule and board. Mirror images and transpositions share a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repertoire {
    empty: Position,
    cards: BTreeMap<Key, Card>,
}

impl Repertoire {
    pub fn new(rule: Rule, size: Size) -> Repertoire {
        Repertoire {
            empty: Position::new(rule, size),
            cards: BTreeMap::new(),
        }
    }

    pub fn empty_board(&self) -> &Position {
        &self.empty
    }

    /// Line by line, each position before those that follow it.
    pub fn cards(&self) -> Vec<&Card> {
        let mut cards: Vec<_> = self.cards.values().collect();
        cards.sort_by_cached_key(|it| (it.position.to_move() as u8, moves_of(&it.position)));
        cards
    }

    /// Those of one colour, or of both.
    pub fn cards_of(&self, color: Option<Color>) -> Vec<&Card> {
        let mut cards = self.cards();
        cards.retain(|it| color.is_none_or(|own| own == it.position.to_move()));
        cards
    }

    fn suits(&self, game: &Record) -> bool {
        record::suits(game.rule(), self.empty.rule())
    }

    pub fn card(&self, position: &Position) -> Option<&Card> {
        let card = self.cards.get(&Key::of(position));
        card.filter(|it| it.position.to_move() == position.to_move())
    }

    fn ensure_in_turn(&self, position: &Position) -> Result<()> {
        let (rule, size) = (self.empty.rule(), self.empty.size());
        ensure!(
            (position.rule(), position.size()) == (rule, size) && is_in_turn(position),
            "the repertoire holds moves in turn, under {rule} on {size}"
        );
        Ok(())
    }

    /// Makes a move one's own, and says whether it is new. A new move is due at once.
    pub fn mark(&mut self, position: &Position, point: Point) -> Result<bool> {
        self.ensure_in_turn(position)?;
        puzzles::after(position, point)?;
        ensure!(
            position.outcome().is_none(),
            "{point} comes after the end of the game"
        );
        let card = self.cards.entry(Key::of(position)).or_insert_with(|| Card {
            position: position.clone(),
            moves: Vec::new(),
            streak: 0,
            misses: 0,
            due: 0,
        });
        let is_new = !card.moves_on(position).contains(&point);
        if is_new {
            card.moves
                .push(Symmetry::between(position, &card.position)[0].apply(point, position.size()));
            (card.streak, card.due) = (0, 0);
        }
        Ok(is_new)
    }

    /// Adds the moves of another copy. Of two cards with the same moves, the one that was missed more
    /// often, or else is due later, has seen the later drill.
    pub fn merge(&mut self, other: &Repertoire) -> Result<()> {
        ensure!(self.empty == other.empty, "it is for another rule or board");
        for (key, theirs) in &other.cards {
            for &point in &theirs.moves {
                self.mark(&theirs.position, point)?;
            }
            if let Some(ours) = self.cards.get_mut(key)
                && ours.moves.len() == theirs.moves.len()
                && (theirs.misses, theirs.due) > (ours.misses, ours.due)
            {
                (ours.streak, ours.misses, ours.due) = (theirs.streak, theirs.misses, theirs.due);
            }
        }
        Ok(())
    }

    /// Takes a move out, with the cards that only it led to. Gives how many moves went.
    pub fn unmark(&mut self, position: &Position, point: Point) -> usize {
        let count = |it: &Repertoire| it.cards.values().map(|it| it.moves.len()).sum::<usize>();
        let (before, key) = (count(self), Key::of(position));
        let card = self.cards.get_mut(&key);
        let Some(card) = card.filter(|it| it.moves_on(position).contains(&point)) else {
            return 0;
        };
        let next = after(position, point);
        (card.moves).retain(|&own| Key::of(&after(&card.position, own)) != Key::of(&next));
        if card.moves.is_empty() {
            self.cards.remove(&key);
        }
        // Ply by ply, so that the fate of all a card's parents is known before its own.
        let mut level = vec![next];
        while !level.is_empty() {
            let onward = |it: &Card| -> Vec<_> {
                it.moves
                    .iter()
                    .map(|&own| after(&it.position, own))
                    .collect()
            };
            let stones = level[0].stones().len();
            let rivals = self
                .cards
                .values()
                .filter(|it| it.position.stones().len() + 1 == stones);
            let kept: BTreeSet<_> = rivals
                .flat_map(onward)
                .flat_map(|it| self.answered(&it))
                .collect();
            let lost: Vec<_> = level.iter().flat_map(|it| self.answered(it)).collect();
            let lost = lost.iter().filter(|key| !kept.contains(key));
            level = lost
                .filter_map(|key| self.cards.remove(key))
                .flat_map(|it| onward(&it))
                .collect();
        }
        before - count(self)
    }

    /// The cards that the opponent's moves lead to.
    fn answered(&self, position: &Position) -> Vec<Key> {
        let keys = free_points(position).map(|point| Key::of(&after(position, point)));
        keys.filter(|key| self.cards.contains_key(key)).collect()
    }

    /// Where a game's main line last parted from it. A detour that comes back by another order of
    /// moves does not count.
    pub fn departure(&self, game: &Record, color: Color) -> Result<Departure> {
        let size = self.empty.size();
        if record::size_or(game, size).ok() != Some(size) || !self.suits(game) {
            return Ok(Departure::NeverIn);
        }
        let (mut due, mut line) = (game.continuation(NodeId::ROOT).peekable(), Vec::new());
        walk::each_position(game, &self.empty, |node, position| {
            let is_main = due.next_if_eq(&node).is_some();
            if is_main && line.last() != Some(position) {
                line.push(position.clone());
            }
            Ok(is_main)
        })?;
        let is_own = |at: &usize| line[*at].to_move() == color;
        let last = (0..line.len())
            .filter(is_own)
            .rev()
            .find_map(|at| Some((at, self.card(&line[at])?)));
        let Some((at, card)) = last else {
            return Ok(Departure::NeverIn);
        };
        let move_after = |at: usize| Some(line.get(at + 1)?.stones().last()?.0);
        let (number, expected) = (line[at].stones().len() + 1, card.moves_on(&line[at]));
        Ok(match (move_after(at), move_after(at + 1)) {
            (None, _) => Departure::Followed { number: number - 1 },
            (Some(played), _) if !expected.contains(&played) => Departure::Own {
                number,
                played,
                expected,
            },
            (_, Some(played)) if !self.answered(&line[at + 1]).is_empty() => Departure::Opponent {
                number: number + 1,
                played,
            },
            _ => Departure::Followed { number },
        })
    }
}
