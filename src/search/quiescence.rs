//! Quiescence search: stand pat on the static eval, unless a short run of fours (VCF) wins.

use super::table::{Bound, Entry};
use super::value::win_in;
use super::worker::Search;
use crate::eval::Eval;
use crate::game::{Cell, Threat};

/// The most fours tried in one quiescence search. Long wins are left to the search above it.
const MAX_FOURS: u32 = 24;

impl Search<'_> {
    /// The value of a position that faces no four and has no quick win. A caller that already
    /// stands at or above beta has no need to try the fours.
    pub fn quiescence(&mut self, raw_eval: Eval, static_eval: i32, tries_fours: bool) -> i32 {
        let mut entry = Entry {
            best: Cell::NONE,
            value: static_eval,
            eval: raw_eval,
            depth: 0,
            bound: Bound::Lower,
            was_pv: false,
        };
        if tries_fours {
            entry.bound = Bound::Exact;
            if let Some((cell, value)) = self.attack_by_fours(true, &mut { MAX_FOURS }) {
                (entry.best, entry.value, entry.bound) = (cell, value, Bound::Lower);
                let ply = self.ply();
                self.stack[ply].killer = cell;
            }
        }
        self.shared
            .table
            .store(self.board.hash(), self.ply(), entry);
        entry.value
    }

    /// A winning four and its value. Only fours with support are tried, and after the first
    /// only those in line with our last stone: the others were already there to be played.
    fn attack_by_fours(&mut self, is_first: bool, budget: &mut u32) -> Option<(Cell, i32)> {
        let us = self.board.to_move();
        if !self.board.has_at_least(us, Threat::RiskyFour) {
            return None;
        }
        let last = self.board.last_move(1);
        let cells = *self.board.urgent_cells(us);
        for cell in cells.iter() {
            let threat = self.board.threat(cell, us);
            let follows_on = is_first || cell.could_share_five(last);
            if threat.is_four()
                && threat != Threat::Four
                && follows_on
                && !self.board.is_foul(cell)
                && let Some(value) = self.play_four(cell, budget)
            {
                return Some((cell, value));
            }
        }
        None
    }

    /// The value of a four, if it wins against every parry.
    fn play_four(&mut self, cell: Cell, budget: &mut u32) -> Option<i32> {
        *budget = budget.checked_sub(1)?;
        self.make(cell);
        let fastest = win_in(self.ply() + 2);
        let value = self.board.parries().try_fold(fastest, |slowest, parry| {
            self.make(parry);
            let value = self.continue_fours(budget);
            self.undo();
            Some(slowest.min(value?))
        });
        self.undo();
        value
    }

    fn continue_fours(&mut self, budget: &mut u32) -> Option<i32> {
        if let Some(win) = self.board.quick_win() {
            return Some(win_in(self.ply() + usize::from(win.plies)));
        }
        if !self.board.faces_four() {
            return self.attack_by_fours(false, budget).map(|(_, value)| value);
        }
        // Their parry made a four, so the attack goes on only if our block is a four too.
        let us = self.board.to_move();
        let block = self
            .board
            .parries()
            .find(|&cell| self.board.threat(cell, us).is_four())?;
        self.play_four(block, budget)
    }
}
