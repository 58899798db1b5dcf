//! The network. Each empty cell adds up a row of weights for each of its four lines and two
//! pattern codes, and clips the sum. The heads read the total of that over the board.

mod cells;
mod heads;
pub mod layout;
pub mod lines;

pub use cells::in_sight;

use self::cells::Cells;
use self::layout::{Layout, MOST_PLANES};
use super::simd::{Block, Kernel, Lanes, Simd};
use super::{Eval, Rated, rate};
use crate::game::{Board, CellSet};

#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub layout: Layout,
    pub blocks: &'static [Block],
}

impl Weights {
    #[inline(always)]
    fn from(self, block: usize) -> &'static [Block] {
        &self.blocks[block..]
    }

    #[inline(always)]
    fn table<const ROWS: usize>(self, block: usize) -> &'static [Block; ROWS] {
        (self.from(block).first_chunk()).expect("the layout has room for its tables")
    }
}

pub(super) struct Evaluator {
    weights: Weights,
    simd: Simd,
    cells: Cells,
}

impl Evaluator {
    pub fn new(weights: Weights, simd: Simd) -> Evaluator {
        let cells = Cells::new();
        Evaluator {
            weights,
            simd,
            cells,
        }
    }

    pub fn start(&mut self, board: &Board) {
        self.simd.run(Start(self, board));
    }

    #[inline]
    pub fn retreat(&mut self, ply: usize) {
        self.cells.retreat(ply);
    }

    #[inline]
    pub fn value(&mut self, board: &Board) -> Eval {
        self.simd.run(Value(self, board))
    }

    #[inline]
    pub fn policy(&mut self, board: &Board, cells: &CellSet, moves: &mut Vec<Rated>) -> i32 {
        self.simd.run(Policy(self, board, cells, moves))
    }
}

struct Start<'a>(&'a mut Evaluator, &'a Board);
struct Value<'a>(&'a mut Evaluator, &'a Board);
struct Policy<'a>(
    &'a mut Evaluator,
    &'a Board,
    &'a CellSet,
    &'a mut Vec<Rated>,
);

impl Kernel for Start<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, lanes: impl Lanes) {
        let Start(net, board) = self;
        net.cells.start(lanes, net.weights, board);
    }
}

impl Kernel for Value<'_> {
    type Output = Eval;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Eval {
        let Value(net, board) = self;
        net.cells.catch_up(lanes, net.weights, board);
        heads::value(lanes, net.weights, &net.cells, board)
    }
}

impl Kernel for Policy<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> i32 {
        let Policy(net, board, cells, moves) = self;
        net.cells.catch_up(lanes, net.weights, board);
        let (weights, seen) = (net.weights, &net.cells);
        match weights.layout.planes {
            1 => rate(
                cells,
                moves,
                heads::policy::<_, 1>(lanes, weights, seen, board),
            ),
            _ => rate(
                cells,
                moves,
                heads::policy::<_, MOST_PLANES>(lanes, weights, seen, board),
            ),
        }
    }
}
