//! Net files: a header of 64 bytes, then the weights as little-endian 16-bit numbers.

use anyhow::{Context, Result, bail, ensure};

use super::net::architecture::{Architecture, MOST_PLANES, SLIM_UNITS};
use super::net::older::Kind;
use super::simd::{Block, WIDTH};
use super::{Role, linear};
use crate::rng::mix;

const MAGIC: [u8; 8] = *b"AMOBANET";
const VERSION: u16 = 4;
/// A whole block, so that the weights of an aligned file are aligned too.
const HEADER_BYTES: usize = size_of::<Block>();
/// The kinds of model. Those in between are the older networks.
const LINEAR: u16 = 0;
const NETWORK: u16 = 4;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "weights are used where they lie"
);

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    /// The first version that knew the kind.
    version: u16,
    kind: u16,
    /// For each colour's view of a cell. 0 in a linear model, as is the next.
    channels: u16,
    /// In each layer of the heads.
    hidden: u16,
    weights: u64,
    checksum: u64,
    // Since version 4.
    structure: u32,
    regional_units: u16,
    has_quick_policy: u16,
    reserved: [u8; 24],
}

/// The kind of model and its dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It has nothing in common with the network, so it cannot be converted to one.
    Linear,
    Network(Architecture),
}

impl Shape {
    /// The number of weights, which is a whole number of blocks.
    pub fn weights(self) -> usize {
        match self {
            Shape::Linear => (Role::ALL.len() * linear::WEIGHTS_PER_ROLE).next_multiple_of(WIDTH),
            Shape::Network(architecture) => architecture.layout().blocks() * WIDTH,
        }
    }
}

/// The planes that hold this many channels, if the engine can play with them.
pub fn planes(channels: usize) -> Result<usize> {
    let planes = channels / WIDTH;
    ensure!(
        channels.is_multiple_of(WIDTH) && (1..=MOST_PLANES).contains(&planes),
        "a network has {WIDTH} or {} channels, not {channels}",
        MOST_PLANES * WIDTH
    );
    Ok(planes)
}

/// The size of the largest net file.
pub fn most_bytes() -> usize {
    let widest = Architecture {
        planes: MOST_PLANES,
        ..Architecture::SHIPPED
    };
    HEADER_BYTES + size_of::<i16>() * Shape::Network(widest).weights()
}

fn checksum(weights: &[u8]) -> u64 {
    let words = weights.as_chunks().0.iter();
    words.fold(0, |sum, &word| mix(sum ^ u64::from_le_bytes(word)))
}

pub fn write(shape: Shape, weights: &[i16]) -> Vec<u8> {
    assert_eq!(weights.len(), shape.weights());
    let header = match shape {
        Shape::Linear => Header {
            version: 1,
            kind: LINEAR,
            ..Header::default()
        },
        Shape::Network(architecture) => Header {
            version: VERSION,
            kind: NETWORK,
            channels: (architecture.planes * WIDTH) as u16,
            hidden: WIDTH as u16,
            structure: Architecture::structure(),
            regional_units: architecture.regional_units as u16,
            has_quick_policy: architecture.has_quick_policy.into(),
            ..Header::default()
        },
    };
    header.followed_by(weights)
}

/// A file as the trainers of versions 1 to 3 wrote it.
#[cfg(test)]
pub(super) fn write_older(kind: Kind, planes: usize, weights: &[i16]) -> Vec<u8> {
    let header = Header {
        version: 1 + kind as u16,
        kind: 1 + kind as u16,
        channels: (planes * WIDTH) as u16,
        hidden: WIDTH as u16,
        ..Header::default()
    };
    header.followed_by(weights)
}

/// The shape and the weights' bytes of a file that needs no conversion. It reads only the header,
/// to leave the rest on disk.
pub fn split(file: &[u8]) -> Result<(Shape, &[u8])> {
    let (header, weights) = Header::read(file)?;
    let shape = header.shape()?;
    header.ensure_size(shape.weights(), weights)?;
    Ok((shape, weights))
}

/// The shape and the weights of a file of any version, checked.
pub fn read(file: &[u8]) -> Result<(Shape, Vec<Block>)> {
    let (header, bytes) = Header::read(file)?;
    let older = (usize::from(header.kind).checked_sub(1)).and_then(|i| Kind::ALL.get(i));
    let read = match older {
        None => (split(file)?.0, bytemuck::pod_collect_to_vec(bytes)),
        Some(kind) => {
            let planes = header.planes()?;
            header.ensure_size(kind.layout(planes).blocks() * WIDTH, bytes)?;
            let (architecture, weights) =
                kind.convert(planes, &bytemuck::pod_collect_to_vec(bytes));
            let blocks = bytemuck::pod_collect_to_vec(&weights);
            (Shape::Network(architecture), blocks)
        }
    };
    ensure!(
        checksum(bytes) == header.checksum,
        "it is damaged: its checksum does not match"
    );
    Ok(read)
}

impl Header {
    fn read(file: &[u8]) -> Result<(Header, &[u8])> {
        ensure!(file.starts_with(&MAGIC), "it is not an Amoba net");
        let (header, weights) =
            (file.split_first_chunk::<HEADER_BYTES>()).context("it is cut off in its header")?;
        let header: Header = bytemuck::must_cast(*header);
        ensure!(
            (1..=VERSION).contains(&header.version),
            "it has format version {}, and this engine reads up to {VERSION}",
            header.version
        );
        Ok((header, weights))
    }

    fn followed_by(self, weights: &[i16]) -> Vec<u8> {
        let bytes: &[u8] = bytemuck::must_cast_slice(weights);
        let header = Header {
            magic: MAGIC,
            weights: weights.len() as u64,
            checksum: checksum(bytes),
            ..self
        };
        [bytemuck::bytes_of(&header), bytes].concat()
    }

    fn shape(&self) -> Result<Shape> {
        match self.kind {
            LINEAR => return Ok(Shape::Linear),
            NETWORK => {}
            kind => bail!("it holds a model of unknown kind {kind}"),
        }
        ensure!(
            self.structure == Architecture::structure(),
            "it was made for a network with other tensors than this engine's"
        );
        let regional_units = usize::from(self.regional_units);
        ensure!(
            [SLIM_UNITS, WIDTH].contains(&regional_units),
            "its regional layer has {regional_units} units, not {SLIM_UNITS} or {WIDTH}"
        );
        Ok(Shape::Network(Architecture {
            planes: self.planes()?,
            regional_units,
            has_quick_policy: self.has_quick_policy != 0,
        }))
    }

    fn planes(&self) -> Result<usize> {
        let hidden = usize::from(self.hidden);
        ensure!(
            hidden == WIDTH,
            "its hidden layers are {hidden} wide, not {WIDTH}"
        );
        planes(self.channels.into())
    }

    fn ensure_size(&self, wanted: usize, weights: &[u8]) -> Result<()> {
        ensure!(
            self.weights == wanted as u64 && weights.len() == wanted * size_of::<i16>(),
            "it is damaged: its dimensions call for {} bytes, and it has {}",
            HEADER_BYTES + wanted * size_of::<i16>(),
            HEADER_BYTES + weights.len()
        );
        Ok(())
    }
}
