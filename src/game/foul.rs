//! Renju's fouls. They depend on distant stones, so they are confirmed on demand and never cached.

use super::{Board, Cell, Color, DIRECTIONS, Line, LineKey, Threat};

/// Black stones imagined on the board while a double three is examined, newest first.
struct Imagined<'a> {
    cell: Cell,
    earlier: Option<&'a Imagined<'a>>,
}

impl Imagined<'_> {
    fn contains(&self, cell: Cell) -> bool {
        self.cell == cell || self.earlier.is_some_and(|earlier| earlier.contains(cell))
    }
}

impl Board {
    /// Whether the side to move may not play this empty cell.
    #[inline]
    pub fn is_foul(&self, cell: Cell) -> bool {
        self.rule().has_fouls(self.to_move())
            && match self.threat(cell, Color::Black) {
                Threat::Foul => true,
                Threat::DoubleThree | Threat::RiskyFour => self.is_five_or_foul(&Imagined {
                    cell,
                    earlier: None,
                }),
                _ => false,
            }
    }

    /// Judges the newest imagined stone. A five is no foul, but it cannot complete a three either.
    fn is_five_or_foul(&self, stones: &Imagined) -> bool {
        let keys: [LineKey; 4] =
            std::array::from_fn(|direction| self.imagined_key(stones, direction));
        let lines = keys.map(|key| self.classify(key, Color::Black));
        if lines.contains(&Line::Five) || Line::are_foul(lines) {
            return true;
        }
        let threes = || (0..4).filter(|&direction| lines[direction].is_open_three());
        threes().count() >= 2
            && threes()
                .filter(|&direction| self.is_real_three(stones, direction, keys[direction]))
                .nth(1)
                .is_some()
    }

    /// Whether black could legally turn the newest stone's three into an open four.
    fn is_real_three(&self, stones: &Imagined, direction: usize, key: LineKey) -> bool {
        self.gaps(stones.cell, direction).any(|(cell, steps)| {
            !stones.contains(cell)
                && self.classify(key.plus(LineKey::stone(steps, Color::Black)), Color::Black)
                    == Line::OpenFour
                && !self.is_five_or_foul(&Imagined {
                    cell,
                    earlier: Some(stones),
                })
        })
    }

    fn imagined_key(&self, stones: &Imagined, direction: usize) -> LineKey {
        let mut key = self.keys(stones.cell)[direction];
        for other in std::iter::successors(stones.earlier, |stone| stone.earlier) {
            let offset = other.cell.index() as i32 - stones.cell.index() as i32;
            let steps = offset / DIRECTIONS[direction];
            if offset % DIRECTIONS[direction] == 0
                && steps.abs() <= 5
                && self.sees(stones.cell, direction, steps)
            {
                key = key.plus(LineKey::stone(steps, Color::Black));
            }
        }
        key
    }
}
