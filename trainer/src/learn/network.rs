//! The network, wired from layers over the engine's tensors. It is the plain twin of the engine's.

use std::ops::Range;

use amoba::internal::net::architecture::Tensor::{self, *};
use amoba::internal::net::architecture::{
    Architecture, CELL_BITS, Form, LAYER_BITS, Layout, REGION_BITS, ROW_BITS, SLIM_UNITS,
    matrix_place,
};
use amoba::internal::net_file::Shape;
use amoba::internal::{Pattern, Role, WIDTH};

use super::factors::Factors;
use super::features::Sample;
use super::graph::{Gradient, Graph, Node, Pass, Tensors};
use super::layers::{
    Bias, CellScores, Dense, Embedding, MoveLogits, Neighbours, Pool, Relu, Scalar, TempoBias,
    Windows,
};
use super::loss::{Loss, focus_weight};
use super::quantisation::Quantisation;
use super::row::{Row, flat, flat_mut};
use super::table::Table;
use super::{Learner, TrainingPosition};

pub struct Network {
    /// See [`focus_weight`].
    pub focus: f32,
    layout: Layout,
    graph: Graph,
    /// The sum of the regions' hidden layers.
    regional: Node,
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
    pub fn new(planes: usize) -> Network {
        let layout = Architecture {
            planes,
            ..Architecture::SHIPPED
        }
        .layout();
        let (table, mut graph) = (|tensor| Table::new(&layout, tensor), Graph::default());

        let cells = graph.add(Embedding(layout.clone()));
        let pool = graph.add(Pool::whole(cells, LAYER_BITS - CELL_BITS));
        let bias = graph.add(TempoBias(table(Tempo)));
        let sums = graph.add(Dense::new(pool, bias, table(PoolHidden1)));

        let pools = graph.add(Pool::regional(cells, REGION_BITS - CELL_BITS));
        let bias = graph.add(Bias(table(RegionBias)));
        let regions = graph.add(Dense::new(pools, bias, table(Region)));
        let regions = graph.add(Relu(regions));
        let total = graph.add(Pool::whole(regions, 0));
        // The engine's sum saturates.
        let regional = graph.add(Relu(total));
        let sums = graph.add(Dense::new(regional, sums, table(RegionsHidden1)).starting_at_zero());
        let hidden1 = graph.add(Relu(sums));

        // Windows, neighbours or more mixing of the regions hardly lowered the value's loss.
        let bias = graph.add(Bias(table(Hidden2Bias)));
        let sums = graph.add(Dense::new(hidden1, bias, table(Hidden2)));
        let hidden2 = graph.add(Relu(sums));
        let value = graph.add(Scalar::new(&[hidden2], table(Value)));
        let doubt = graph.add(Scalar::new(&[hidden1, hidden2], table(Doubt)));

        let bias = graph.add(Bias(table(QueryBias)));
        let query = graph.add(Dense::new(hidden1, bias, table(Query)));
        let quick = graph.add(CellScores { cells, query });

        let bias = graph.add(Bias(table(NeighbourQueryBias)));
        let query = graph.add(Dense::new(hidden1, bias, table(NeighbourQuery)).starting_at_zero());
        let scores = graph.add(CellScores { cells, query });
        let onto = graph.add(Neighbours {
            scores,
            onto: quick,
        });

        let bias = graph.add(Bias(table(WindowQueryBias)));
        let query = graph.add(Dense::new(hidden1, bias, table(WindowQuery)).starting_at_zero());
        let full = graph.add(Windows {
            cells,
            query,
            onto,
            biases: table(WindowBias),
        });
        let logits = graph.add(MoveLogits {
            grids: [full, quick],
            table: table(Nearness),
        });

        Network {
            focus: 0.0,
            layout,
            graph,
            regional,
            hidden: [hidden1, hidden2],
            value,
            doubt,
            logits,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn activity(&self, weights: &[f32], sample: &Sample, outputs: &mut Tensors) -> Activity {
        self.forward(weights, sample, outputs);
        Activity {
            regional: outputs[self.regional][0],
            hidden: self.hidden.map(|node| outputs[node][0]),
        }
    }

    /// Fills in every layer's output, and gives the value and the doubt.
    pub fn forward(&self, weights: &[f32], sample: &Sample, outputs: &mut Tensors) -> [f32; 2] {
        (self.graph).forward(bytemuck::cast_slice(weights), sample, outputs);
        [self.value, self.doubt].map(|node| flat(&outputs[node])[0])
    }

    /// The moves' logits after a forward pass: the full policy's, then the quick one's.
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

    fn weights(&self) -> usize {
        self.layout.blocks() * WIDTH
    }

    fn shape(&self, stored: &[i16]) -> Shape {
        Shape::Network(Architecture {
            planes: self.layout.planes(),
            regional_units: self.layout.regional_units(stored),
            has_quick_policy: true,
        })
    }

    fn factors(&self) -> Factors {
        let mut factors = Factors::new(self.weights(), WIDTH);
        for role in Role::ALL {
            (self.graph.layers()).for_each(|layer| layer.tie(role, &mut factors));
        }
        factors
    }

    fn quantisation(&self) -> Quantisation {
        const SQUARE: usize = WIDTH * WIDTH;
        // Clipping rounds down. Half a step in one of a cell's rows makes it round to nearest.
        const HALF_STEP: f32 = (1 << (ROW_BITS - CELL_BITS)) as f32 / 2.0;
        let mut quantisation = Quantisation::new(self.weights(), |_| 1.0);
        for (&tensor, role) in Tensor::ALL
            .iter()
            .flat_map(|tensor| Role::ALL.map(|role| (tensor, role)))
        {
            let blocks = self.layout.range(tensor, role);
            let first = blocks.start * WIDTH;
            for (i, stored) in quantisation.0[first..blocks.end * WIDTH]
                .iter_mut()
                .enumerate()
            {
                stored.scale = (1 << tensor.bits()) as f32;
                if tensor.form() == Form::Matrices {
                    let within = matrix_place(i % SQUARE / WIDTH, i % WIDTH);
                    stored.place = first + i / SQUARE * SQUARE + within;
                } else if tensor == Codes && (i / WIDTH / Pattern::CODES).is_multiple_of(2) {
                    stored.offset = HALF_STEP;
                }
            }
        }
        quantisation
    }

    /// A net that was converted or widened has blank regions or a blank plane, which no slope would
    /// reach. Nothing reads them yet, so its results stay as they were. The regional layer gets
    /// only the units of a slim one.
    fn is_fresh(&self, stored: &[i16]) -> impl Fn(usize) -> bool {
        let mut fresh = vec![if stored.is_empty() { WIDTH } else { 0 }; self.layout.blocks()];
        let is_blank = |blocks: Range<usize>| {
            let weights = stored.get(blocks.start * WIDTH..blocks.end * WIDTH);
            weights
                .unwrap_or_default()
                .iter()
                .all(|&weight| weight == 0)
        };
        let planes = self.layout.planes();
        let in_plane = |tensor, role, plane| {
            let (start, size) = (
                self.layout.starts(role)[tensor],
                self.layout.size(tensor) / planes,
            );
            start + plane * size..start + (plane + 1) * size
        };
        for role in Role::ALL {
            if is_blank(self.layout.range(Region, role)) {
                fresh[self.layout.range(Region, role)].fill(SLIM_UNITS);
            }
            for plane in (0..planes).filter(|&plane| is_blank(in_plane(Lines, role, plane))) {
                fresh[in_plane(Lines, role, plane)].fill(WIDTH);
                fresh[in_plane(Codes, role, plane)].fill(WIDTH);
            }
        }
        move |weight| weight % WIDTH < fresh[weight / WIDTH]
    }

    fn sample(&self, position: &TrainingPosition) -> Sample {
        Sample::new(position)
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
        let error = loss.add_value(value, sample.value);
        flat_mut(&mut slopes[self.value])[0] = error * focus_weight(error, self.focus) + pull;
        flat_mut(&mut slopes[self.doubt])[0] = doubt_slope;
        slopes[self.logits].copy_from_slice(&outputs[self.logits]);
        let policies = flat_mut(&mut slopes[self.logits]).chunks_mut(MoveLogits::stride(sample));
        for (logits, add) in policies.zip([Loss::add_policy, Loss::add_quick_policy]) {
            add(
                &mut loss,
                &mut logits[..sample.moves.len()],
                &sample.chances,
            );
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
