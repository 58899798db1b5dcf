//! The linear model: a weight for each pattern code, summed over the empty cells.

use super::{Rated, Role, nearness, rate, tempo};
use crate::game::{Board, Cell, CellSet, Color, Pattern};

// Where each table starts among one role's weights.
pub const OUR_VALUE: usize = 0;
pub const THEIR_VALUE: usize = OUR_VALUE + Pattern::CODES;
pub const TEMPO: usize = THEIR_VALUE + Pattern::CODES;
/// The value's weights end here and the policy's begin.
pub const ATTACK: usize = TEMPO + tempo::COUNT;
pub const DEFEND: usize = ATTACK + Pattern::CODES;
pub const NEARNESS: usize = DEFEND + Pattern::CODES;
pub const WEIGHTS_PER_ROLE: usize = NEARNESS + nearness::COUNT;

/// Value weights are finer than score points by this factor, as hundreds of them are added up.
pub const VALUE_SCALE: i32 = 16;

/// The weights whose sum is the position's value.
pub fn value_features(board: &Board, mut add: impl FnMut(usize)) {
    let us = board.to_move();
    for cell in board.empty_cells().iter() {
        add(OUR_VALUE + board.pattern(cell, us).code());
        add(THEIR_VALUE + board.pattern(cell, !us).code());
    }
    add(TEMPO + tempo::feature(board));
}

/// For each move, the weights whose sum is its logit.
#[inline]
pub fn policy_features(board: &Board) -> impl Fn(Cell) -> [usize; 4] {
    let (us, near) = (board.to_move(), nearness::features(board));
    move |cell| {
        let [theirs, ours] = near(cell);
        [
            ATTACK + board.pattern(cell, us).code(),
            DEFEND + board.pattern(cell, !us).code(),
            NEARNESS + theirs,
            NEARNESS + ours,
        ]
    }
}

#[derive(Default)]
pub(super) struct Evaluator {
    all_roles: &'static [i16],
    /// By the side to move.
    weights: [&'static [i16]; 2],
    /// What a cell adds with black and with white to move, by its code for black and for white.
    worth: Vec<[[i32; 2]; 2]>,
    /// The sum with black and with white to move, for each ply from `root_ply` that is up to date.
    sums: Vec<[i32; 2]>,
    root_ply: usize,
}

impl Evaluator {
    pub fn new(all_roles: &'static [i16]) -> Evaluator {
        Evaluator {
            all_roles,
            ..Evaluator::default()
        }
    }

    pub fn start(&mut self, board: &Board) {
        self.weights = Color::BOTH.map(|mover| {
            &self.all_roles[Role::of(board.rule(), mover) as usize * WEIGHTS_PER_ROLE..]
                [..WEIGHTS_PER_ROLE]
        });
        let [black, white] = self.weights;
        self.worth.clear();
        // Code 0 is a cell that is taken.
        self.worth.push(Default::default());
        self.worth.extend((1..Pattern::CODES).map(|code| {
            let (ours, theirs) = (OUR_VALUE + code, THEIR_VALUE + code);
            [
                [black[ours].into(), white[theirs].into()],
                [black[theirs].into(), white[ours].into()],
            ]
        }));
        let worth = |cell| self.worth_of(Color::BOTH.map(|color| board.pattern(cell, color)));
        let sum = board
            .empty_cells()
            .iter()
            .map(worth)
            .fold([0; 2], |sum, worth| [sum[0] + worth[0], sum[1] + worth[1]]);
        self.sums = vec![sum];
        self.root_ply = board.ply();
    }

    #[inline]
    fn worth_of(&self, [black, white]: [Pattern; 2]) -> [i32; 2] {
        let (black, white) = (self.worth[black.code()][0], self.worth[white.code()][1]);
        [black[0] + white[0], black[1] + white[1]]
    }

    #[inline]
    pub fn retreat(&mut self, ply: usize) {
        self.sums.truncate(ply - self.root_ply + 1);
    }

    pub fn value(&mut self, board: &Board) -> i32 {
        let mut sum = self.sums[self.sums.len() - 1];
        for ply in self.root_ply + self.sums.len() - 1..board.ply() {
            for (before, after) in board.changes(ply) {
                let (before, after) = (self.worth_of(before), self.worth_of(after));
                sum = [sum[0] + after[0] - before[0], sum[1] + after[1] - before[1]];
            }
            self.sums.push(sum);
        }
        let us = board.to_move() as usize;
        (sum[us] + i32::from(self.weights[us][TEMPO + tempo::feature(board)])) / VALUE_SCALE
    }

    pub fn policy(&self, board: &Board, cells: &CellSet, moves: &mut Vec<Rated>) -> i32 {
        let (weights, features) = (
            self.weights[board.to_move() as usize],
            policy_features(board),
        );
        rate(cells, moves, |cell| {
            let terms = features(cell).into_iter();
            terms.map(|feature| i32::from(weights[feature])).sum()
        })
    }
}
