//! How threads in the same node divide its moves, after Jean-Christophe Weill's ABDADA.
//!
//! All of them search the first move, which most often settles the node. A later move that one
//! is busy with is put off by the others, who mostly find it in the table when they come back.

use std::collections::VecDeque;

use super::claims::{Claim, Claims};
use super::moves::Move;
use super::value::PLY;

/// Smaller trees are not worth the traffic between cores.
const SHALLOWEST_CLAIM: i32 = 3 * PLY;

/// A move's turn to be searched.
#[derive(Clone, Copy)]
pub struct Turn {
    pub choice: Move,
    /// How many of the node's moves rank above it, whatever the order of their turns.
    pub rank: usize,
    may_wait: bool,
}

impl Turn {
    #[inline]
    pub fn new(choice: Move, rank: usize, may_wait: bool) -> Turn {
        Turn {
            choice,
            rank,
            may_wait,
        }
    }
}

/// One thread's dealings with the others at one node.
pub struct Agenda<'a> {
    claims: Option<&'a Claims>,
    held: Option<Claim<'a>>,
    waiting: VecDeque<Turn>,
}

impl<'a> Agenda<'a> {
    /// Without claims nothing is ever put off.
    #[inline]
    pub fn new(claims: Option<&'a Claims>, depth: i32) -> Agenda<'a> {
        Agenda {
            claims: claims.filter(|_| depth >= SHALLOWEST_CLAIM),
            held: None,
            waiting: VecDeque::new(),
        }
    }

    /// Either claims the position after the move until the next call, or puts the move off.
    #[inline]
    pub fn admits(&mut self, turn: Turn, hash_after: u64) -> bool {
        let Some(claims) = self.claims.filter(|_| turn.rank > 0) else {
            return true;
        };
        self.held = None;
        if turn.may_wait && claims.is_taken(hash_after) {
            (self.waiting).push_back(Turn::new(turn.choice, turn.rank, false));
            return false;
        }
        self.held = claims.take(hash_after);
        true
    }

    #[inline]
    pub fn count_waiting(&self) -> usize {
        self.waiting.len()
    }

    /// The best of the moves that were put off. It is not put off again.
    #[inline]
    pub fn resume(&mut self) -> Option<Turn> {
        self.waiting.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cell;

    fn turn(rank: usize) -> Turn {
        let (cell, surprise) = (Cell::NONE, 0);
        Turn::new(Move { cell, surprise }, rank, true)
    }

    #[test]
    fn a_move_that_another_thread_is_in_waits_once() {
        let claims = Claims::default();
        let [mut ours, mut theirs] = [(); 2].map(|()| Agenda::new(Some(&claims), 9 * PLY));
        assert!(theirs.admits(turn(0), 70) && ours.admits(turn(0), 70));
        assert!(theirs.admits(turn(1), 71) && !ours.admits(turn(1), 71));
        assert!(ours.admits(turn(2), 72));
        let resumed = ours.resume().unwrap();
        assert!(resumed.rank == 1 && ours.admits(resumed, 71) && ours.count_waiting() == 0);
    }

    #[test]
    fn a_claim_ends_with_its_move_or_its_node() {
        let claims = Claims::default();
        let mut agenda = Agenda::new(Some(&claims), 9 * PLY);
        assert!(agenda.admits(turn(1), 71) && agenda.admits(turn(2), 72));
        assert!(!claims.is_taken(71) && claims.is_taken(72));
        drop(agenda);
        assert!(!claims.is_taken(72));
    }
}
