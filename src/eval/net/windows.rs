//! Windows: five cells in a line, where one side has stones and could still make five.
//!
//! A move and its follow-up lie in one window, so this is where threats combine.

use crate::game::{Board, Cell, CellSet, DIRECTIONS};

/// Windows with more stones than this count as having this many.
const MOST_STONES: usize = 3;
/// Windows differ by their owner, the mover first, and by their number of stones.
pub const KINDS: usize = 2 * MOST_STONES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Window {
    first: Cell,
    step: u8,
    kind: u8,
}

impl Window {
    #[inline(always)]
    pub fn cells(self) -> [Cell; 5] {
        std::array::from_fn(|i| self.first.shifted(i as i32 * i32::from(self.step)))
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        self.kind.into()
    }

    /// 0 if the mover owns it, and else 1.
    #[inline(always)]
    pub fn side(self) -> usize {
        self.kind() / MOST_STONES
    }
}

/// Visits the windows that hold one of `cells`.
#[inline(always)]
pub fn for_each(board: &Board, cells: &CellSet, mut visit: impl FnMut(Window)) {
    let (not_empty, mover) = (CellSet::ALL.without(&board.empty_cells()), board.to_move());
    let stones = [board.stones_of(mover), board.stones_of(!mover)];
    for (direction, step) in DIRECTIONS.into_iter().enumerate() {
        let [is_wanted] = cells.in_windows(direction);
        for (side, stones) in stones.iter().enumerate() {
            let [one, two, three] = stones.in_windows(direction);
            let [is_blocked] = not_empty.without(stones).in_windows(direction);
            let mut firsts = one.without(&is_blocked);
            firsts &= &is_wanted;
            for first in firsts.iter() {
                let more = usize::from(two.contains(first)) + usize::from(three.contains(first));
                visit(Window {
                    first,
                    step: step as u8,
                    kind: (side * MOST_STONES + more) as u8,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Position, Rule, Size};
    use crate::rng::Rng;

    fn plain(position: &Position, cells: &CellSet) -> Vec<Window> {
        let size = position.size();
        let mut windows = Vec::new();
        for (first, step) in (size.points()).flat_map(|at| DIRECTIONS.map(|step| (at, step))) {
            let (first, step) = (Cell::at(first), step as u8);
            let mut window = Window {
                first,
                step,
                kind: 0,
            };
            let points = window.cells().map(Cell::point);
            let is_free = |point: &&Point| position.is_free(**point);
            for (side, owner) in [position.to_move(), !position.to_move()].iter().enumerate() {
                let is_own = |point: &&Point| position.stones().contains(&(**point, *owner));
                let stones = points.iter().filter(is_own).count();
                if stones > 0
                    && stones + points.iter().filter(is_free).count() == 5
                    && window.cells().iter().any(|&cell| cells.contains(cell))
                {
                    window.kind = (side * MOST_STONES + stones.min(MOST_STONES) - 1) as u8;
                    windows.push(window);
                }
            }
        }
        windows
    }

    #[test]
    fn the_windows_are_those_that_a_plain_scan_finds() {
        let (mut rng, mut kinds) = (Rng::new(1), [false; KINDS]);
        for _ in 0..60 {
            let mut side = || [5, 9, 15, 22][rng.below(4)];
            let mut position = Position::new(Rule::Freestyle, Size::new(side(), side()).unwrap());
            let mut points: Vec<Point> = position.size().points().collect();
            rng.shuffle(&mut points);
            position.place_dead(points[0]).unwrap();
            let (stones, empty) = points[1..].split_at(rng.below(points.len() / 2));
            stones.iter().for_each(|&at| position.play(at).unwrap());
            let cells = empty.iter().step_by(3).copied().map(Cell::at).collect();

            let (mut found, mut expected) = (Vec::new(), plain(&position, &cells));
            for_each(&Board::new(&position), &cells, |window| found.push(window));
            found.sort();
            expected.sort();
            assert_eq!(found, expected);
            found.iter().for_each(|window| kinds[window.kind()] = true);
        }
        assert_eq!(kinds, [true; KINDS]);
    }
}
