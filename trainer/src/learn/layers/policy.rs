//! From cells to move logits, by way of a score for each place on the padded grid.

use amoba::internal::{Cell, DIRECTIONS, WIDTH};

use crate::learn::features::Sample;
use crate::learn::graph::{Gradient, Layer, Node, Pass};
use crate::learn::row::{Row, add, flat, flat_mut};
use crate::learn::table::Table;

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

/// For each grid, and each move in turn: its place's score, and a weight for its distance from
/// each of the last two stones.
pub struct MoveLogits {
    pub grids: [Node; 2],
    pub table: Table,
}

impl MoveLogits {
    /// The numbers from one grid's first logit to the next one's.
    pub fn stride(sample: &Sample) -> usize {
        sample.moves.len().max(1).next_multiple_of(WIDTH)
    }
}

impl Layer for MoveLogits {
    fn width(&self) -> usize {
        GRID_ROWS
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        let stride = Self::stride(pass.sample);
        output.resize(self.grids.len() * stride / WIDTH, Row::ZERO);
        let weights = flat(&pass.weights[self.table.of(pass.sample)]);
        for (&grid, logits) in self.grids.iter().zip(flat_mut(output).chunks_mut(stride)) {
            let grid = flat(&pass.outputs[grid]);
            for (logit, next) in logits.iter_mut().zip(&pass.sample.moves) {
                let [theirs, ours] = next.nearness.map(usize::from);
                *logit = grid[next.cell.index()] + weights[theirs] + weights[ours];
            }
        }
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        let weights = flat_mut(&mut gradient.weights[self.table.of(pass.sample)]);
        let slopes = flat(slopes).chunks(Self::stride(pass.sample));
        for (&grid, slopes) in self.grids.iter().zip(slopes) {
            let grid = flat_mut(&mut gradient.outputs[grid]);
            for (slope, next) in slopes.iter().zip(&pass.sample.moves) {
                grid[next.cell.index()] += slope;
                for feature in next.nearness {
                    weights[usize::from(feature)] += slope;
                }
            }
        }
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }
}
