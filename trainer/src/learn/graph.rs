//! Layers wired together, and the passes through them.

use std::ops::{Index, IndexMut};

use amoba::internal::Role;

use super::factors::Factors;
use super::features::Sample;
use super::row::Row;
use super::table::Table;

/// A layer's output: `width` rows for each item, which may be a cell, a region or the board.
#[derive(Clone, Copy)]
pub struct Node {
    number: usize,
    pub width: usize,
}

/// Rows for each node: its outputs, or the loss's slopes at them.
#[derive(Default)]
pub struct Tensors(Vec<Vec<Row>>);

impl Index<Node> for Tensors {
    type Output = [Row];

    fn index(&self, node: Node) -> &[Row] {
        &self.0[node.number]
    }
}

impl IndexMut<Node> for Tensors {
    fn index_mut(&mut self, node: Node) -> &mut [Row] {
        &mut self.0[node.number]
    }
}

impl Tensors {
    /// Becomes zeros in the shape of `other`.
    pub fn zero_like(&mut self, other: &Tensors) {
        self.0.resize(other.0.len(), Vec::new());
        for (rows, other) in self.0.iter_mut().zip(&other.0) {
            rows.clear();
            rows.resize(other.len(), Row::ZERO);
        }
    }
}

/// What a layer reads.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub weights: &'a [Row],
    pub sample: &'a Sample,
    pub outputs: &'a Tensors,
}

/// What a layer adds its slopes to.
pub struct Gradient<'a> {
    pub weights: &'a mut [Row],
    pub outputs: &'a mut Tensors,
}

pub trait Layer: Sync {
    /// Its output's rows for each item.
    fn width(&self) -> usize;
    /// Fills `output`, which is empty.
    fn forward(&self, pass: Pass, output: &mut Vec<Row>);
    /// From the slopes at its output, adds those at its inputs and its weights.
    fn backward(&self, pass: Pass, output: &[Row], slopes: &[Row], gradient: &mut Gradient);

    /// Its weights, if it has any. A layer whose weights are no plain table also has its own
    /// ways of doing the next two.
    fn table(&self) -> Option<&Table> {
        None
    }

    fn tie(&self, role: Role, factors: &mut Factors) {
        if let Some(table) = self.table() {
            table.tie(role, factors);
        }
    }

    fn mark(&self, sample: &Sample, used: &mut [bool]) {
        if let Some(table) = self.table() {
            used[table.of(sample)].fill(true);
        }
    }
}

/// Each layer reads only those before it.
#[derive(Default)]
pub struct Graph(Vec<Box<dyn Layer>>);

impl Graph {
    pub fn add(&mut self, layer: impl Layer + 'static) -> Node {
        let (number, width) = (self.0.len(), layer.width());
        self.0.push(Box::new(layer));
        Node { number, width }
    }

    pub fn layers(&self) -> impl Iterator<Item = &dyn Layer> {
        self.0.iter().map(Box::as_ref)
    }

    pub fn forward(&self, weights: &[Row], sample: &Sample, outputs: &mut Tensors) {
        outputs.0.resize(self.0.len(), Vec::new());
        for (number, layer) in self.layers().enumerate() {
            let mut output = std::mem::take(&mut outputs.0[number]);
            output.clear();
            let pass = Pass {
                weights,
                sample,
                outputs,
            };
            layer.forward(pass, &mut output);
            outputs.0[number] = output;
        }
    }

    /// `gradient` must hold the slopes at the nodes that the loss reads.
    pub fn backward(&self, pass: Pass, gradient: &mut Gradient) {
        for (number, layer) in self.0.iter().enumerate().rev() {
            let slopes = std::mem::take(&mut gradient.outputs.0[number]);
            layer.backward(pass, &pass.outputs.0[number], &slopes, gradient);
            gradient.outputs.0[number] = slopes;
        }
    }
}
