//! The policy's view of the windows, where a move and its follow-up combine.

use amoba::internal::net::windows::KINDS;

use crate::learn::features::WindowFeatures;
use crate::learn::graph::{Gradient, Layer, Node, Pass};
use crate::learn::row::{Row, add, flat, flat_mut};
use crate::learn::table::Table;

/// A grid: `onto`, plus for each place how well the windows through it match their queries.
/// A window shows the ReLU of its bias plus its owner's view of its cells.
pub struct Windows {
    pub cells: Node,
    /// Like the biases, it has a row for each kind of window and plane.
    pub query: Node,
    pub onto: Node,
    pub biases: Table,
}

impl Windows {
    fn planes(&self) -> usize {
        self.query.width / KINDS
    }

    /// The rows of `cells` that a window adds up in one plane.
    #[inline(always)]
    fn inputs(&self, features: &WindowFeatures, plane: usize) -> impl Iterator<Item = usize> {
        let (width, view) = (self.cells.width, 2 * plane + features.window.side());
        features.numbers().map(move |number| number * width + view)
    }

    /// A window's row of the query and the biases, and what it shows.
    #[inline(always)]
    fn show(&self, pass: Pass, features: &WindowFeatures, plane: usize) -> (usize, Row) {
        let row = features.window.kind() * self.planes() + plane;
        let mut sum = pass.weights[self.biases.of(pass.sample).start + row];
        for input in self.inputs(features, plane) {
            sum += pass.outputs[self.cells][input];
        }
        (row, sum.map(|sum| sum.max(0.0)))
    }
}

impl Layer for Windows {
    fn width(&self) -> usize {
        self.onto.width
    }

    fn forward(&self, pass: Pass, output: &mut Vec<Row>) {
        output.extend(&pass.outputs[self.onto]);
        let (query, grid) = (&pass.outputs[self.query], flat_mut(output));
        for features in &pass.sample.windows {
            let mut products = Row::ZERO;
            for plane in 0..self.planes() {
                let (row, shown) = self.show(pass, features, plane);
                products += shown * query[row];
            }
            let score = products.total();
            for cell in features.window.cells() {
                grid[cell.index()] += score;
            }
        }
    }

    fn backward(&self, pass: Pass, _: &[Row], slopes: &[Row], gradient: &mut Gradient) {
        add(flat_mut(&mut gradient.outputs[self.onto]), flat(slopes));
        let (query, biases) = (&pass.outputs[self.query], self.biases.of(pass.sample));
        for features in &pass.sample.windows {
            let cells = features.window.cells();
            let slope: f32 = cells.iter().map(|cell| flat(slopes)[cell.index()]).sum();
            for plane in 0..self.planes() {
                let (row, shown) = self.show(pass, features, plane);
                gradient.outputs[self.query][row] += shown * slope;
                let back = shown.unclamped_slopes(query[row] * slope, f32::INFINITY);
                gradient.weights[biases.start + row] += back;
                for input in self.inputs(features, plane) {
                    gradient.outputs[self.cells][input] += back;
                }
            }
        }
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.biases)
    }
}
