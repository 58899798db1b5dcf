//! Wins by continuous fours (VCF).

use std::collections::HashSet;

use crate::game::{Board, Cell};

/// A win by fours for the side to move, as both sides' moves up to the last four or the five.
/// `may_go_on` is asked at every position; once it refuses, the search gives up.
pub fn find(board: &mut Board, may_go_on: &mut dyn FnMut() -> bool) -> Option<Vec<Cell>> {
    let mut search = Search {
        board,
        may_go_on,
        failures: HashSet::new(),
    };
    let mut line = search.attack()?;
    line.reverse();
    Some(line)
}

struct Search<'a> {
    board: &'a mut Board,
    may_go_on: &'a mut dyn FnMut() -> bool,
    failures: HashSet<u64>,
}

impl Search<'_> {
    /// Lines are built backwards, last move first.
    fn attack(&mut self) -> Option<Vec<Cell>> {
        if let Some(win) = self.board.quick_win().filter(|win| win.plies == 1) {
            return Some(vec![win.cell]);
        }
        if self.failures.contains(&self.board.hash()) || !(self.may_go_on)() {
            return None;
        }
        let us = self.board.to_move();
        let mut fours: Vec<Cell> = self.board.fours().collect();
        if self.board.faces_four() {
            let parries = self.board.parries();
            fours.retain(|cell| parries.contains(cell));
        }
        fours.sort_by_key(|&cell| std::cmp::Reverse(self.board.threat(cell, us)));
        for cell in fours {
            self.board.make(cell);
            let line = self.defend();
            self.board.undo();
            if let Some(mut line) = line {
                line.push(cell);
                return Some(line);
            }
        }
        self.failures.insert(self.board.hash());
        None
    }

    fn defend(&mut self) -> Option<Vec<Cell>> {
        let mut longest = Vec::new();
        for parry in self
            .board
            .parries()
            .into_iter()
            .filter(|&cell| cell != Cell::NONE)
        {
            self.board.make(parry);
            let line = self.attack();
            self.board.undo();
            let mut line = line?;
            line.push(parry);
            longest = std::cmp::max_by_key(longest, line, Vec::len);
        }
        Some(longest)
    }
}
