//! The board that searches play on. Every empty cell's patterns are kept up to date.

use super::line::{LineTable, line_table};
use super::pattern::{PatternTable, pattern_table};
use super::{
    Cell, CellSet, Color, DIRECTIONS, Line, LineKey, Pattern, Position, Rule, Size, Threat,
};
use crate::rng::mix;

/// The offsets of the cells that a stone touches: its own, then eight more for each step outwards.
pub const STAR: [i32; 41] = {
    let mut star = [0; 41];
    let mut i = 1;
    while i < star.len() {
        let (direction, steps) = ray(i);
        star[i] = DIRECTIONS[direction] * steps;
        i += 1;
    }
    star
};

/// The cells of a star along one line, without its centre.
const LINE: usize = STAR.len() / 4;

/// What a stone of each colour adds to the keys along one line of its star.
static KEY_STEPS: [[u32; LINE]; 2] = {
    let mut table = [[0; LINE]; 2];
    let mut place = 0;
    while place < LINE {
        table[0][place] = LineKey::stone(-ray(1 + 4 * place).1, Color::Black);
        table[1][place] = LineKey::stone(-ray(1 + 4 * place).1, Color::White);
        place += 1;
    }
    table
};

/// Visits the places on a star that lie along one line. The compiler leaves a loop rolled,
/// and then cannot fold the offsets into the instructions.
#[inline(always)]
fn for_line<const DIRECTION: usize>(rings: i32, mut visit: impl FnMut(usize)) {
    macro_rules! visit {
        ($($place:literal)*) => { $(visit(1 + DIRECTION + 4 * $place);)* };
    }
    visit!(0 1 2 3 4 5 6 7);
    if rings > 4 {
        visit!(8 9);
    }
}

/// The direction and signed distance of a star's cell.
const fn ray(i: usize) -> (usize, i32) {
    let distance = i.div_ceil(8) as i32;
    (
        (i - 1) % 4,
        if (i - 1) % 8 < 4 { distance } else { -distance },
    )
}

const WHITE_TO_MOVE: u64 = mix(u64::MAX);

/// What a stone on a cell would make. In both fields black has the low half and white the high.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Shape {
    /// A nibble for each direction.
    lines: u32,
    /// Zero if the cell is not empty.
    patterns: u32,
}

#[inline]
fn unpack(patterns: u32) -> [Pattern; 2] {
    [Pattern(patterns as u16), Pattern((patterns >> 16) as u16)]
}

/// Where each colour has a double three or better to play.
#[derive(Clone, Copy, Default)]
struct Urgent {
    cells: [CellSet; 2],
    counts: [[i16; 16]; 2],
}

impl Urgent {
    #[inline]
    fn replace(&mut self, cell: Cell, before: u32, after: u32) {
        for (color, (before, after)) in unpack(before).into_iter().zip(unpack(after)).enumerate() {
            self.counts[color][before.threat() as usize] -= i16::from(before.is_urgent());
            self.counts[color][after.threat() as usize] += i16::from(after.is_urgent());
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
    before: [Shape; STAR.len()],
    patterns_after: [u32; STAR.len()],
}

/// A position with make and undo. It trusts its caller to play only empty cells.
#[derive(Clone)]
pub struct Board {
    rule: Rule,
    size: Size,
    to_move: Color,
    hash: u64,
    keys: Box<[[LineKey; 4]; Cell::COUNT]>,
    shapes: Box<[Shape; Cell::COUNT]>,
    /// The cells that are no wall, with or without a stone.
    floor: CellSet,
    stones: CellSet,
    has_dead_cells: bool,
    urgent: Urgent,
    /// The first `ply` are in use; the rest wait to be written over.
    records: Vec<Record>,
    ply: usize,
    line_table: &'static LineTable,
    pattern_tables: [&'static PatternTable; 2],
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
            keys: Box::new([Default::default(); Cell::COUNT]),
            shapes: Box::new([Shape::default(); Cell::COUNT]),
            floor: size
                .points()
                .map(Cell::at)
                .collect::<CellSet>()
                .without(&dead),
            stones: CellSet::default(),
            has_dead_cells: !dead.is_empty(),
            urgent: Urgent::default(),
            records: Vec::new(),
            ply: 0,
            line_table: line_table(rule),
            pattern_tables: Color::BOTH.map(|color| pattern_table(rule.has_fouls(color))),
        };
        board
            .empty_cells()
            .iter()
            .for_each(|cell| board.lay_floor(cell));
        for &(point, color) in position.stones() {
            board.give_turn_to(color);
            board.make(Cell::at(point));
        }
        board.give_turn_to(position.to_move());
        board
    }

    fn lay_floor(&mut self, cell: Cell) {
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let room = |step| {
                (1..=4)
                    .take_while(|&i| self.floor.contains(cell.shifted(step * i)))
                    .count()
            };
            let key = LineKey::empty(room(-step), room(step));
            self.keys[cell.index()][direction] = key;
            let shape = &mut self.shapes[cell.index()];
            *shape = reshape(self.line_table, self.pattern_tables, *shape, direction, key);
        }
    }

