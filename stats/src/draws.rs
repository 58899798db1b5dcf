//! Seeded draws that are the same in every release, so that a stored run resumes with its openings.

use amoba::internal::{Rng, shuffle_by};

/// The engine's generator. Its own `below` would pick other numbers from the same bits.
pub struct Draws(Rng);

impl Draws {
    pub fn new(seed: u64) -> Self {
        Self(Rng::unscrambled(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        shuffle_by(items, |bound| self.below(bound));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_shuffles_as_in_the_first_release() {
        let mut items: Vec<_> = (0..10).collect();
        Draws::new(1).shuffle(&mut items);
        assert_eq!(items, [4, 2, 8, 1, 9, 3, 0, 6, 7, 5]);
    }
}
