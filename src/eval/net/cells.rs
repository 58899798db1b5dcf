//! The first layer: what each cell shows, and the sum of that over the board.
//!
//! It catches up with the board only when it is asked, so forced lines cost it nothing.

use super::Weights;
use super::layout::MOST_PLANES;
use super::lines::Index;
use crate::eval::Role;
use crate::eval::simd::{Block, Lanes};
use crate::game::{Board, Cell, CellSet, Color, Pattern, STAR};

/// The part of a stone's star whose nine-cell lines hold the stone.
const SIGHT: usize = 1 + 8 * 4;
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

/// A position on the way from the root that the layer has caught up with.
#[derive(Clone, Copy, Default)]
struct Step {
    /// Unsigned. A full board of the greatest activations just fits.
    pool: [Views; MOST_PLANES],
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
}

impl Cells {
    pub fn new() -> Cells {
        Cells {
            index: Index::get(),
            slot_of: Box::new([BLANK; Cell::COUNT]),
            journal: Vec::new(),
            activations: Default::default(),
            steps: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn start(&mut self, lanes: impl Lanes, weights: Weights, board: &Board) {
        self.slot_of.fill(BLANK);
        self.journal = vec![(Cell::NONE, BLANK)];
        self.steps = vec![Step {
            slots: 1,
            ..Step::default()
        }];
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
        let (journal, slot_of) = (&mut self.journal[..], &mut *self.slot_of);
        // Which cells are empty is too irregular to branch on.
        let mut renew = |cell: Cell, has_changed: bool| {
            let slot = slot_of[cell.index()];
            let is_due = has_changed & (usize::from(slot) < fresh);
            journal[end] = (cell, slot);
            slot_of[cell.index()] = std::hint::select_unpredictable(is_due, end as u16, slot);
            end += usize::from(is_due);
        };
        renew(stone, true);
        for &offset in &STAR[1..SIGHT] {
            renew(stone.shifted(offset), board.is_empty(stone.shifted(offset)));
        }
        // Beyond its lines a stone can still change a code, by an overline or a closed end.
        for ((before, after), &offset) in board.changes(ply).zip(&STAR).skip(SIGHT) {
            let cell = stone.shifted(offset);
            if before != after && slot_of[cell.index()] != BLANK {
                let slot = slot_of[cell.index()];
                if usize::from(slot) < fresh {
                    (journal[end], slot_of[cell.index()]) = ((cell, slot), end as u16);
                    end += 1;
                }
            }
        }
        self.journal.truncate(end);
    }

    #[inline(always)]
    fn fill_new_slots(&mut self, lanes: impl Lanes, weights: Weights, board: &Board) {
        let mut step = *self.last_step();
        for plane in 0..weights.layout.planes {
            let activations = &mut self.activations[plane];
            if activations.len() < self.journal.len() {
                activations.resize(self.journal.len(), Views::default());
            }
            let lines = weights.from(weights.layout.lines(plane));
            let codes = Color::BOTH.map(|viewer| {
                weights.from(weights.layout.codes(Role::of(board.rule(), viewer), plane))
            });
            let [black, white] = &step.pool[plane];
            let mut pool = [lanes.load(black), lanes.load(white)];
            for (slot, &(cell, old)) in self.journal.iter().enumerate().skip(step.slots) {
                let is_empty = board.is_empty(cell);
                for viewer in Color::BOTH {
                    let view = viewer as usize;
                    let mut shown = lanes.load(&Block::default());
                    if is_empty {
                        let ours = board.pattern(cell, viewer).code();
                        let theirs = Pattern::CODES + board.pattern(cell, !viewer).code();
                        shown = lanes.load(&codes[view][ours]);
                        shown = lanes.saturating_add(shown, lanes.load(&codes[view][theirs]));
                        for row in self.index.rows(board, cell, viewer) {
                            shown = lanes.saturating_add(shown, lanes.load(&lines[row]));
                        }
                        shown = lanes.clip(shown);
                    }
                    let before = lanes.load(&activations[usize::from(old)][view]);
                    pool[view] = lanes.wrapping_add(pool[view], lanes.wrapping_sub(shown, before));
                    activations[slot][view] = lanes.store(shown);
                }
            }
            step.pool[plane] = [lanes.store(pool[0]), lanes.store(pool[1])];
        }
        (step.ply, step.slots) = (board.ply(), self.journal.len());
        self.steps.push(step);
    }

    #[inline(always)]
    fn last_step(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    #[inline(always)]
    pub fn pool(&self, plane: usize) -> &Views {
        &self.last_step().pool[plane]
    }

    #[inline(always)]
    pub fn shown(&self, plane: usize, cell: Cell) -> &Views {
        &self.activations[plane][usize::from(self.slot_of[cell.index()])]
    }
}