    fn give_turn_to(&mut self, color: Color) {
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
            let (before, patterns_after) = ([Shape::default(); STAR.len()], [0; STAR.len()]);
            self.records.push(Record {
                cell,
                color,
                urgent: self.urgent,
                before,
                patterns_after,
            });
        }
        let record = &mut self.records[self.ply];
        (record.cell, record.color, record.urgent) = (cell, color, self.urgent);
        record.before[0] = self.shapes[cell.index()];
        self.shapes[cell.index()].patterns = 0;

        let mut urgent_cells = 1
            | self.draw_line::<0>(cell, color)
            | self.draw_line::<1>(cell, color)
            | self.draw_line::<2>(cell, color)
            | self.draw_line::<3>(cell, color);
        let record = &self.records[self.ply];
        while urgent_cells != 0 {
            let i = urgent_cells.trailing_zeros() as usize;
            self.urgent.replace(
                cell.shifted(STAR[i]),
                record.before[i].patterns,
                record.patterns_after[i],
            );
            urgent_cells &= urgent_cells - 1;
        }
        self.stones.insert(cell);
        self.hash = self.hash_after(cell);
        self.to_move = !color;
        self.ply += 1;
    }

    /// Shows a new stone to the cells of one line. Gives a bit for each place on the star that
    /// is or was urgent.
    #[inline(always)]
    fn draw_line<const DIRECTION: usize>(&mut self, stone: Cell, color: Color) -> u64 {
        let (steps, rings) = (self.key_steps::<DIRECTION>(stone, color), self.rule.reach());
        let (line_table, pattern_tables) = (self.line_table, self.pattern_tables);
        let (keys, shapes) = (&mut *self.keys, &mut *self.shapes);
        let (record, mut urgent_cells) = (&mut self.records[self.ply], 0);
        // Walls and stones go through the same steps as empty cells, so this never branches.
        for_line::<DIRECTION>(
            rings,
            #[inline(always)]
            |i| {
                let index = stone.shifted(STAR[i]).index();
                let (before, key) = (
                    shapes[index],
                    keys[index][DIRECTION].plus(steps[(i - 1) / 4]),
                );
                let mut after = reshape(line_table, pattern_tables, before, DIRECTION, key);
                after.patterns *= u32::from(before.patterns != 0);
                (keys[index][DIRECTION], shapes[index]) = (key, after);
                (record.before[i], record.patterns_after[i]) = (before, after.patterns);
                let [black, white] = unpack(before.patterns | after.patterns);
                urgent_cells |= u64::from(black.is_urgent() | white.is_urgent()) << i;
            },
        );
        urgent_cells
    }

    /// Takes back the newest stone. Its owner is then to move.
    pub fn undo(&mut self) {
        self.ply -= 1;
        let Record { cell, color, .. } = self.records[self.ply];
        self.erase_line::<0>(cell, color);
        self.erase_line::<1>(cell, color);
        self.erase_line::<2>(cell, color);
        self.erase_line::<3>(cell, color);
        let record = &self.records[self.ply];
        self.shapes[cell.index()] = record.before[0];
        self.urgent = record.urgent;
        self.stones.remove(cell);
        self.hash ^= stone_hash(cell, color);
        self.give_turn_to(color);
    }

    #[inline(always)]
    fn erase_line<const DIRECTION: usize>(&mut self, stone: Cell, color: Color) {
        let steps = self.key_steps::<DIRECTION>(stone, color);
        let (keys, shapes, record) = (&mut *self.keys, &mut *self.shapes, &self.records[self.ply]);
        for_line::<DIRECTION>(
            self.rule.reach(),
            #[inline(always)]
            |i| {
                let index = stone.shifted(STAR[i]).index();
                keys[index][DIRECTION] =
                    keys[index][DIRECTION].plus(steps[(i - 1) / 4].wrapping_neg());
                shapes[index] = record.before[i];
            },
        );
    }

    #[inline(always)]
    fn key_steps<const DIRECTION: usize>(&self, stone: Cell, color: Color) -> [u32; LINE] {
        let mut steps = KEY_STEPS[color as usize];
        if self.has_dead_cells {
            for (place, step) in steps.iter_mut().enumerate() {
                *step *= u32::from(self.sees(stone, DIRECTION, ray(1 + 4 * place).1));
            }
        }
        steps
    }

    /// Whether no dead cell stands between a cell and the one `steps` along from it.
    #[inline]
    pub(super) fn sees(&self, cell: Cell, direction: usize, steps: i32) -> bool {
        let step = DIRECTIONS[direction] * steps.signum();
        !self.has_dead_cells
            || (1..steps.abs()).all(|i| self.floor.contains(cell.shifted(step * i)))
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
        let record = &self.records[ply];
        let both = record.before[..self.star().len()]
            .iter()
            .zip(&record.patterns_after);
        both.map(|(before, &after)| (unpack(before.patterns), unpack(after)))
    }

    /// The part of [`STAR`] that matters under this rule.
    #[inline]
    pub fn star(&self) -> &'static [i32] {
        &STAR[..1 + 8 * self.rule.reach() as usize]
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.shapes[cell.index()].patterns != 0
    }

    #[inline]
    pub fn empty_cells(&self) -> CellSet {
        self.floor.without(&self.stones)
    }

    #[inline]
    pub fn stones(&self) -> &CellSet {
        &self.stones
    }

    /// The empty cells near a stone.
    pub fn candidates(&self) -> CellSet {
        let mut cells = self.stones.surroundings();
        cells &= &self.empty_cells();
        cells
    }

    #[inline]
    pub fn keys(&self, cell: Cell) -> [LineKey; 4] {
        self.keys[cell.index()]
    }

    #[inline]
    pub fn pattern(&self, cell: Cell, color: Color) -> Pattern {
        Pattern((self.shapes[cell.index()].patterns >> (16 * color as u32)) as u16)
    }

    #[inline]
    pub fn threat(&self, cell: Cell, color: Color) -> Threat {
        self.pattern(cell, color).threat()
    }

    /// What a stone on an empty cell would make in one direction.
    #[inline]
    pub fn line(&self, cell: Cell, direction: usize, color: Color) -> Line {
        Line::from_nibble(self.shapes[cell.index()].lines >> (16 * color as usize + 4 * direction))
    }

    #[inline]
    pub(super) fn classify(&self, key: LineKey, color: Color) -> Line {
        Line::from_nibble(u32::from(self.line_table[key.index()]) >> (4 * color as u32))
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

/// An empty cell's shape once one of its lines has a new key.
#[inline]
fn reshape(
    lines: &LineTable,
    [black, white]: [&PatternTable; 2],
    shape: Shape,
    direction: usize,
    key: LineKey,
) -> Shape {
    const NIBBLES: u32 = 0x000f_000f;
    let classes = u32::from(lines[key.index()]);
    let classes = (classes | classes << 12) & NIBBLES;
    let lines = shape.lines & !(NIBBLES << (4 * direction)) | classes << (4 * direction);
    let patterns = u32::from(black[lines as usize & 0xffff].0)
        | u32::from(white[lines as usize >> 16].0) << 16;
    Shape { lines, patterns }
}
