//! From cells to move logits, by way of a score for each place on the padded grid.

use amoba::internal::net::layout::OUTPUT_BITS;
use amoba::internal::{Cell, DIRECTIONS, WIDTH, nearness};

use crate::learn::graph::{Gradient, Layer, Node, Pass};
use crate::learn::row::{Row, add, flat, flat_mut};
use crate::learn::table::{Starts, Table};

const GRID_ROWS: usize = Cell::COUNT / WIDTH;

/// A grid of how well each cell matches a query. Cells out of sight score zero.
pub struct CellScores {
    pub cells: Node,
    pub query: Node,
}

impl Layer for CellScores {
    fn width(&self) -> usize {
        GRID_ROWS
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.resize(GRID_ROWS, Row::ZERO);
        let (query, grid) = (&pass.outputs[self.query], flat_mut(output));
        let cells = pass.outputs[self.cells].chunks(query.len());
        for (features, views) in pass.sample.cells.iter().zip(cells) {
            let mut products = Row::ZERO;
            for (&view, &wanted) in views.iter().zip(query) {
                products += view * wanted;
            }
            grid[features.cell.index()] = products.total();
        }
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        let (query, cells) = (&pass.outputs[self.query], &pass.outputs[self.cells]);
        for (view, &wanted) in query.iter().enumerate() {
            let (mut query_slope, cell_slopes) = (Row::ZERO, &mut gradient.outputs[self.cells]);
            for (number, features) in pass.sample.cells.iter().enumerate() {
                let (row, slope) = (
                    number * query.len() + view,
                    flat(slopes)[features.cell.index()],
                );
                query_slope += cells[row] * slope;
                cell_slopes[row] += wanted * slope;
            }
            gradient.outputs[self.query][view] += query_slope;
        }
    }
}

/// A grid: `onto`, plus for each place the `scores` of its neighbours.
pub struct Neighbours {
    pub scores: Node,
    pub onto: Node,
}

impl Neighbours {
    /// Being a neighbour is mutual, so this is its own transpose.
    fn spread(from: &[Row], to: &mut [Row]) {
        let (from, to) = (flat(from), flat_mut(to));
        for step in DIRECTIONS.map(|step| step.unsigned_abs() as usize) {
            add(&mut to[step..], from);
            add(to, &from[step..]);
        }
    }
}

impl Layer for Neighbours {
    fn width(&self) -> usize {
        GRID_ROWS
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.extend(&pass.outputs[self.onto]);
        Self::spread(&pass.outputs[self.scores], output);
    }

    fn backward(&self, _: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        add(flat_mut(&mut gradient.outputs[self.onto]), flat(slopes));
        Self::spread(slopes, &mut gradient.outputs[self.scores]);
    }
}

/// For each move in turn: its place's score, and a weight for its distance from each of the
/// last two stones.
pub struct MoveLogits {
    grid: Node,
    table: Table,
}

impl MoveLogits {
    pub fn new(grid: Node, starts: Starts) -> MoveLogits {
        let table = Table {
            bits: OUTPUT_BITS,
            ..Table::biases(starts, nearness::COUNT.div_ceil(WIDTH))
        };
        MoveLogits { grid, table }
    }
}

impl Layer for MoveLogits {
    fn width(&self) -> usize {
        GRID_ROWS
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.resize(pass.sample.moves.len().div_ceil(WIDTH), Row::ZERO);
        let grid = flat(&pass.outputs[self.grid]);
        let weights = flat(&pass.weights[self.table.of(pass.sample)]);
        for (logit, next) in flat_mut(output).iter_mut().zip(&pass.sample.moves) {
            let [theirs, ours] = next.nearness.map(usize::from);
            *logit = grid[next.cell.index()] + weights[theirs] + weights[ours];
        }
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        let grid = flat_mut(&mut gradient.outputs[self.grid]);
        let weights = flat_mut(&mut gradient.weights[self.table.of(pass.sample)]);
        for (slope, next) in flat(slopes).iter().zip(&pass.sample.moves) {
            grid[next.cell.index()] += slope;
            for feature in next.nearness {
                weights[usize::from(feature)] += slope;
            }
        }
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }
}
