//! Every cell's lines and patterns, and how a stone changes them.

use super::line::{LineTable, line_table};
use super::pattern::{PatternTable, pattern_table};
use super::star::{STAR, Star, for_star, ray};
use super::{Cell, CellSet, Color, DIRECTIONS, Line, LineKey, Pattern, Rule};

/// What a stone of each colour adds to the key of each place on its star.
static KEY_STEPS: [[u32; STAR.len()]; 2] = {
    let mut table = [[0; STAR.len()]; 2];
    let mut place = 1;
    while place < STAR.len() {
        table[0][place] = LineKey::stone(-ray(place).1, Color::Black);
        table[1][place] = LineKey::stone(-ray(place).1, Color::White);
        place += 1;
    }
    table
};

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

/// What one stone did to its star.
#[derive(Clone)]
pub(super) struct Changes {
    before: [Shape; STAR.len()],
    patterns_after: [u32; STAR.len()],
}

impl Changes {
    pub const NONE: Changes = Changes {
        before: [Shape {
            lines: 0,
            patterns: 0,
        }; STAR.len()],
        patterns_after: [0; STAR.len()],
    };

    /// The patterns of a place, before and after.
    #[inline]
    pub fn at(&self, place: usize) -> ([Pattern; 2], [Pattern; 2]) {
        (
            unpack(self.before[place].patterns),
            unpack(self.patterns_after[place]),
        )
    }
}

#[derive(Clone, Copy)]
struct Tables {
    lines: &'static LineTable,
    patterns: [&'static PatternTable; 2],
}

impl Tables {
    /// An empty cell's shape once one of its lines has a new key.
    #[inline(always)]
    fn reshape(self, shape: Shape, direction: usize, key: LineKey) -> Shape {
        let nibbles = 0x000f_000f << (4 * direction);
        // The product copies white's class into the high half.
        let classes = u32::from(self.lines[key.index()]).wrapping_mul(0x1001 << (4 * direction));
        let lines = shape.lines & !nibbles | classes & nibbles;
        let [black, white] = self.patterns;
        let patterns = u32::from(black[lines as usize & 0xffff].0)
            | u32::from(white[lines as usize >> 16].0) << 16;
        Shape { lines, patterns }
    }
}

#[derive(Clone)]
pub(super) struct Grid {
    keys: Box<[[LineKey; 4]; Cell::COUNT]>,
    shapes: Box<[Shape; Cell::COUNT]>,
    /// The cells that are no wall, with or without a stone.
    floor: CellSet,
    has_dead_cells: bool,
    reach: i32,
    tables: Tables,
}

impl Grid {
    pub fn new(rule: Rule, cells: CellSet, dead: &CellSet) -> Grid {
        let floor = cells.without(dead);
        let mut grid = Grid {
            keys: Box::new([Default::default(); Cell::COUNT]),
            shapes: Box::new([Shape::default(); Cell::COUNT]),
            floor,
            has_dead_cells: !dead.is_empty(),
            reach: rule.reach(),
            tables: Tables {
                lines: line_table(rule),
                patterns: Color::BOTH.map(|color| pattern_table(rule.has_fouls(color))),
            },
        };
        floor.iter().for_each(|cell| grid.lay_floor(cell));
        grid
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
            *shape = self.tables.reshape(*shape, direction, key);
        }
    }

    /// Shows a new stone to its star. Gives a bit for each place that is or was urgent.
    #[inline]
    pub fn draw(&mut self, stone: Cell, color: Color, changes: &mut Changes) -> u64 {
        if self.has_dead_cells {
            self.step_hidden_keys(stone, color, u32::wrapping_neg);
        }
        let (tables, steps) = (self.tables, &KEY_STEPS[color as usize]);
        let mut keys = Star::new(&mut self.keys, stone);
        let mut shapes = Star::new(&mut self.shapes, stone);
        changes.before[0] = shapes[0];
        shapes[0].patterns = 0;
        let mut urgent_places = 1;
        // Walls and stones go through the same steps as empty cells, so this never branches.
        for_star(
            self.reach,
            #[inline(always)]
            |place| {
                let direction = ray(place).0;
                let (before, key) = (shapes[place], keys[place][direction].plus(steps[place]));
                let mut after = tables.reshape(before, direction, key);
                after.patterns *= u32::from(before.patterns != 0);
                (keys[place][direction], shapes[place]) = (key, after);
                (changes.before[place], changes.patterns_after[place]) = (before, after.patterns);
                let [black, white] = unpack(before.patterns | after.patterns);
                urgent_places |= u64::from(black.is_urgent() | white.is_urgent()) << place;
            },
        );
        urgent_places
    }

    /// Takes back the newest [`Grid::draw`].
    #[inline]
    pub fn erase(&mut self, stone: Cell, color: Color, changes: &Changes) {
        if self.has_dead_cells {
            self.step_hidden_keys(stone, color, |step| step);
        }
        let steps = &KEY_STEPS[color as usize];
        let mut keys = Star::new(&mut self.keys, stone);
        let mut shapes = Star::new(&mut self.shapes, stone);
        shapes[0] = changes.before[0];
        for_star(
            self.reach,
            #[inline(always)]
            |place| {
                let key = &mut keys[place][ray(place).0];
                *key = key.plus(steps[place].wrapping_neg());
                shapes[place] = changes.before[place];
            },
        );
    }

    /// Cancels in advance what a stone does to the keys that a dead cell hides from it.
    #[cold]
    fn step_hidden_keys(&mut self, stone: Cell, color: Color, sign: fn(u32) -> u32) {
        for place in 1..=8 * self.reach as usize {
            let (direction, steps) = ray(place);
            if !self.sees(stone, direction, steps) {
                let key = &mut self.keys[stone.shifted(STAR[place]).index()][direction];
                *key = key.plus(sign(KEY_STEPS[color as usize][place]));
            }
        }
    }

    /// Whether no dead cell stands between a cell and the one `steps` along from it.
    #[inline]
    pub fn sees(&self, cell: Cell, direction: usize, steps: i32) -> bool {
        let step = DIRECTIONS[direction] * steps.signum();
        !self.has_dead_cells
            || (1..steps.abs()).all(|i| self.floor.contains(cell.shifted(step * i)))
    }

    #[inline]
    pub fn floor(&self) -> &CellSet {
        &self.floor
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.shapes[cell.index()].patterns != 0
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
    pub fn line(&self, cell: Cell, direction: usize, color: Color) -> Line {
        Line::from_nibble(self.shapes[cell.index()].lines >> (16 * color as usize + 4 * direction))
    }

    #[inline]
    pub fn classify(&self, key: LineKey, color: Color) -> Line {
        Line::from_nibble(u32::from(self.tables.lines[key.index()]) >> (4 * color as u32))
    }
}
