//! From arrays, which another program may have rewritten, to training positions.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use amoba::internal::file::entries_of;
use amoba::internal::{Board, Cell};
use amoba::{Position, Size};
use amoba_records::json;
use anyhow::{Context, Result, bail, ensure};
use half::f16;
use npyz::{Deserialize, NpyFile, NpyReader, Order};

use super::{BOARDS, LAST_MOVES, MANIFEST, Manifest, NO_MOVE, POLICIES, VALUES, VERSION};
use crate::learn::TrainingPosition;
use crate::targets::{self, LEAST_ODDS};
use crate::variant::Variant;

type Source = BufReader<File>;

/// The folder itself if it holds arrays, and else those of its folders that do.
pub fn folders_at(path: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = vec![path.to_owned()];
    if path.is_dir() && !path.join(BOARDS).exists() {
        folders = entries_of(path)?;
    }
    folders.retain(|folder| folder.join(BOARDS).exists());
    Ok(folders)
}

/// A folder of arrays whose shapes agree.
pub struct Arrays {
    folder: PathBuf,
    variant: Variant,
    pub rows: usize,
}

pub struct Row {
    position: Position,
    value: f32,
    /// The best first.
    odds: Vec<(Cell, f32)>,
}

impl Row {
    pub fn offer(&self, visit: &mut dyn FnMut(&TrainingPosition)) {
        targets::offer(&Board::new(&self.position), self.value, &self.odds, visit);
    }

    pub fn hash_into(&self, hasher: &mut crc32fast::Hasher) {
        hasher.update(&[self.position.rule().number() as u8]);
        (self.position.stones().iter()).for_each(|(at, _)| hasher.update(&[at.x, at.y]));
        hasher.update(&self.value.to_le_bytes());
        for (cell, odds) in &self.odds {
            hasher.update(&[(cell.index() as u32).to_le_bytes(), odds.to_le_bytes()].concat());
        }
    }
}

impl Arrays {
    pub fn open(folder: PathBuf) -> Result<Arrays> {
        let rule = in_file(&folder, MANIFEST, |path| {
            let manifest: Manifest = json::parse(&fs::read(path)?, VERSION)?;
            manifest.rule.parse()
        })?;
        let (rows, size) = in_file(&folder, BOARDS, |path| {
            let &[rows, height, width] = open(path)?.shape() else {
                bail!("its dimensions must be positions, height and width");
            };
            let side = |side: u64| u8::try_from(side).unwrap_or(u8::MAX);
            Ok((rows, Size::new(side(width), side(height))?))
        })?;
        let grids = [rows, size.height().into(), size.width().into()];
        for (name, wanted) in [
            (LAST_MOVES, &[rows, 2][..]),
            (VALUES, &[rows]),
            (POLICIES, &grids),
        ] {
            in_file(&folder, name, |path| {
                // Frameworks often flatten a grid, or give a value a dimension of its own.
                let shape = open(path)?.shape().to_vec();
                let row = |shape: &[u64]| {
                    shape
                        .iter()
                        .skip(1)
                        .fold(1, |row: u64, &side| row.saturating_mul(side))
                };
                ensure!(
                    shape.first() == Some(&rows) && row(&shape) == row(wanted),
                    "its shape is {shape:?}, and {BOARDS} calls for {wanted:?}"
                );
                Ok(())
            })?;
        }
        Ok(Arrays {
            folder,
            variant: Variant { rule, size },
            rows: rows.try_into()?,
        })
    }

    pub fn read(&self, first: usize, count: usize) -> Result<Vec<Row>> {
        let area = self.variant.size.area();
        let read = |name, row: usize| {
            in_file(&self.folder, name, |path| {
                numbers(path, first * row, count * row)
            })
        };
        let (boards, last_moves) = (read(BOARDS, area)?, read(LAST_MOVES, 2)?);
        let (values, policies) = (read(VALUES, 1)?, read(POLICIES, area)?);
        let row = |i: usize| {
            let grid = i * area..(i + 1) * area;
            let position = self.position(&boards[grid.clone()], &last_moves[2 * i..][..2])?;
            let value = values[i];
            ensure!(
                (0.0..=1.0).contains(&value),
                "{VALUES} has {value}, not a result from 0 to 1"
            );
            let odds = self.odds(&policies[grid], &boards[i * area..])?;
            Ok(Row {
                position,
                value,
                odds,
            })
        };
        let place = |i| format!("cannot read row {} of {}", first + i, self.folder.display());
        (0..count)
            .map(|i| row(i).with_context(|| place(i)))
            .collect()
    }

