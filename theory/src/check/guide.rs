//! The engine's board and solvers, kept in step with the checker's board. They only suggest moves.

use amoba::internal::{Advisor, Board, Cell};
use amoba::{Color, Control, Point, Position};

pub struct Guide {
    board: Board,
    /// Stones that the board gets only if a question comes. Most are taken back before one does.
    pending: Vec<(Point, Color)>,
    advisor: Advisor,
    attacker: Color,
    control: Control,
}

impl Guide {
    pub fn new(position: &Position, most_bytes: usize, control: &Control) -> Guide {
        Guide {
            board: Board::new(position),
            pending: Vec::new(),
            advisor: Advisor::new(most_bytes),
            attacker: position.to_move(),
            control: control.clone(),
        }
    }

    pub fn place(&mut self, point: Point, color: Color) {
        self.pending.push((point, color));
    }

    pub fn take_back(&mut self) {
        if self.pending.pop().is_none() {
            self.board.undo();
        }
    }

    pub fn board(&mut self, to_move: Color) -> &Board {
        self.catch_up(to_move);
        &self.board
    }

    /// The attacker's first four, of a win by at most this many.
    pub fn four(&mut self, most: u8) -> Option<Point> {
        self.catch_up(self.attacker);
        let mut budget = allowance(&self.control, u64::MAX);
        let (four, _) = self.advisor.four(&mut self.board, most, &mut budget)?;
        Some(four.point())
    }

    pub fn fours_needed(&mut self, positions: u64) -> Option<u8> {
        self.catch_up(self.attacker);
        let mut budget = allowance(&self.control, positions);
        self.advisor.fours_needed(&mut self.board, &mut budget)
    }

    /// The attacker's first move, of a win by threats.
    pub fn threat(&mut self, positions: u64) -> Option<Point> {
        self.catch_up(self.attacker);
        let mut budget = allowance(&self.control, positions);
        self.advisor
            .threat(&mut self.board, &mut budget)
            .map(Cell::point)
    }

    fn catch_up(&mut self, to_move: Color) {
        for (point, color) in self.pending.drain(..) {
            self.board.give_turn_to(color);
            self.board.make(Cell::at(point));
        }
        self.board.give_turn_to(to_move);
    }
}

fn allowance(control: &Control, positions: u64) -> impl FnMut() -> bool {
    let mut allowed = 0..positions;
    move || allowed.next().is_some() && !control.is_stopped()
}
