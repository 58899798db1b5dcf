//! The network, declared once: its dimensions and its tensors. The engine's offsets, the file's
//! layout and the trainer's tables and rounding all follow from this.

use std::ops::{Index, Range};

use super::{lines, windows};
use crate::eval::simd::WIDTH;
use crate::eval::{Role, nearness, tempo};
use crate::game::Pattern;
use crate::rng::mix;

/// A network has one or two planes of [`WIDTH`] channels for each colour.
pub const MOST_PLANES: usize = 2;
/// The units of a slim regional layer, which the engine runs in half the time.
pub const SLIM_UNITS: usize = WIDTH / 2;

// What 1.0 is stored as, in bits.
/// In line and code rows. Clipping drops four of these bits.
pub const ROW_BITS: u32 = 11;
pub const CELL_BITS: u32 = ROW_BITS - 4;
/// In the layers' inputs, outputs and biases. The first input is thus an eighth of the pool.
pub const LAYER_BITS: u32 = 10;
/// In the regional layer's input, which is thus half of a region's pool.
pub const REGION_BITS: u32 = 8;
pub const MATRIX_BITS: u32 = 12;
/// In move logits and score points.
pub const OUTPUT_BITS: u32 = 8;

/// What may differ from net to net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    pub planes: usize,
    /// [`SLIM_UNITS`] or [`WIDTH`]. The weights of any further units are zero.
    pub regional_units: usize,
    /// Whether the net has learned to rate a move by its own cell alone, as training teaches it to.
    pub has_quick_policy: bool,
}

/// How a tensor's weights are used, which decides how they are stored and learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Blocks that are added to a sum, with this many bits after the point.
    Terms(u32),
    /// Blocks that each multiply a block of inputs.
    Vectors,
    /// Matrices from a block of inputs to a block of outputs, in the order of [`matrix_place`].
    Matrices,
}

/// What a tensor is repeated for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Per {
    Plane,
    Role,
    RoleAndPlane,
    RoleWindowAndPlane,
}

