//! The board that searches play on. Every empty cell's patterns are kept up to date.

use super::grid::{Changes, Grid};
use super::{Cell, CellSet, Color, Line, LineKey, Pattern, Position, Rule, STAR, Size, Threat};
use crate::rng::mix;

const WHITE_TO_MOVE: u64 = mix(u64::MAX);
/// The plies that a new board has room for. Records are large, so growing their list is slow.
const USUAL_LINE: usize = 32;

/// Where each colour has a double three or better to play.
#[derive(Clone, Copy, Default)]
struct Urgent {
    cells: [CellSet; 2],
    counts: [[i16; 16]; 2],
}

impl Urgent {
    #[inline]
    fn replace(&mut self, cell: Cell, (before, after): ([Pattern; 2], [Pattern; 2])) {
        for (color, (before, after)) in before.into_iter().zip(after).enumerate() {
            self.counts[color][before.threat_number()] -= i16::from(before.is_urgent());
            self.counts[color][after.threat_number()] += i16::from(after.is_urgent());
            self.cells[color].set(cell, after.is_urgent());
        }
    }
}

/// What it takes to undo one stone.
#[derive(Clone)]
struct Record {
    cell: Cell,
    color: Color,
    urgent: Urgent,
    changes: Changes,
}

/// A position with make and undo. It trusts its caller to play only empty cells.
#[derive(Clone)]
pub struct Board {
    rule: Rule,
    size: Size,
    to_move: Color,
    hash: u64,
    /// By colour, of its stones alone.
    stone_hashes: [u64; 2],
    grid: Grid,
    stones: CellSet,
    white_stones: CellSet,
    urgent: Urgent,
    /// The first `ply` are in use; the rest wait to be written over.
    records: Vec<Record>,
    ply: usize,
}

impl Board {
    pub fn new(position: &Position) -> Board {
        let (rule, size) = (position.rule(), position.size());
        let dead: CellSet = position.dead().iter().copied().map(Cell::at).collect();
        let setting = u64::from_le_bytes([0, 0, 0, 0, rule as u8, size.width(), size.height(), 0]);
        let mut board = Board {
            rule,
            size,
            to_move: Color::Black,
            hash: dead
                .iter()
                .fold(mix(setting), |hash, cell| mix(hash ^ cell.index() as u64)),
            stone_hashes: [0; 2],
            grid: Grid::new(rule, size.points().map(Cell::at).collect(), &dead),
            stones: CellSet::default(),
            white_stones: CellSet::default(),
            urgent: Urgent::default(),
            records: Vec::with_capacity(position.stones().len() + USUAL_LINE),
            ply: 0,
        };
        for &(point, color) in position.stones() {
            board.give_turn_to(color);
            board.make(Cell::at(point));
        }
        board.give_turn_to(position.to_move());
        board
    }

    pub fn give_turn_to(&mut self, color: Color) {
        if self.to_move != color {
            self.pass();
        }
    }

