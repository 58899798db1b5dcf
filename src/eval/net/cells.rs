//! The first layer: what each cell shows, and the sum of that over each region.
//!
//! It catches up with the board only when it is asked, so forced lines cost it nothing.

use bytemuck::Zeroable;

use super::Weights;
use super::architecture::{Layout, MOST_PLANES, Tensor};
use super::lines::{self, Index, ROW_BOUND};
use super::regions;
use crate::eval::Role;
use crate::eval::simd::{Block, Lanes};
use crate::game::{Board, Cell, CellSet, Color, INNER_STAR, Pattern, STAR, Star, for_star};

/// The slot of every cell that is taken, or has no stone in sight. It holds zeros.
const BLANK: u16 = 0;

/// The channels as black sees them and as white does.
pub type Views = [Block; 2];

/// The cells that the network looks at: the empty ones with a stone in one of their lines.
pub fn in_sight(board: &Board) -> CellSet {
    let mut cells = board.stones().rays();
    cells &= &board.empty_cells();
    cells
}

/// The sum of each region's cells.
pub type Pools = [Views; regions::COUNT];

/// One plane's first-layer weights under one rule.
struct Rows {
    index: &'static Index,
    /// By direction.
    lines: [&'static [Block; ROW_BOUND]; 4],
    /// By viewer: for its own codes, then for the other colour's.
    codes: [&'static [Block; 2 * Pattern::CODES]; 2],
}

impl Rows {
    #[inline(always)]
    fn new(index: &'static Index, weights: Weights, tables: [[usize; 2]; 2], plane: usize) -> Rows {
        let codes =
            |viewer: Color| weights.table(tables[viewer as usize][1] + plane * 2 * Pattern::CODES);
        let lines = |direction: usize| {
            weights.table(tables[0][0] + plane * lines::ROWS + lines::STARTS[direction])
        };
        Rows {
            index,
            lines: [lines(0), lines(1), lines(2), lines(3)],
            codes: [codes(Color::Black), codes(Color::White)],
        }
    }

    /// What an empty cell shows to one colour.
    #[inline(always)]
    fn show<L: Lanes>(&self, lanes: L, board: &Board, cell: Cell, viewer: Color) -> L::Words {
        let codes = self.codes[viewer as usize];
        let mut sum = lanes.saturating_add(
            lanes.load(&codes[board.pattern(cell, viewer).code()]),
            lanes.load(&codes[Pattern::CODES + board.pattern(cell, !viewer).code()]),
        );
        let keys = board.keys(cell);
        for (rows, &key) in self.lines.iter().zip(&keys) {
            sum = lanes.saturating_add(sum, lanes.load(&rows[self.index.row(key, viewer)]));
        }
        lanes.clip(sum)
    }
}

/// A position on the way from the root that the layer has caught up with.
#[derive(Clone, Copy)]
struct Step {
    ply: usize,
    /// The slots in use up to here.
    slots: usize,
}

/// A changed cell gets a new slot, so that taking a stone back only restores slot numbers.
pub struct Cells {
    index: &'static Index,
    slot_of: Box<[u16; Cell::COUNT]>,
    /// By slot: its cell, and the slot that the cell had before.
    journal: Vec<(Cell, u16)>,
    /// By plane and slot.
    activations: [Vec<Views>; MOST_PLANES],
    steps: Vec<Step>,
    /// By plane and step.
    pools: [Vec<Pools>; MOST_PLANES],
    region_of: Box<[u8; Cell::COUNT]>,
    /// By viewer, where its rows start: those of the lines, and those of the codes.
    tables: [[usize; 2]; 2],
}

impl Cells {
    pub fn new() -> Cells {
        Cells {
            index: Index::get(),
            slot_of: Box::new([BLANK; Cell::COUNT]),
            journal: Vec::new(),
            activations: Default::default(),
            steps: Vec::new(),
            pools: Default::default(),
            region_of: Box::new([0; Cell::COUNT]),
            tables: Default::default(),
        }
    }

    #[inline(always)]
    pub fn start(&mut self, lanes: impl Lanes, weights: Weights, layout: &Layout, board: &Board) {
        self.tables = Color::BOTH.map(|viewer| {
            let starts = layout.starts(Role::of(board.rule(), viewer));
            [starts[Tensor::Lines], starts[Tensor::Codes]]
        });
        self.slot_of.fill(BLANK);
        self.journal = vec![(Cell::NONE, BLANK)];
        self.steps = vec![Step { ply: 0, slots: 1 }];
        for point in board.size().points() {
            self.region_of[Cell::at(point).index()] = regions::of(point, board.size()) as u8;
        }
        for cell in in_sight(board).iter() {
            self.slot_of[cell.index()] = self.journal.len() as u16;
            self.journal.push((cell, BLANK));
        }
        self.fill_new_slots(lanes, weights, board);
    }

    #[inline]
    pub fn retreat(&mut self, ply: usize) {
        if self.last_step().ply > ply {
            self.steps.pop();
            let kept = self.last_step().slots;
            for (cell, slot) in self.journal.drain(kept..) {
                self.slot_of[cell.index()] = slot;
            }
        }
    }

    #[inline(always)]
    pub fn catch_up(&mut self, lanes: impl Lanes, weights: Weights, board: &Board) {
        let Step { ply, slots, .. } = *self.last_step();
        if ply < board.ply() {
            for ply in ply..board.ply() {
                self.renew_star(board, ply, slots);
            }
            self.fill_new_slots(lanes, weights, board);
        }
    }

    /// Gives a new slot to each cell that this stone changed, unless it has one from `fresh` up.
    #[inline(always)]
    fn renew_star(&mut self, board: &Board, ply: usize, fresh: usize) {
        let stone = board.last_move(board.ply() - 1 - ply);
        let mut end = self.journal.len();
        self.journal.resize(end + STAR.len(), (Cell::NONE, BLANK));
        let (journal, mut slots) = (&mut self.journal[..], Star::new(&mut self.slot_of, stone));
        // Which cells are empty is too irregular to branch on.
        let mut renew = |slots: &mut Star<u16>, place: usize, has_changed: bool| {
            let slot = slots[place];
            let is_due = has_changed & (usize::from(slot) < fresh);
            journal[end] = (stone.shifted(STAR[place]), slot);
            slots[place] = std::hint::select_unpredictable(is_due, end as u16, slot);
            end += usize::from(is_due);
        };
        renew(&mut slots, 0, true);
        for_star(
            4,
            #[inline(always)]
            |place| {
                renew(
                    &mut slots,
                    place,
                    board.is_empty(stone.shifted(STAR[place])),
                )
            },
        );
        // Beyond its lines a stone can still change a code, by an overline or a closed end.
        for (place, (before, after)) in board.changes(ply).enumerate().skip(INNER_STAR) {
            if before != after && slots[place] != BLANK {
                renew(&mut slots, place, true);
            }
        }
        self.journal.truncate(end);
    }

    #[inline(always)]
    fn fill_new_slots<L: Lanes>(&mut self, lanes: L, weights: Weights, board: &Board) {
        let (filled, step) = (self.last_step().slots, self.steps.len());
        for plane in 0..weights.architecture.planes {
            let activations = &mut self.activations[plane];
            if activations.len() < self.journal.len() {
                activations.resize(self.journal.len(), Views::default());
            }
            let rows = Rows::new(self.index, weights, self.tables, plane);
            let (older, newer) = activations.split_at_mut(filled);
            let pools = &mut self.pools[plane];
            if pools.len() <= step {
                pools.resize(step + 1, Pools::default());
            }
            pools.copy_within(step - 1..step, step);
            let pools = &mut pools[step];
            for (&(cell, old), views) in self.journal[filled..].iter().zip(newer) {
                let mut shown = [L::Words::zeroed(); 2];
                if board.is_empty(cell) {
                    shown[0] = rows.show(lanes, board, cell, Color::Black);
                    shown[1] = rows.show(lanes, board, cell, Color::White);
                }
                let before = &older[usize::from(old)];
                let pool = &mut pools[usize::from(self.region_of[cell.index()])];
                for viewer in 0..2 {
                    let change = lanes.wrapping_sub(shown[viewer], lanes.load(&before[viewer]));
                    pool[viewer] =
                        lanes.store(lanes.wrapping_add(lanes.load(&pool[viewer]), change));
                    views[viewer] = lanes.store(shown[viewer]);
                }
            }
        }
        let (ply, slots) = (board.ply(), self.journal.len());
        self.steps.push(Step { ply, slots });
    }

    #[inline(always)]
    fn last_step(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    #[inline(always)]
    pub fn pools(&self, plane: usize) -> &Pools {
        &self.pools[plane][self.steps.len() - 1]
    }

    #[inline(always)]
    pub fn shown(&self, plane: usize, cell: Cell) -> &Views {
        &self.activations[plane][usize::from(self.slot_of[cell.index()])]
    }
}