macro_rules! tensors {
    ($($(#[$doc:meta])* $name:ident: $count:expr, $form:expr, $per:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Tensor {
            $($(#[$doc])* $name,)*
        }

        impl Tensor {
            pub const ALL: &[Tensor] = &[$(Tensor::$name,)*];

            const fn declaration(self) -> (usize, Form, Per) {
                use Form::*;
                match self {
                    $(Tensor::$name => ($count, $form, Per::$per),)*
                }
            }
        }
    };
}

// A count of 2 for a plane is one for each colour's view, the mover's first.
tensors! {
    Lines: lines::ROWS, Terms(ROW_BITS), Plane;
    /// A row for each code of the role's own colour, then one for each code of the other.
    Codes: 2 * Pattern::CODES, Terms(ROW_BITS), RoleAndPlane;

    /// From a region's pool to the regional layer.
    Region: 2, Matrices, RoleAndPlane;
    RegionBias: 1, Terms(LAYER_BITS), Role;
    /// To the first hidden layer: from the pool of the whole board, and from the regions' sum.
    PoolHidden1: 2, Matrices, RoleAndPlane;
    RegionsHidden1: 1, Matrices, Role;
    /// Its bias, by tempo feature.
    Tempo: tempo::COUNT, Terms(LAYER_BITS), Role;
    Hidden2: 1, Matrices, Role;
    Hidden2Bias: 1, Terms(LAYER_BITS), Role;
    Value: 1, Vectors, Role;
    /// From each hidden layer.
    Doubt: 2, Vectors, Role;

    /// From the first hidden layer to what the policy looks for in a cell.
    Query: 2, Matrices, RoleAndPlane;
    QueryBias: 2, Terms(LAYER_BITS), RoleAndPlane;
    Nearness: nearness::COUNT.div_ceil(WIDTH), Terms(OUTPUT_BITS), Role;
    /// The same for a cell's neighbours.
    NeighbourQuery: 2, Matrices, RoleAndPlane;
    NeighbourQueryBias: 2, Terms(LAYER_BITS), RoleAndPlane;
    /// The same for the windows through it.
    WindowQuery: 1, Matrices, RoleWindowAndPlane;
    WindowQueryBias: 1, Terms(LAYER_BITS), RoleWindowAndPlane;
    /// What is added to the sum of a window's cells.
    WindowBias: 1, Terms(CELL_BITS), RoleWindowAndPlane;
}

impl Tensor {
    pub fn form(self) -> Form {
        self.declaration().1
    }

    /// What 1.0 is stored as.
    pub fn bits(self) -> u32 {
        match self.form() {
            Form::Terms(bits) => bits,
            Form::Vectors | Form::Matrices => MATRIX_BITS,
        }
    }

    /// Whether all roles use the same weights.
    fn is_shared(self) -> bool {
        self.declaration().2 == Per::Plane
    }

    /// One role's part of it, from the outside in: kinds of window, planes and blocks.
    fn dimensions(self, planes: usize) -> [usize; 3] {
        let (count, form, per) = self.declaration();
        let blocks = count * if form == Form::Matrices { WIDTH } else { 1 };
        match per {
            Per::Role => [1, 1, blocks],
            Per::Plane | Per::RoleAndPlane => [1, planes, blocks],
            Per::RoleWindowAndPlane => [windows::KINDS, planes, blocks],
        }
    }
}

impl Architecture {
    /// That of the built-in net, and of a new one. A second plane gained 11 Elo at equal nodes, and
    /// cost a quarter of the speed.
    pub const SHIPPED: Architecture = Architecture {
        planes: 1,
        regional_units: SLIM_UNITS,
        has_quick_policy: true,
    };

    /// The blocks in a cell or a pool: one for each plane and colour.
    pub fn views(self) -> usize {
        2 * self.planes
    }

    pub fn layout(self) -> Layout {
        Layout::new(self.planes, &[Tensor::ALL])
    }

    /// A hash of the declaration. Files carry it, so that one made for another is refused.
    pub fn structure() -> u32 {
        let numbers = Tensor::ALL.iter().flat_map(|tensor| {
            let marks = [tensor.bits() as usize, tensor.is_shared().into()];
            tensor.dimensions(MOST_PLANES).into_iter().chain(marks)
        });
        numbers.fold(0, |hash, number| mix(hash ^ number as u64)) as u32
    }
}

/// The first block of each tensor, for one role.
#[derive(Clone, Copy)]
pub struct Starts([usize; Tensor::ALL.len()]);

impl Index<Tensor> for Starts {
    type Output = usize;

    #[inline(always)]
    fn index(&self, tensor: Tensor) -> &usize {
        &self.0[tensor as usize]
    }
}

/// Where a net's tensors lie, counted in blocks.
#[derive(Clone)]
pub struct Layout {
    planes: usize,
    tensors: Vec<Tensor>,
    starts: [Starts; Role::ALL.len()],
    blocks: usize,
}

impl Layout {
    /// Group after group. Within one, each role's tensors lie together, so a game reads few pages.
    pub(super) fn new(planes: usize, groups: &[&[Tensor]]) -> Layout {
        let mut layout = Layout {
            planes,
            tensors: groups.concat(),
            starts: [Starts([0; Tensor::ALL.len()]); Role::ALL.len()],
            blocks: 0,
        };
        for group in groups {
            for role in 0..Role::ALL.len() {
                for &tensor in *group {
                    let mut start = layout.starts[0][tensor];
                    if role == 0 || !tensor.is_shared() {
                        start = layout.blocks;
                        layout.blocks += layout.size(tensor);
                    }
                    layout.starts[role].0[tensor as usize] = start;
                }
            }
        }
        layout
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    pub fn tensors(&self) -> &[Tensor] {
        &self.tensors
    }

    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// The blocks that a role has of a tensor.
    pub fn size(&self, tensor: Tensor) -> usize {
        tensor.dimensions(self.planes).iter().product()
    }

    #[inline(always)]
    pub fn starts(&self, role: Role) -> &Starts {
        &self.starts[role as usize]
    }

    pub fn range(&self, tensor: Tensor, role: Role) -> Range<usize> {
        let start = self.starts(role)[tensor];
        start..start + self.size(tensor)
    }

    /// Weights in this layout, from those in another. The tensors and planes that both have are
    /// copied, and the rest is zero, so a net that only gains parts gives the same results.
    pub fn adopt(&self, weights: &[i16], from: &Layout) -> Vec<i16> {
        let mut adopted = vec![0; self.blocks * WIDTH];
        let common = (self.tensors.iter()).filter(|tensor| from.tensors.contains(tensor));
        for (&tensor, role) in common.flat_map(|tensor| Role::ALL.map(|role| (tensor, role))) {
            let [(ours, our_run), (theirs, their_run)] = [self, from].map(|layout| {
                let Range { start, end } = layout.range(tensor, role);
                let [_, planes, blocks] = tensor.dimensions(layout.planes);
                (start * WIDTH..end * WIDTH, planes * blocks * WIDTH)
            });
            let runs = adopted[ours].chunks_mut(our_run);
            for (run, source) in runs.zip(weights[theirs].chunks(their_run)) {
                let length = our_run.min(their_run);
                run[..length].copy_from_slice(&source[..length]);
            }
        }
        adopted
    }

    /// The units of the regional layer that these weights make use of.
    pub fn regional_units(&self, weights: &[i16]) -> usize {
        let is_slim = Role::ALL.into_iter().all(|role| {
            let Range { start, end } = self.range(Tensor::RegionsHidden1, role);
            let outgoing = &weights[(start + SLIM_UNITS) * WIDTH..end * WIDTH];
            outgoing.iter().all(|&weight| weight == 0)
        });
        if is_slim { SLIM_UNITS } else { WIDTH }
    }
}

/// Where a square matrix keeps the weight from an input to an output. Neighbouring inputs lie
/// side by side, since processors multiply and add in pairs.
pub fn matrix_place(input: usize, output: usize) -> usize {
    input / 2 * 2 * WIDTH + output * 2 + input % 2
}
