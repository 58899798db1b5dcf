//! What the threats on the board prove, and which moves can answer them.
//!
//! Every set of answers here is a superset: a move outside it really loses.

use super::{Board, Cell, CellSet, Color, DIRECTIONS, Line, LineKey, Threat};

/// A win that the patterns prove without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuickWin {
    pub cell: Cell,
    /// The five comes no later than this many plies from now, this move included.
    pub plies: u8,
}

impl Board {
    #[inline]
    pub fn has(&self, color: Color, threat: Threat) -> bool {
        self.count(color, threat) > 0
    }

    /// Whether any cell holds this threat or a greater one.
    #[inline]
    pub fn has_at_least(&self, color: Color, least: Threat) -> bool {
        use Threat::*;
        [
            DoubleThree,
            Foul,
            RiskyFour,
            Four,
            FourPlus,
            FourThree,
            Unstoppable,
            Five,
        ]
        .into_iter()
        .fold(false, |found, threat| {
            found | (threat >= least && self.has(color, threat))
        })
    }

    /// The cells that hold this threat, which must be [`Threat::DoubleThree`] or above.
    #[inline]
    pub fn cells_with(&self, color: Color, threat: Threat) -> impl Iterator<Item = Cell> + '_ {
        let cells = self.urgent_cells(color).iter();
        cells
            .filter(move |&cell| self.threat(cell, color) == threat)
            .take(self.count(color, threat))
    }

    #[inline]
    fn first_with(&self, color: Color, threat: Threat) -> Option<Cell> {
        if self.has(color, threat) {
            self.cells_with(color, threat).next()
        } else {
            None
        }
    }

    /// The legal moves that make a four or better.
    #[inline]
    pub fn fours(&self) -> impl Iterator<Item = Cell> + '_ {
        let cells = self.urgent_cells(self.to_move()).iter();
        cells.filter(|&cell| self.threat(cell, self.to_move()).is_four() && !self.is_foul(cell))
    }

    /// Whether the opponent threatens to make five with its next stone.
    #[inline]
    pub fn faces_four(&self) -> bool {
        self.has(!self.to_move(), Threat::Five)
    }

    /// The legal moves after which the opponent has no winning cell.
    /// Only caro has more than one: there a five can also be spoiled at its open end.
    #[inline]
    pub fn parries(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let them = !self.to_move();
        let mut parries = [Cell::NONE; 3];
        if self.rule().is_caro() {
            let common = common_cells(
                self.cells_with(them, Threat::Five)
                    .map(|cell| self.five_spoilers(cell, them)),
            );
            parries
                .iter_mut()
                .zip(common.unwrap_or_default().iter())
                .for_each(|(slot, cell)| *slot = cell);
        } else if self.count(them, Threat::Five) == 1 {
            parries[0] = self
                .first_with(them, Threat::Five)
                .filter(|&cell| !self.is_foul(cell))
                .unwrap_or(Cell::NONE);
        }
        parries.into_iter().take_while(|&cell| cell != Cell::NONE)
    }

    /// A win for the side to move by a five, an unstoppable four, a four-three or a double three.
    #[inline]
    pub fn quick_win(&self) -> Option<QuickWin> {
        let us = self.to_move();
        if let Some(cell) = self.first_with(us, Threat::Five) {
            return Some(QuickWin { cell, plies: 1 });
        }
        if self.faces_four() {
            return None;
        }
        if let Some(cell) = self.first_with(us, Threat::Unstoppable) {
            return Some(QuickWin { cell, plies: 3 });
        }
        let four_three = || {
            let mut cells = self
                .has(us, Threat::FourThree)
                .then(|| self.cells_with(us, Threat::FourThree))?;
            cells.find(|&cell| self.sound_four_three(cell, us).is_some())
        };
        // Our stone could turn a double-four foul into a legal four, so fouls count as fours here.
        let double_three = || {
            let can_win = self.has(us, Threat::DoubleThree) && !self.rule().has_fouls(us);
            if can_win && !self.has_at_least(!us, Threat::Foul) {
                self.first_with(us, Threat::DoubleThree)
            } else {
                None
            }
        };
        four_three()
            .or_else(double_three)
            .map(|cell| QuickWin { cell, plies: 5 })
    }

    /// The only moves that can hold, if the opponent threatens an unstoppable four or a four-three.
    /// Our own fours are among them, and so may be fouls. We must not be facing a four.
    pub fn defences(&self) -> Option<CellSet> {
        let them = !self.to_move();
        let mut cells = if self.has(them, Threat::Unstoppable) {
            common_cells(
                self.cells_with(them, Threat::Unstoppable)
                    .map(|cell| self.unstoppable_spoilers(cell, them)),
            )?
        } else if self.has(them, Threat::FourThree) {
            common_cells(
                self.cells_with(them, Threat::FourThree)
                    .filter_map(|cell| self.four_three_spoilers(cell, them)),
            )?
        } else {
            return None;
        };
        cells.extend(self.fours());
        Some(cells)
    }

    /// The moves worth a look: the defences, or else the candidates.
    pub fn choices(&self) -> CellSet {
        self.defences().unwrap_or_else(|| self.candidates())
    }

    /// Whether the patterns leave no choice to make, so that the net is never asked.
    pub fn is_decided(&self) -> bool {
        self.faces_four() || self.quick_win().is_some()
    }

    /// The empty cells within reach along a line, each with its signed distance.
    #[inline]
    pub fn gaps(&self, cell: Cell, direction: usize) -> impl Iterator<Item = (Cell, i32)> + '_ {
        let reach = self.rule().reach();
        (-reach..reach + 1)
            .map(move |steps| (cell.shifted(DIRECTIONS[direction] * steps), steps))
            .filter(move |&(gap, steps)| {
                steps != 0 && self.is_empty(gap) && self.sees(cell, direction, steps)
            })
    }

    /// For each gap in a line: what `color` would make on `cell` once `filler` has a stone in the gap.
    #[inline]
    pub fn lines_after(
        &self,
        cell: Cell,
        direction: usize,
        color: Color,
        filler: Color,
    ) -> impl Iterator<Item = (Cell, Line)> + '_ {
        let key = self.keys(cell)[direction];
        self.gaps(cell, direction).map(move |(gap, steps)| {
            (
                gap,
                self.classify(key.plus(LineKey::stone(steps, filler)), color),
            )
        })
    }

    /// The gaps where a defender's stone leaves `attacker` less than `least` on `cell` in one direction.
    #[inline]
    pub fn spoilers(
        &self,
        cell: Cell,
        direction: usize,
        attacker: Color,
        least: Line,
    ) -> impl Iterator<Item = Cell> + '_ {
        self.lines_after(cell, direction, attacker, !attacker)
            .filter(move |&(_, line)| line < least)
            .map(|(gap, _)| gap)
    }

    #[inline]
    fn lines(&self, cell: Cell, color: Color) -> [Line; 4] {
        std::array::from_fn(|direction| self.line(cell, direction, color))
    }

    fn five_spoilers(&self, cell: Cell, attacker: Color) -> CellSet {
        let fives = (0..4).filter(|&direction| self.line(cell, direction, attacker) == Line::Five);
        let ends = fives.map(|direction| {
            self.spoilers(cell, direction, attacker, Line::Five)
                .collect()
        });
        let mut cells = common_cells(ends).unwrap_or_default();
        cells.insert(cell);
        cells
    }

    fn unstoppable_spoilers(&self, cell: Cell, attacker: Color) -> CellSet {
        let parries_needed = |line| u8::from(line >= Line::Four) + u8::from(line >= Line::OpenFour);
        let needed = self.lines(cell, attacker).map(parries_needed);
        let mut cells = CellSet::from_iter([cell]);
        for direction in (0..4).filter(|&direction| needed[direction] > 0) {
            match needed.iter().sum::<u8>() - needed[direction] {
                0 => cells.extend(self.spoilers(cell, direction, attacker, Line::OpenFour)),
                1 => cells.extend(self.spoilers(cell, direction, attacker, Line::Four)),
                _ => {}
            }
        }
        cells
    }

    /// The directions of the four and the three, if no parry is a four and the three is surely real.
    fn sound_four_three(&self, cell: Cell, attacker: Color) -> Option<(usize, usize)> {
        let lines = self.lines(cell, attacker);
        let four = lines.iter().position(|&line| line == Line::Four)?;
        let three = lines.iter().position(|line| line.is_open_three())?;
        let is_countered = self
            .spoilers(cell, four, attacker, Line::Four)
            .any(|parry| self.threat(parry, !attacker) >= Threat::Foul);
        let is_real = || {
            self.lines_after(cell, three, attacker, attacker)
                .any(|(gap, line)| {
                    let mut others = self.lines(gap, attacker);
                    others[three] = Line::Dead;
                    let threes = others.iter().filter(|line| line.is_open_three()).count();
                    line == Line::OpenFour
                        && threes < 2
                        && others.iter().all(|&line| line < Line::Foul)
                })
        };
        (!is_countered && (!self.rule().has_fouls(attacker) || is_real())).then_some((four, three))
    }

    /// The moves that spoil the four or the three, or that turn a parry of the four into a four.
    fn four_three_spoilers(&self, cell: Cell, attacker: Color) -> Option<CellSet> {
        let (four, three) = self.sound_four_three(cell, attacker)?;
        let whole_line = |direction| self.gaps(cell, direction).map(|(gap, _)| gap);
        let mut cells = CellSet::from_iter([cell]);
        if self.rule().has_fouls(attacker) {
            // Any stone may leave the three with only a foul to complete it.
            cells.extend(whole_line(three));
        } else {
            cells.extend(self.spoilers(cell, three, attacker, Line::OpenThree));
        }
        if self.rule().is_caro() {
            // Any stone may give the four another parry.
            cells.extend(whole_line(four));
        }
        for parry in self.spoilers(cell, four, attacker, Line::Four) {
            cells.insert(parry);
            for direction in
                (0..4).filter(|&direction| self.line(parry, direction, !attacker) >= Line::Two)
            {
                let lines = self.lines_after(parry, direction, !attacker, !attacker);
                cells.extend(
                    lines
                        .filter(|&(_, line)| line >= Line::Foul)
                        .map(|(gap, _)| gap),
                );
            }
        }
        Some(cells)
    }
}

#[inline]
fn common_cells(sets: impl Iterator<Item = CellSet>) -> Option<CellSet> {
    sets.reduce(|mut common, set| {
        common &= &set;
        common
    })
}
