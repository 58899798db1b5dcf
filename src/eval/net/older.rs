//! The networks of `.net` versions 1 to 3. Each lacks some tensors or orders them otherwise, and is
//! converted as it is read.

use super::architecture::Tensor::{self, *};
use super::architecture::{Architecture, Layout};

/// Each kind has the tensors of the one before, and then its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pooled,
    Spatial,
    Windowed,
}

const ADDED: [&[Tensor]; 3] = [
    &[
        Lines,
        Codes,
        Tempo,
        PoolHidden1,
        Hidden2Bias,
        Hidden2,
        Value,
        Doubt,
        QueryBias,
        Query,
        Nearness,
    ],
    &[
        RegionBias,
        Region,
        RegionsHidden1,
        NeighbourQueryBias,
        NeighbourQuery,
    ],
    &[WindowBias, WindowQueryBias, WindowQuery],
];

impl Kind {
    /// In the order of their numbers in a file, from 1.
    pub const ALL: [Kind; 3] = [Kind::Pooled, Kind::Spatial, Kind::Windowed];

    pub fn layout(self, planes: usize) -> Layout {
        Layout::new(planes, &ADDED[..=self as usize])
    }

    /// A net of today's architecture that gives the same results.
    pub fn convert(self, planes: usize, weights: &[i16]) -> (Architecture, Vec<i16>) {
        let mut architecture = Architecture {
            planes,
            // A pooled net's whole policy is the quick one.
            has_quick_policy: self != Kind::Spatial,
            ..Architecture::SHIPPED
        };
        let layout = architecture.layout();
        let weights = layout.adopt(weights, &self.layout(planes));
        architecture.regional_units = layout.regional_units(&weights);
        (architecture, weights)
    }
}
