//! The weights that an engine plays with: built in, or from a file.

use std::fmt;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::file::{self, Shape};
use super::simd::{Block, Simd};
use crate::file::read_capped;

#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

/// It is used where it lies, so only the pages that a game needs are ever read.
static BUILT_IN: &Aligned<[u8]> = &Aligned(*include_bytes!("../../nets/amoba.net"));

/// The weights that an engine judges positions and moves with. The default is the built-in net.
#[derive(Clone)]
pub struct Model {
    pub(super) shape: Shape,
    pub(super) blocks: &'static [Block],
    pub(super) simd: Simd,
}

impl Model {
    /// Reads a file that `amoba-trainer` wrote. The weights may stay in memory until the process ends.
    pub fn load(path: impl AsRef<Path>) -> Result<Model> {
        let path = path.as_ref();
        let read = || match read_capped(path, file::most_bytes() as u64) {
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                bail!("it is larger than any Amoba net")
            }
            bytes => Model::from_bytes(&bytes?),
        };
        read().with_context(|| format!("cannot load the net {}", path.display()))
    }

    /// Like [`Model::load`], for a file's bytes, as where there is no disk.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model> {
        let (shape, blocks) = file::read(bytes)?;
        Ok(Model {
            shape,
            blocks: blocks.leak(),
            simd: Simd::default(),
        })
    }

    #[doc(hidden)]
    pub fn with_simd(&self, simd: Simd) -> Model {
        Model { simd, ..*self }
    }

    #[doc(hidden)]
    pub fn weights(&self) -> (Shape, &'static [i16]) {
        (self.shape, bytemuck::must_cast_slice(self.blocks))
    }
}

impl Default for Model {
    fn default() -> Model {
        let (shape, weights) = file::split(&BUILT_IN.0).expect("a test reads the built-in net");
        Model {
            shape,
            blocks: bytemuck::cast_slice(weights),
            simd: Simd::default(),
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Model").field(&self.shape).finish()
    }
}
