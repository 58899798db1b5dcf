//! Net files: a header of 64 bytes, then the weights as little-endian 16-bit numbers.

use anyhow::{Context, Result, ensure};

use super::net::layout::{Kind, Layout, MOST_PLANES};
use super::simd::{Block, WIDTH};
use super::{Role, linear};
use crate::rng::mix;

const MAGIC: [u8; 8] = *b"AMOBANET";
/// Each version adds a kind of network. A file has the first version that knew its kind.
const VERSION: u16 = 3;
/// A whole block, so that the weights of an aligned file are aligned too.
const HEADER_BYTES: usize = size_of::<Block>();
const LINEAR: u16 = 0;
/// The kinds from 1 on.
const NETWORKS: [Kind; 3] = [Kind::Pooled, Kind::Spatial, Kind::Windowed];

const _: () = assert!(
    cfg!(target_endian = "little"),
    "weights are used where they lie"
);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u16,
    kind: u16,
    /// For each colour's view of a cell. 0 in a linear model, as is the next.
    channels: u16,
    /// In each layer of the heads.
    hidden: u16,
    weights: u64,
    checksum: u64,
    reserved: [u8; 32],
}

/// The kind of model and its dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Linear,
    Network(Layout),
}

impl Shape {
    /// The number of weights, which is a whole number of blocks.
    pub fn weights(self) -> usize {
        match self {
            Shape::Linear => (Role::ALL.len() * linear::WEIGHTS_PER_ROLE).next_multiple_of(WIDTH),
            Shape::Network(layout) => layout.blocks() * WIDTH,
        }
    }

    /// A network with this many channels, if the engine can play with it.
    pub fn network(channels: usize, kind: Kind) -> Result<Shape> {
        let planes = channels / WIDTH;
        ensure!(
            channels.is_multiple_of(WIDTH) && (1..=MOST_PLANES).contains(&planes),
            "a network has {WIDTH} or {} channels, not {channels}",
            MOST_PLANES * WIDTH
        );
        Ok(Shape::Network(Layout { planes, kind }))
    }
}

/// The size of the largest net file.
pub fn most_bytes() -> usize {
    let (planes, kind) = (MOST_PLANES, Kind::Windowed);
    HEADER_BYTES + size_of::<i16>() * Shape::Network(Layout { planes, kind }).weights()
}

fn checksum(weights: &[u8]) -> u64 {
    let words = weights.as_chunks().0.iter();
    words.fold(0, |sum, &word| mix(sum ^ u64::from_le_bytes(word)))
}

pub fn write(shape: Shape, weights: &[i16]) -> Vec<u8> {
    assert_eq!(weights.len(), shape.weights());
    let (kind, channels, hidden) = match shape {
        Shape::Linear => (LINEAR, 0, 0),
        Shape::Network(Layout { planes, kind }) => (1 + kind as u16, planes * WIDTH, WIDTH),
    };
    let bytes: &[u8] = bytemuck::must_cast_slice(weights);
    let header = Header {
        magic: MAGIC,
        version: kind.max(1),
        kind,
        channels: channels as u16,
        hidden: hidden as u16,
        weights: weights.len() as u64,
        checksum: checksum(bytes),
        reserved: [0; 32],
    };
    [bytemuck::bytes_of(&header), bytes].concat()
}

/// The shape and the weights' bytes. It reads only the header, to leave the rest on disk.
pub fn split(file: &[u8]) -> Result<(Shape, &[u8])> {
    let (header, weights) = header(file)?;
    let shape = match header.kind {
        LINEAR => Shape::Linear,
        number => {
            let kind = (NETWORKS.get(usize::from(number) - 1))
                .with_context(|| format!("it holds a model of unknown kind {number}"))?;
            let hidden = usize::from(header.hidden);
            ensure!(
                hidden == WIDTH,
                "its hidden layers are {hidden} wide, not {WIDTH}"
            );
            Shape::network(header.channels.into(), *kind)?
        }
    };
    let wanted = shape.weights();
    ensure!(
        header.weights == wanted as u64 && weights.len() == wanted * size_of::<i16>(),
        "it is damaged: its dimensions call for {} bytes, and it has {}",
        HEADER_BYTES + wanted * size_of::<i16>(),
        file.len()
    );
    Ok((shape, weights))
}

/// Like [`split`], and checks the weights too.
pub fn split_checked(file: &[u8]) -> Result<(Shape, &[u8])> {
    let (shape, weights) = split(file)?;
    ensure!(
        checksum(weights) == header(file)?.0.checksum,
        "it is damaged: its checksum does not match"
    );
    Ok((shape, weights))
}

fn header(file: &[u8]) -> Result<(Header, &[u8])> {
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
