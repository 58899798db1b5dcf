//! From training positions to arrays.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use amoba::internal::Cell;
use amoba_records::write_atomically;
use anyhow::{Context, Result};
use npyz::{AutoSerialize, NpyWriter, WriteOptions, WriterBuilder};

use super::{BOARDS, LAST_MOVES, MANIFEST, Manifest, NO_MOVE, POLICIES, VALUES, VERSION};
use crate::learn::TrainingPosition;
use crate::variant::Variant;

type Array<T> = NpyWriter<T, BufWriter<File>>;

pub struct Writer {
    folder: PathBuf,
    variant: Variant,
    boards: Array<i8>,
    last_moves: Array<i16>,
    values: Array<f32>,
    policies: Array<f32>,
}

fn create<T: AutoSerialize>(path: PathBuf, shape: &[u64]) -> io::Result<Array<T>> {
    let options = WriteOptions::new().default_dtype().shape(shape);
    options
        .writer(BufWriter::new(File::create_new(path)?))
        .begin_nd()
}

fn unwritable(folder: &Path) -> String {
    format!("cannot write in {}", folder.display())
}

impl Writer {
    /// Starts the variant's folder in `parent`.
    pub fn create(parent: &Path, variant: Variant, rows: u64) -> Result<Writer> {
        let Variant { rule, size } = variant;
        let folder = parent.join(format!("{rule}-{}x{}", size.width(), size.height()));
        let grids = [rows, size.height().into(), size.width().into()];
        let begin = || -> io::Result<Writer> {
            fs::create_dir(&folder)?;
            Ok(Writer {
                boards: create(folder.join(BOARDS), &grids)?,
                last_moves: create(folder.join(LAST_MOVES), &[rows, 2])?,
                values: create(folder.join(VALUES), &[rows])?,
                policies: create(folder.join(POLICIES), &grids)?,
                folder: folder.clone(),
                variant,
            })
        };
        begin().with_context(|| unwritable(&folder))
    }

    pub fn push(&mut self, position: &TrainingPosition) -> Result<()> {
        let (board, size) = (position.board, self.variant.size);
        let place = |cell: Cell| size.place_of(cell.point());
        let (mut stones, mut policy) = (vec![0; size.area()], vec![0.0; size.area()]);
        for (color, sign) in [(board.to_move(), 1), (!board.to_move(), -1)] {
            (board.stones_of(color).iter()).for_each(|cell| stones[place(cell)] = sign);
        }
        for (&cell, &chance) in position.moves.iter().zip(position.chances) {
            policy[place(cell)] = chance;
        }
        let last_moves = [0, 1].map(|age| match board.last_move(age) {
            Cell::NONE => NO_MOVE,
            cell => place(cell) as i16,
        });
        let mut write = || {
            self.boards.extend(stones.drain(..))?;
            self.last_moves.extend(last_moves)?;
            self.values.push(&position.value)?;
            self.policies.extend(policy.drain(..))
        };
        write().with_context(|| unwritable(&self.folder))
    }

    /// Gives the folder.
    pub fn finish(self) -> Result<PathBuf> {
        let flush = || {
            self.boards.finish()?;
            self.last_moves.finish()?;
            self.values.finish()?;
            self.policies.finish()
        };
        flush().with_context(|| unwritable(&self.folder))?;
        let manifest = Manifest {
            version: VERSION,
            rule: self.variant.rule.to_string(),
        };
        write_atomically(
            &self.folder.join(MANIFEST),
            serde_json::to_vec_pretty(&manifest)?,
        )?;
        Ok(self.folder)
    }
}
