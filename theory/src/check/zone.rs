//! Where more stones of the defender's could upset a win. `docs/proofs.md` has the argument.

use super::points::Points;

/// Four nested rings, innermost first. A set of extra defending stones is harmless if it has none
/// in the first, at most one in the second, at most two in the third and at most three in the fourth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zone(pub [Points; 4]);

impl Zone {
    /// Where a single stone could matter.
    pub fn core(&self) -> Points {
        self.0[0]
    }

    /// Notes that it takes this many stones on these points to matter.
    pub fn add(&mut self, points: Points, stones: usize) {
        for ring in &mut self.0[stones - 1..] {
            *ring |= points;
        }
    }

    pub fn join(&mut self, other: &Zone) {
        (0..4).for_each(|ring| self.0[ring] |= other.0[ring]);
    }

    /// The zone before a pass, in place of which the defender may have played one stone more.
    pub fn before_pass(&self) -> Zone {
        let [_, second, third, fourth] = self.0;
        Zone([second, third, fourth, fourth])
    }
}
