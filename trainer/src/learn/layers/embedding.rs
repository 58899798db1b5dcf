//! The first layer: each view of a cell is the clipped sum of six rows of weights.

use amoba::internal::net::architecture::{CELL_BITS, Layout, Tensor};
use amoba::internal::net::lines;
use amoba::internal::{LineKey, Pattern, Role, Spot};

use crate::learn::codes;
use crate::learn::factors::{Factors, Family};
use crate::learn::features::Sample;
use crate::learn::graph::{Gradient, Layer, Pass};
use crate::learn::row::Row;

const CEILING: f32 = 1.0 - 1.0 / (1 << CELL_BITS) as f32;

const WINDOW: Family = Family::new("window", 0.04, 0.3, 0.05);
const WIDE_WINDOW: Family = Family::new("wide window", 0.0, 0.3, 0.4);
const SLANT: Family = Family::new("slant", 0.0, 0.2, 0.4);
const LINE: Family = Family::new("line", 0.0, 0.3, 1.0);
const CODES: [Family; 2] = [
    Family::new("classes", 0.15, 1.0, 0.03),
    Family::new("code", 0.0, 1.0, 0.8),
];

/// The parts of a line that are learned apart: how far each reaches behind and ahead.
/// The first three are the places for a five.
const WINDOWS: [(Family, [usize; 2]); 7] = [
    (WINDOW, [4, 0]),
    (WINDOW, [3, 1]),
    (WINDOW, [2, 2]),
    (WIDE_WINDOW, [3, 3]),
    (WIDE_WINDOW, [4, 2]),
    (SLANT, [3, 1]),
    (LINE, [4, 4]),
];

pub struct Embedding(pub Layout);

impl Embedding {
    fn lines(&self, plane: usize) -> usize {
        self.0.starts(Role::ALL[0])[Tensor::Lines] + plane * lines::ROWS
    }

    fn codes(&self, role: Role, plane: usize) -> usize {
        self.0.starts(role)[Tensor::Codes] + plane * 2 * Pattern::CODES
    }

    /// Visits each row of the output: its number, and the six rows of weights that it adds up.
    #[inline(always)]
    fn for_each_view(&self, sample: &Sample, mut visit: impl FnMut(usize, [usize; 6])) {
        let views = self.width();
        for view in 0..views {
            let (plane, side) = (view / 2, view % 2);
            let (lines, codes) = (self.lines(plane), self.codes(sample.roles[side], plane));
            for (number, cell) in sample.cells.iter().enumerate() {
                let row = |i| usize::from(cell.rows[side][i]) + if i < 4 { lines } else { codes };
                visit(number * views + view, std::array::from_fn(row));
            }
        }
    }
}

impl Layer for Embedding {
    fn width(&self) -> usize {
        2 * self.0.planes()
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.resize(pass.sample.cells.len() * self.width(), Row::ZERO);
        self.for_each_view(pass.sample, |view, rows| {
            let mut sum = pass.weights[rows[0]];
            for &row in &rows[1..] {
                sum += pass.weights[row];
            }
            output[view] = sum.map(|sum| sum.clamp(0.0, CEILING));
        });
    }

    fn backward(&self, pass: Pass, output: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        self.for_each_view(pass.sample, |view, rows| {
            let slope = output[view].unclamped_slopes(slopes[view], CEILING);
            for row in rows {
                gradient.weights[row] += slope;
            }
        });
    }

    /// The roles share the lines, so all is tied at the first one's turn.
    fn tie(&self, role: Role, factors: &mut Factors) {
        if role != Role::ALL[0] {
            return;
        }
        for plane in 0..self.0.planes() {
            tie_lines(factors, self.lines(plane), plane);
            for role in Role::ALL {
                for side in 0..2 {
                    let start = self.codes(role, plane) + side * Pattern::CODES;
                    codes::tie(factors, start, 2 * plane + side, role, CODES);
                }
            }
        }
    }

    fn mark(&self, sample: &Sample, used: &mut [bool]) {
        self.for_each_view(sample, |_, rows| {
            rows.into_iter().for_each(|row| used[row] = true);
        });
    }
}

fn tie_lines(factors: &mut Factors, start: usize, plane: usize) {
    let nearest = |half, count| {
        let digit = |spot: &Spot| match spot {
            Spot::Empty => 0,
            Spot::Wall => 1,
            Spot::Stone(color) => 2 + *color as usize,
        };
        let spots: [Spot; 4] = LineKey::half_spots(half);
        spots[..count]
            .iter()
            .fold(1, |number, spot| number * 4 + digit(spot))
    };
    for (row, ([a, b], is_diagonal)) in (start..).zip(lines::all()) {
        for (family, [behind, ahead]) in WINDOWS {
            let slant = usize::from(is_diagonal && family.name == SLANT.name);
            let mut tie = |long, short| {
                let (long, short) = (nearest(long, behind), nearest(short, ahead));
                let key = [plane, slant, long.max(short), long.min(short)];
                factors.tie(row, family, &key);
            };
            tie(a, b);
            if behind != ahead {
                tie(b, a);
            }
        }
    }
}
