//! Finds a position in a proof, however it came about: by play, by a takeback, as a mirror image, or
//! as stones in any order.

use std::collections::HashSet;

use super::{Plan, Playbook, Walk};
use crate::game::{Color, Point, Position, Symmetry, is_same_game};

/// The order of the stones is sought among this many replies on any clock, and the second number
/// at most.
const FREE_TRIES: u32 = 2_000;
const MOST_TRIES: u32 = 200_000;

/// What earlier moves have shown. It only spares the search for the order of the stones.
#[derive(Default)]
pub(crate) struct Trail {
    /// The replies of the last position that was found, in the proof's order.
    replies: Vec<Point>,
    /// Stones that took long not to find. A game that goes on from them is not searched again. They
    /// themselves are, as there may be more time.
    missed: Option<Vec<(Point, Color)>>,
}

struct Found {
    point: Point,
    plies: u32,
    /// The last one first.
    replies: Vec<Point>,
}

impl Playbook {
    /// The winning move, and the most plies to the five with that move, if the proof leads to this
    /// position or to a mirror image of it.
    pub fn winning_move(&self, position: &Position) -> Option<(Point, u32)> {
        self.follow(position, &mut Trail::default(), &|| true)
    }

    pub(crate) fn follow(
        &self,
        position: &Position,
        trail: &mut Trail,
        has_time: &dyn Fn() -> bool,
    ) -> Option<(Point, u32)> {
        let start = &self.file.position;
        if !is_same_game(start, position) || !position.dead().is_empty() {
            return None;
        }
        let (first, walk) = Walk::start(self).ok()?;
        let mut tracer = Tracer {
            start,
            first,
            walk,
            has_time,
            is_in_order: true,
            tries: 0,
            seen: HashSet::new(),
        };
        let (stones, mut as_before) = (position.stones(), position.stones().to_vec());
        let place = |point| trail.replies.iter().position(|&reply| reply == point);
        as_before.sort_by_key(|stone| place(stone.0).unwrap_or(usize::MAX));
        let mut found = tracer.find(&as_before);
        // Only the order of the replies counts.
        let is_reply = |stone: &&(Point, Color)| stone.1 != start.to_move();
        if found.is_none() && (as_before.iter().filter(is_reply)).ne(stones.iter().filter(is_reply))
        {
            found = tracer.find(stones);
        }
        let is_missed = |missed: &Vec<_>| {
            missed.len() < stones.len() && missed.iter().all(|stone| stones.contains(stone))
        };
        if found.is_none() && !trail.missed.as_ref().is_some_and(is_missed) {
            tracer.is_in_order = false;
            found = tracer.find(stones);
            trail.missed = (found.is_none() && tracer.tries > FREE_TRIES).then(|| stones.to_vec());
        }
        let found = found?;
        trail.replies = found.replies.into_iter().rev().collect();
        Some((found.point, found.plies))
    }
}

struct Tracer<'a> {
    start: &'a Position,
    first: Point,
    walk: Walk<'a>,
    has_time: &'a dyn Fn() -> bool,
    is_in_order: bool,
    tries: u32,
    /// Stones, plan and last move, which guides the solver. Walks that agree in these go on alike.
    seen: HashSet<(u64, Option<Plan<u32>>, Point)>,
}

impl Tracer<'_> {
    /// The shortest, so that no way found later takes longer than one that was announced.
    fn find(&mut self, stones: &[(Point, Color)]) -> Option<Found> {
        let (start, size) = (self.start, self.start.size());
        let found = Symmetry::all(size).filter_map(|symmetry| {
            let [attacks, replies] = [start.to_move(), !start.to_move()].map(|side| {
                let own = stones.iter().filter(|stone| stone.1 == side);
                let images = own.map(|stone| symmetry.apply(stone.0, size));
                (images.filter(|&image| start.color_at(image) != Some(side))).collect::<Vec<_>>()
            });
            let has_start = stones.len() == start.stones().len() + 2 * replies.len();
            (has_start && attacks.len() == replies.len()).then_some(())?;
            self.seen.clear();
            let found = self.trace(self.first, &attacks, &replies)?;
            let back = |point| symmetry.inverse().apply(point, size);
            Some(Found {
                point: back(found.point),
                replies: found.replies.into_iter().map(back).collect(),
                ..found
            })
        });
        found.min_by_key(|found| found.plies)
    }

    /// The walk has just played `point`, and `replies` are still to be made.
    fn trace(&mut self, point: Point, attacks: &[Point], replies: &[Point]) -> Option<Found> {
        let plies = self.walk.plies();
        if replies.is_empty() {
            let replies = Vec::new();
            return Some(Found {
                point,
                plies,
                replies,
            });
        }
        // Most wrong orders would have won before all the stones were on the board.
        let may_lead_there = plies as usize > 2 * replies.len() && attacks.contains(&point);
        if !may_lead_there
            || !self
                .seen
                .insert((self.walk.hash(), self.walk.plan(), point))
        {
            return None;
        }
        let choices = if self.is_in_order { 1 } else { replies.len() };
        let found = (0..choices).filter_map(|index| {
            self.may_try().then_some(())?;
            let answer = self.walk.answer(Some(replies[index])).ok()?;
            let found = self.trace(
                answer,
                attacks,
                &[&replies[..index], &replies[index + 1..]].concat(),
            );
            self.walk.take_back();
            let mut found = found?;
            found.replies.push(replies[index]);
            Some(found)
        });
        found.min_by_key(|found| found.plies)
    }

    fn may_try(&mut self) -> bool {
        self.tries += u32::from(!self.is_in_order);
        self.tries <= FREE_TRIES || (self.tries <= MOST_TRIES && (self.has_time)())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    #[test]
    fn stones_that_were_missed_for_want_of_time_are_found_with_more() {
        let proof = include_bytes!("../../books/freestyle15.proof");
        let playbook = Playbook::from_bytes(proof).unwrap();
        let black = [
            (5, 7),
            (6, 3),
            (6, 8),
            (7, 7),
            (7, 8),
            (7, 9),
            (8, 5),
            (8, 6),
            (9, 8),
        ];
        let white = [
            (4, 6),
            (6, 4),
            (6, 5),
            (6, 6),
            (7, 5),
            (7, 6),
            (8, 7),
            (8, 8),
            (9, 5),
        ];
        let moves = black
            .into_iter()
            .zip(white)
            .flat_map(|(black, white)| [black, white]);
        let moves = moves.map(|(x, y)| Point::new(x, y));
        let position = Position::from_moves(Rule::Freestyle, Size::default(), moves).unwrap();
        let mut trail = Trail::default();
        let found =
            [false, true].map(|has_time| playbook.follow(&position, &mut trail, &|| has_time));
        assert_eq!(found.map(|it| it.is_some()), [false, true]);
    }
}