    /// Hands the turn over without a stone. A second pass takes it back.
    #[inline]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.hash ^= WHITE_TO_MOVE;
    }

    /// Plays an empty cell for the side to move.
    pub fn make(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell), "{cell:?} is not empty");
        let color = self.to_move;
        if self.records.len() == self.ply {
            self.records.push(Record {
                cell,
                color,
                urgent: self.urgent,
                changes: Changes::NONE,
            });
        }
        let record = &mut self.records[self.ply];
        (record.cell, record.color) = (cell, color);
        record.urgent = self.urgent;
        let mut urgent_places = self.grid.draw(cell, color, &mut record.changes);
        while urgent_places != 0 {
            let place = urgent_places.trailing_zeros() as usize;
            (self.urgent).replace(cell.shifted(STAR[place]), record.changes.at(place));
            urgent_places &= urgent_places - 1;
        }
        self.stones.insert(cell);
        self.white_stones.set(cell, color == Color::White);
        self.hash = self.hash_after(cell);
        self.stone_hashes[color as usize] ^= stone_hash(cell, color);
        self.to_move = !color;
        self.ply += 1;
    }

    /// Takes back the newest stone. Its owner is then to move.
    pub fn undo(&mut self) {
        self.ply -= 1;
        let record = &self.records[self.ply];
        let Record { cell, color, .. } = *record;
        self.grid.erase(cell, color, &record.changes);
        self.urgent = record.urgent;
        self.stones.remove(cell);
        self.white_stones.remove(cell);
        self.hash ^= stone_hash(cell, color);
        self.stone_hashes[color as usize] ^= stone_hash(cell, color);
        self.give_turn_to(color);
    }

    /// Whether no dead cell stands between a cell and the one `steps` along from it.
    #[inline]
    pub(super) fn sees(&self, cell: Cell, direction: usize, steps: i32) -> bool {
        self.grid.sees(cell, direction, steps)
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The number of stones.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Covers the rule, the size, the dead cells, the stones and the side to move.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Covers one colour's stones, and nothing else.
    #[inline]
    pub fn hash_of(&self, color: Color) -> u64 {
        self.stone_hashes[color as usize]
    }

    /// The stones in the 5x5 square around a cell, in 50 bits.
    #[inline]
    pub fn stones_around(&self, cell: Cell) -> u64 {
        self.stones.square_around(cell) << 25 | self.white_stones.square_around(cell)
    }

    #[inline]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ stone_hash(cell, self.to_move) ^ WHITE_TO_MOVE
    }

    /// The newest stone for `age` 0, the one before for 1, and so on; [`Cell::NONE`] if there is none.
    #[inline]
    pub fn last_move(&self, age: usize) -> Cell {
        self.ply
            .checked_sub(age + 1)
            .map_or(Cell::NONE, |ply| self.records[ply].cell)
    }

    /// How the stone with this number changed the patterns on its star, as (before, after).
    #[inline]
    pub fn changes(&self, ply: usize) -> impl Iterator<Item = ([Pattern; 2], [Pattern; 2])> {
        let changes = &self.records[ply].changes;
        (0..STAR.len().min(1 + 8 * self.rule.reach() as usize)).map(|place| changes.at(place))
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.grid.is_empty(cell)
    }

    #[inline]
    pub fn empty_cells(&self) -> CellSet {
        self.grid.floor().without(&self.stones)
    }

    #[inline]
    pub fn stones(&self) -> &CellSet {
        &self.stones
    }

    #[inline]
    pub fn stones_of(&self, color: Color) -> CellSet {
        match color {
            Color::Black => self.stones.without(&self.white_stones),
            Color::White => self.white_stones,
        }
    }

    /// The empty cells near a stone.
    pub fn candidates(&self) -> CellSet {
        let mut cells = self.stones.surroundings();
        cells &= &self.empty_cells();
        cells
    }

    /// The two thirds or so of the candidates that hold the best move 199 times in 200.
    pub fn close_candidates(&self) -> CellSet {
        let mut cells = self.stones.vicinity();
        cells &= &self.empty_cells();
        cells
    }

    #[inline]
    pub fn keys(&self, cell: Cell) -> [LineKey; 4] {
        self.grid.keys(cell)
    }

    #[inline]
    pub fn pattern(&self, cell: Cell, color: Color) -> Pattern {
        self.grid.pattern(cell, color)
    }

    #[inline]
    pub fn threat(&self, cell: Cell, color: Color) -> Threat {
        self.pattern(cell, color).threat()
    }

    /// What a stone on an empty cell would make in one direction.
    #[inline]
    pub fn line(&self, cell: Cell, direction: usize, color: Color) -> Line {
        self.grid.line(cell, direction, color)
    }

    #[inline]
    pub(super) fn classify(&self, key: LineKey, color: Color) -> Line {
        self.grid.classify(key, color)
    }

    /// How many cells hold this threat, which must be [`Threat::DoubleThree`] or above.
    #[inline]
    pub fn count(&self, color: Color, threat: Threat) -> usize {
        debug_assert!(threat >= Threat::DoubleThree);
        self.urgent.counts[color as usize][threat as usize] as usize
    }

    /// The cells that hold [`Threat::DoubleThree`] or above.
    #[inline]
    pub fn urgent_cells(&self, color: Color) -> &CellSet {
        &self.urgent.cells[color as usize]
    }
}

#[inline]
fn stone_hash(cell: Cell, color: Color) -> u64 {
    mix((cell.index() * 2 + color as usize) as u64)
}
