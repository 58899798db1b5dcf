//! The positions that games start from.

mod built_in;

use std::{collections::HashSet, hash::Hash, path::Path};

use amoba::Point;
use amoba::internal::{Symmetry, file::entries_of};
use amoba_progress::say;
use amoba_records::{Size, pos};
use amoba_stats::Draws;
use anyhow::{Context, Result, ensure};

use crate::referee::{Board, Rule};

pub use built_in::native_size;

pub type Opening = Vec<Point>;

/// The openings in a file or folder, or else the built-in ones. Repeats are dropped.
pub fn load(source: Option<&Path>, rule: Rule, size: u8) -> Result<Vec<Opening>> {
    let openings = match source {
        None => built_in::openings(rule, size),
        Some(folder) if folder.is_dir() => read_folder(folder, rule, size)?,
        Some(file) => read_file(file, rule, size)?,
    };
    Ok(distinct(openings))
}

fn read_folder(folder: &Path, rule: Rule, size: u8) -> Result<Vec<Opening>> {
    let (files, others): (Vec<_>, _) = entries_of(folder)?.into_iter().partition(|it| it.is_file());
    for path in others.iter().map(|it| it.display()) {
        say(&format!("warning: left out {path}, which is no file"));
    }
    ensure!(
        !files.is_empty(),
        "{} holds no file of openings",
        folder.display()
    );
    Ok(files
        .iter()
        .map(|file| read_file(file, rule, size))
        .collect::<Result<Vec<_>>>()?
        .concat())
}

fn read_file(file: &Path, rule: Rule, size: u8) -> Result<Vec<Opening>> {
    let warn = |what| say(&format!("warning: {}: left out {what}", file.display()));
    let openings = amoba_records::openings::read(file, Size::square(size), warn)?;
    for (number, opening) in (1..).zip(&openings) {
        let place = || {
            format!(
                "{}: opening {number} ({}) under {rule}",
                file.display(),
                pos::write(opening)
            )
        };
        Board::after(rule, size, opening).with_context(place)?;
    }
    Ok(openings)
}

/// The order of play. With `mirror`, every opening is used once before any returns as an image.
pub fn arrange(mut openings: Vec<Opening>, size: u8, seed: u64, mirror: bool) -> Vec<Opening> {
    Draws::new(seed).shuffle(&mut openings);
    let symmetries = if mirror { 0..SYMMETRIES } else { 0..1 };
    distinct(symmetries.flat_map(|symmetry| {
        openings
            .iter()
            .map(move |opening| image(opening, symmetry, size))
    }))
}

const SYMMETRIES: u8 = 8;

fn image(opening: &[Point], symmetry: u8, size: u8) -> Opening {
    let image = |&point| Symmetry(symmetry).apply_on(point, size, size);
    opening.iter().map(image).collect()
}

/// The stones with their colours, whatever order they were played in.
fn position(opening: &[Point]) -> Vec<(Point, usize)> {
    let mut stones: Vec<_> = opening
        .iter()
        .enumerate()
        .map(|(index, &point)| (point, index % 2))
        .collect();
    stones.sort();
    stones
}

/// A key that an opening shares with its mirror images and rotations, and with no other.
pub fn shape(opening: &[Point], size: u8) -> impl Hash + Eq + use<> {
    (0..SYMMETRIES)
        .map(|symmetry| position(&image(opening, symmetry, size)))
        .min()
}

fn distinct(openings: impl IntoIterator<Item = Opening>) -> Vec<Opening> {
    let mut seen = HashSet::new();
    openings
        .into_iter()
        .filter(|opening| seen.insert(position(opening)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirroring_adds_each_distinct_image_once() {
        let images = |opening| {
            let arranged = arrange(vec![pos::parse(opening).unwrap()], 15, 0, true);
            arranged
                .iter()
                .map(|image| pos::write(image))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            images("b1"),
            ["b1", "n1", "b15", "n15", "a2", "a14", "o2", "o14"]
        );
        assert_eq!(images("h8h9"), ["h8h9", "h8h7", "h8i8", "h8g8"]);
        assert_eq!(images("g8h8i8"), ["g8h8i8", "h7h8h9"]);
    }
}
