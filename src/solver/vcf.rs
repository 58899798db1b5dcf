//! Wins by continuous fours (VCF), by a depth-first search that remembers its failures.
//!
//! A line here holds both sides' moves up to the last four, so it is empty if a five is at hand.

use std::cmp::Reverse;

use super::budget::share;
use super::table::Table;
use super::{Budget, Spent};
use crate::game::{Board, Cell, Threat};

/// More fours than any board has room for.
const ANY_LENGTH: u8 = u8::MAX;
/// Wins this short are looked for first, so that no crowd of idle fours can hide them.
pub(super) const SHORT: u8 = 4;
/// What a player, who needs only a win, spends on looking for a shorter one.
const SHORTENING_POSITIONS: u32 = 300;
const TABLE_BYTES: usize = 32 << 20;
/// A player's memory limit is meant for its main search.
const PLAYER_TABLE_BYTES: usize = 1 << 20;

/// A win by fours for the side to move, as both sides' moves up to the last four or the five.
/// It is the shortest only if that is quick to find, but one within `hoped_fours` comes first.
pub fn find(board: &mut Board, hoped_fours: Option<u8>, budget: Budget) -> Option<Vec<Cell>> {
    let mut vcf = Vcf::new(budget);
    vcf.failures = Table::new(PLAYER_TABLE_BYTES);
    let hoped = match hoped_fours {
        Some(fours) => vcf.within(board, fours).ok()?,
        None => None,
    };
    let line = hoped.or_else(|| vcf.any(board).ok()?)?;
    let mut line = Vcf::new(&mut share(budget, SHORTENING_POSITIONS)).shorten(board, line);
    if line.is_empty() {
        finish(board, &mut line);
    }
    Some(line)
}

/// Adds what follows a line's last four: a block and the five, unless every block is a foul.
pub fn finish(board: &mut Board, line: &mut Vec<Cell>) {
    let us = board.to_move();
    line.iter().for_each(|&cell| board.make(cell));
    if board.to_move() != us {
        let block = board
            .cells_with(us, Threat::Five)
            .find(|&cell| !board.is_foul(cell));
        line.extend(block.inspect(|&cell| board.make(cell)));
    }
    let made = line.len();
    if board.to_move() == us {
        line.extend(board.cells_with(us, Threat::Five).next());
    }
    (0..made).for_each(|_| board.undo());
}

/// What the search found in one position.
enum Outcome {
    /// A line, last move first.
    Win(Vec<Cell>),
    /// No win takes this many fours or fewer.
    NoneWithin(u8),
}

pub struct Vcf<'a> {
    budget: Budget<'a>,
    positions: u64,
    /// For each position, the most fours that are known not to be enough.
    pub(super) failures: Table<u8>,
    /// The fours of every position on the way from the root.
    moves: Vec<Cell>,
}

