//! The network, declared from its layers. It is the plain twin of the engine's.

use amoba::internal::net::layout::{CELL_BITS, Heads, LAYER_BITS, Layout, REGION_BITS};
use amoba::internal::net_file::Shape;
use amoba::internal::{Role, WIDTH};

use super::factors::Factors;
use super::features::Sample;
use super::graph::{Gradient, Graph, Node, Pass, Tensors};
use super::layers::{
    Bias, CellScores, Dense, Embedding, MoveLogits, Neighbours, Pool, Relu, Scalar, TempoBias,
    Windows,
};
use super::loss::Loss;
use super::quantisation::Quantisation;
use super::row::{Row, flat, flat_mut};
use super::{Learner, TrainingPosition};

pub struct Network {
    layout: Layout,
    graph: Graph,
    /// The sum of the regions' hidden layers, in a spatial net.
    regional: Option<Node>,
    hidden: [Node; 2],
    value: Node,
    doubt: Node,
    logits: Node,
}

/// What the hidden units put out for one sample.
pub struct Activity {
    /// Added up over the regions.
    pub regional: Row,
    pub hidden: [Row; 2],
}

impl Network {
    pub fn new(layout: Layout) -> Network {
        let at = |head: fn(Heads) -> usize| Role::ALL.map(|role| head(layout.heads(role)));
        let mut graph = Graph::default();

        let cells = graph.add(Embedding(layout));
        let pool = graph.add(Pool::whole(cells, LAYER_BITS - CELL_BITS));
        let bias = graph.add(TempoBias::new(at(|heads| heads.tempo)));
        let mut sums = graph.add(Dense::new(pool, bias, at(|heads| heads.hidden1)));
        let mut regional = None;
        if layout.is_spatial() {
            let pools = graph.add(Pool::regional(cells, REGION_BITS - CELL_BITS));
            let bias = graph.add(Bias::new(at(|heads| heads.region_bias), 1));
            let regions = graph.add(Dense::new(pools, bias, at(|heads| heads.region)));
            let regions = graph.add(Relu(regions));
            let total = graph.add(Pool::whole(regions, 0));
            // The engine's sum saturates.
            let total = graph.add(Relu(total));
            regional = Some(total);
            let layer = Dense::new(total, sums, at(|heads| heads.regions_hidden1));
            sums = graph.add(layer.starting_at_zero());
        }
        let hidden1 = graph.add(Relu(sums));

        let bias = graph.add(Bias::new(at(|heads| heads.hidden2_bias), 1));
        let sums = graph.add(Dense::new(hidden1, bias, at(|heads| heads.hidden2)));
        let hidden2 = graph.add(Relu(sums));
        let value = graph.add(Scalar::new(&[hidden2], at(|heads| heads.value)));
        let doubt = graph.add(Scalar::new(&[hidden1, hidden2], at(|heads| heads.doubt)));

        let bias = graph.add(Bias::new(at(|heads| heads.query_bias), cells.width));
        let query = graph.add(Dense::new(hidden1, bias, at(|heads| heads.query)));
        let own = graph.add(CellScores { cells, query });
        let mut grid = own;
        if layout.is_spatial() {
            let bias = graph.add(Bias::new(
                at(|heads| heads.neighbour_query_bias),
                cells.width,
            ));
            let layer = Dense::new(hidden1, bias, at(|heads| heads.neighbour_query));
            let query = graph.add(layer.starting_at_zero());
            let scores = graph.add(CellScores { cells, query });
            grid = graph.add(Neighbours { scores, onto: grid });
        }
        if layout.has_windows() {
            let width = layout.window_blocks();
            let bias = graph.add(Bias::new(at(|heads| heads.window_query_bias), width));
            let layer = Dense::new(hidden1, bias, at(|heads| heads.window_query));
            let query = graph.add(layer.starting_at_zero());
            let layer = Windows::new(cells, query, grid, at(|heads| heads.window_bias));
            grid = graph.add(layer);
        }
        let mut grids = vec![grid];
        grids.extend(layout.has_quick_policy().then_some(own));
        let logits = graph.add(MoveLogits::new(grids, at(|heads| heads.nearness)));

        Network {
            layout,
            graph,
            regional,
            hidden: [hidden1, hidden2],
            value,
            doubt,
            logits,
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn activity(&self, weights: &[f32], sample: &Sample, outputs: &mut Tensors) -> Activity {
        self.forward(weights, sample, outputs);
        Activity {
            regional: self.regional.map_or(Row::ZERO, |node| outputs[node][0]),
            hidden: self.hidden.map(|node| outputs[node][0]),
        }
    }

    /// Fills in every layer's output, and gives the value and the doubt.
    pub fn forward(&self, weights: &[f32], sample: &Sample, outputs: &mut Tensors) -> [f32; 2] {
        (self.graph).forward(bytemuck::cast_slice(weights), sample, outputs);
        [self.value, self.doubt].map(|node| flat(&outputs[node])[0])
    }

    /// The moves' logits after a forward pass: the full policy's, then the quick one's if it differs.
    #[cfg(test)]
    pub fn policies<'a>(&self, sample: &Sample, outputs: &'a Tensors) -> Vec<&'a [f32]> {
        (flat(&outputs[self.logits]).chunks(MoveLogits::stride(sample)))
            .map(|logits| &logits[..sample.moves.len()])
            .collect()
    }
}

