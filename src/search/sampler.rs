//! A fair sample of the positions that a search asks the net about. The trainer learns from them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::game::{Board, Point};
use crate::rng::Rng;

/// Keeps up to a number of positions, by reservoir sampling.
#[derive(Debug)]
pub struct Sampler {
    wanted: usize,
    reservoir: Mutex<Reservoir>,
}

#[derive(Debug)]
struct Reservoir {
    rng: Rng,
    offered: usize,
    lines: Vec<Vec<Point>>,
}

impl Sampler {
    pub fn new(wanted: usize, rng: Rng) -> Sampler {
        let reservoir = Mutex::new(Reservoir {
            rng,
            offered: 0,
            lines: Vec::new(),
        });
        Sampler { wanted, reservoir }
    }

    /// The moves from the root to each position that was kept since the last call.
    pub fn take(&self) -> Vec<Vec<Point>> {
        let mut reservoir = self.lock();
        reservoir.offered = 0;
        std::mem::take(&mut reservoir.lines)
    }

    #[cold]
    pub(super) fn offer(&self, board: &Board, plies: usize) {
        let reservoir = &mut *self.lock();
        reservoir.offered += 1;
        let line = || (0..plies).rev().map(|age| board.last_move(age).point());
        if reservoir.lines.len() < self.wanted {
            reservoir.lines.push(line().collect());
        } else if let Some(kept) = (reservoir.lines).get_mut(reservoir.rng.below(reservoir.offered))
        {
            *kept = line().collect();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Reservoir> {
        (self.reservoir.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::reference::position;

    #[test]
    fn each_position_is_as_likely_to_be_kept_as_any_other() {
        let board = Board::new(&position(Rule::Freestyle, "a1b1c1d1e1f1g1h1"));
        let (sampler, mut kept) = (Sampler::new(2, Rng::new(1)), [0; 8]);
        for _ in 0..2_000 {
            (1..=8).for_each(|plies| sampler.offer(&board, plies));
            for line in sampler.take() {
                assert_eq!(line[0], Point::new(8 - line.len() as u8, 0));
                kept[line.len() - 1] += 1;
            }
        }
        assert!(kept.iter().all(|n| (440..560).contains(n)), "{kept:?}");
    }
}