    /// Only the last two moves' order is known, and the net asks for no more.
    fn position(&self, stones: &[f32], last_moves: &[f32]) -> Result<Position> {
        // The side that moved last comes first.
        let mut sides = [Vec::new(), Vec::new()];
        for (place, &stone) in stones
            .iter()
            .enumerate()
            .filter(|(_, stone)| **stone != 0.0)
        {
            ensure!(stone.abs() == 1.0, "{BOARDS} has {stone}, not 1, -1 or 0");
            sides[usize::from(stone > 0.0)].push(place);
        }
        let [theirs, ours] = sides.each_ref().map(Vec::len);
        ensure!(
            theirs == ours || theirs == ours + 1,
            "{BOARDS} gives the side to move {ours} stones and the other {theirs}"
        );
        for (places, &last) in sides.iter_mut().zip(last_moves) {
            match places.iter().position(|&place| place as f32 == last) {
                Some(i) => places.swap(0, i),
                None => ensure!(
                    last == f32::from(NO_MOVE),
                    "{LAST_MOVES} has {last}, where that side has no stone"
                ),
            }
        }
        let moves = (0..theirs + ours)
            .rev()
            .map(|age| self.variant.size.point_at(sides[age % 2][age / 2]));
        Position::from_moves(self.variant.rule, self.variant.size, moves)
    }

    /// What a teacher gives to cells that are taken is left out.
    fn odds(&self, chances: &[f32], stones: &[f32]) -> Result<Vec<(Cell, f32)>> {
        if let Some(wrong) = chances.iter().find(|chance| !(0.0..=1.0).contains(*chance)) {
            bail!("{POLICIES} has {wrong}, not a chance from 0 to 1");
        }
        let free =
            || (0..chances.len()).filter(|&place| stones[place] == 0.0 && chances[place] > 0.0);
        let top = free().map(|place| chances[place]).fold(0.0, f32::max);
        let odds = free().map(|place| {
            (
                Cell::at(self.variant.size.point_at(place)),
                chances[place] / top,
            )
        });
        let mut odds: Vec<_> = odds.filter(|&(_, odds)| odds >= LEAST_ODDS).collect();
        odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(odds)
    }
}

fn in_file<T>(folder: &Path, name: &str, read: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let path = folder.join(name);
    read(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn open(path: &Path) -> Result<NpyFile<Source>> {
    let file = NpyFile::new(BufReader::new(File::open(path)?))?;
    ensure!(
        file.order() == Order::C,
        "it is in Fortran order; save numpy.ascontiguousarray of it"
    );
    Ok(file)
}

/// Some of an array's numbers, of whichever type it was saved in.
fn numbers(path: &Path, first: usize, count: usize) -> Result<Vec<f32>> {
    fn take<T: Deserialize>(
        mut array: NpyReader<T, Source>,
        first: usize,
        count: usize,
        convert: fn(T) -> f32,
    ) -> Result<Vec<f32>> {
        array.seek_to(first as u64)?;
        let numbers = array.take(count).map(|number| number.map(convert));
        let numbers: Vec<f32> = numbers.collect::<Result<_, _>>().context("it is cut off")?;
        ensure!(numbers.len() == count, "it has become shorter");
        Ok(numbers)
    }
    let mut file = open(path)?;
    macro_rules! read_as {
        ($($type:ty => $convert:expr),*) => {$(
            file = match file.try_data::<$type>() {
                Ok(array) => return take(array, first, count, $convert),
                Err(file) => file,
            };
        )*};
    }
    read_as!(
        i8 => f32::from, i16 => f32::from, i32 => |n| n as f32, i64 => |n| n as f32,
        f16 => f32::from, f32 => f32::from, f64 => |n| n as f32
    );
    bail!(
        "it holds {}, not signed integers or floats",
        file.dtype().descr()
    )
}