impl Learner for Network {
    type Sample = Sample;
    /// The layers' outputs, and the slopes at them.
    type Scratch = [Tensors; 2];

    fn shape(&self) -> Shape {
        Shape::Network(self.layout)
    }

    fn factors(&self) -> Factors {
        let mut factors = Factors::new(self.shape().weights(), WIDTH);
        for role in Role::ALL {
            (self.graph.layers()).for_each(|layer| layer.tie(role, &mut factors));
        }
        factors
    }

    fn quantisation(&self) -> Quantisation {
        let mut quantisation = Quantisation::new(self.shape().weights(), |_| 1.0);
        for role in Role::ALL {
            (self.graph.layers()).for_each(|layer| layer.quantise(role, &mut quantisation));
        }
        quantisation
    }

    fn sample(&self, position: &TrainingPosition) -> Sample {
        Sample::new(position, self.layout.has_windows())
    }

    fn mark(&self, sample: &Sample, used: &mut [bool]) {
        (self.graph.layers()).for_each(|layer| layer.mark(sample, used));
    }

    fn loss(
        &self,
        weights: &[f32],
        sample: &Sample,
        [outputs, slopes]: &mut [Tensors; 2],
        gradient: Option<&mut [f32]>,
    ) -> Loss {
        let ([value, doubt], mut loss) = (self.forward(weights, sample, outputs), Loss::default());
        slopes.zero_like(outputs);
        let [pull, doubt_slope] = loss.add_doubt(value, doubt, sample.value);
        flat_mut(&mut slopes[self.value])[0] = loss.add_value(value, sample.value) + pull;
        flat_mut(&mut slopes[self.doubt])[0] = doubt_slope;
        slopes[self.logits].copy_from_slice(&outputs[self.logits]);
        let policies = flat_mut(&mut slopes[self.logits]).chunks_mut(MoveLogits::stride(sample));
        for (logits, add) in policies.zip([Loss::add_policy, Loss::add_quick_policy]) {
            add(&mut loss, &mut logits[..sample.moves.len()]);
        }
        if let Some(gradient) = gradient {
            let pass = Pass {
                weights: bytemuck::cast_slice(weights),
                sample,
                outputs,
            };
            let mut gradient = Gradient {
                weights: bytemuck::cast_slice_mut(gradient),
                outputs: slopes,
            };
            self.graph.backward(pass, &mut gradient);
        }
        loss
    }
}