impl<'a> Vcf<'a> {
    pub fn new(budget: Budget<'a>) -> Vcf<'a> {
        Vcf {
            budget,
            positions: 0,
            failures: Table::new(TABLE_BYTES),
            moves: Vec::new(),
        }
    }

    /// Counts a position against the budget.
    #[inline]
    pub(super) fn enter(&mut self) -> Result<(), Spent> {
        self.positions += 1;
        (self.budget)().then_some(()).ok_or(Spent)
    }

    pub(super) fn positions(&self) -> u64 {
        self.positions
    }

    /// A win with the fewest fours, or the best so far if the budget runs out after the first.
    pub fn shortest(&mut self, board: &mut Board) -> Result<Option<Vec<Cell>>, Spent> {
        Ok(self.any(board)?.map(|line| self.shorten(board, line)))
    }

    fn any(&mut self, board: &mut Board) -> Result<Option<Vec<Cell>>, Spent> {
        match self.within(board, SHORT)? {
            None => self.within(board, ANY_LENGTH),
            short => Ok(short),
        }
    }

    fn shorten(&mut self, board: &mut Board, mut best: Vec<Cell>) -> Vec<Cell> {
        // Low limits are cheap to refute, so they rise until they meet the best line from below.
        let mut too_few = 0u8;
        while too_few + 1 < count_fours(&best) {
            let limit = too_few.saturating_mul(2).clamp(1, count_fours(&best) - 1);
            match self.within(board, limit) {
                Ok(Some(line)) => best = line,
                Ok(None) => too_few = limit,
                Err(Spent) => break,
            }
        }
        best
    }

    /// Any win with no more than this many fours.
    pub fn within(&mut self, board: &mut Board, fours: u8) -> Result<Option<Vec<Cell>>, Spent> {
        self.moves.clear();
        Ok(match self.attack(board, fours)? {
            Outcome::Win(mut line) => {
                line.reverse();
                Some(line)
            }
            Outcome::NoneWithin(_) => None,
        })
    }

    fn attack(&mut self, board: &mut Board, fours: u8) -> Result<Outcome, Spent> {
        let us = board.to_move();
        if board.has(us, Threat::Five) {
            return Ok(Outcome::Win(Vec::new()));
        }
        if !board.has_at_least(us, Threat::RiskyFour) {
            return Ok(Outcome::NoneWithin(ANY_LENGTH));
        }
        if fours == 0 {
            return Ok(Outcome::NoneWithin(0));
        }
        if board.has(us, Threat::Unstoppable) && !board.faces_four() {
            let cells = board.cells_with(us, Threat::Unstoppable);
            return Ok(Outcome::Win(cells.take(1).collect()));
        }
        if fours == 1 && !may_end_oddly(board) {
            return Ok(Outcome::NoneWithin(1));
        }
        let known = self.failures.get(board.hash());
        if let Some(known) = known.filter(|&known| known >= fours) {
            return Ok(Outcome::NoneWithin(known));
        }
        self.enter()?;
        let (start, positions) = (self.moves.len(), self.positions);
        self.push_fours(board);
        let mut too_few = ANY_LENGTH;
        for i in start..self.moves.len() {
            let cell = self.moves[i];
            board.make(cell);
            let outcome = self.defend(board, fours - 1);
            board.undo();
            match outcome? {
                Outcome::Win(mut line) => {
                    self.moves.truncate(start);
                    line.push(cell);
                    return Ok(Outcome::Win(line));
                }
                Outcome::NoneWithin(rest) => too_few = too_few.min(rest.saturating_add(1)),
            }
        }
        self.moves.truncate(start);
        let effort = self.positions - positions;
        self.failures.put(board.hash(), too_few, effort);
        Ok(Outcome::NoneWithin(too_few))
    }

    /// Every parry must lose. The line follows the one that holds out longest.
    fn defend(&mut self, board: &mut Board, fours: u8) -> Result<Outcome, Spent> {
        let mut longest = Vec::new();
        for parry in board.parries() {
            board.make(parry);
            let outcome = self.attack(board, fours);
            board.undo();
            match outcome? {
                Outcome::Win(line) if line.len() >= longest.len() => {
                    longest = line;
                    longest.push(parry);
                }
                Outcome::Win(_) => {}
                failure => return Ok(failure),
            }
        }
        Ok(Outcome::Win(longest))
    }

    /// Lists the fours that may be played, the most promising first.
    fn push_fours(&mut self, board: &Board) {
        let (us, start) = (board.to_move(), self.moves.len());
        if board.faces_four() {
            let parries = board.parries();
            self.moves
                .extend(parries.filter(|&cell| board.threat(cell, us).is_four()));
        } else {
            self.moves.extend(board.fours());
        }
        let last = board.last_move(1);
        self.moves[start..]
            .sort_by_key(|&cell| Reverse((cell.could_share_five(last), board.threat(cell, us))));
    }
}

/// Whether one four could win other than as a plain unstoppable one: as a parry, as an open four
/// that only looks like a foul, or because the block is a foul.
fn may_end_oddly(board: &Board) -> bool {
    let them = !board.to_move();
    let fouls = [Threat::DoubleThree, Threat::Foul, Threat::RiskyFour];
    let may_foul = || fouls.into_iter().any(|threat| board.has(them, threat));
    board.faces_four()
        || board.has(!them, Threat::RiskyFour)
        || (board.rule().has_fouls(them) && may_foul())
}

pub(super) fn count_fours(line: &[Cell]) -> u8 {
    line.len().div_ceil(2) as u8
}
