//! The games and arrays of a training run. They stay on disk, and only an index is kept.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::arrays::{self, Arrays};
use crate::game::Game;
use crate::game_file::{self, Reader};
use crate::learn::TrainingPosition;
use crate::targets::Targets;

/// One game in this many is never trained on.
const HELD_OUT: u32 = 40;
const SPAN_GAMES: u32 = u32::BITS;
/// The positions that take about as much memory as a game's.
const GAME_POSITIONS: usize = 32;
const SPAN_ROWS: usize = 256;

/// What is read, and shuffled, as one.
#[derive(Clone, Copy)]
pub enum Span {
    /// Up to [`SPAN_GAMES`] games that follow each other in one file, with a bit for each that is wanted.
    Games { file: u32, offset: u64, wanted: u32 },
    Rows {
        arrays: u32,
        first: usize,
        count: usize,
    },
}

/// The games that are trained on, or those that are held out.
#[derive(Default)]
pub struct Split {
    pub spans: Vec<Span>,
    pub games: usize,
    /// In those games.
    pub positions: usize,
    /// The positions in their branches, and in arrays.
    pub loose: usize,
}

#[derive(Default)]
pub struct Corpus {
    files: Vec<PathBuf>,
    arrays: Vec<Arrays>,
    pub training: Split,
    pub held_out: Split,
    /// Runs with the same seed and settings play the same games. This many were dropped.
    pub repeats: usize,
    /// Of all that is trained on.
    pub checksum: crc32fast::Hasher,
}

impl Corpus {
    /// What these files and folders hold. Each path must hold some games or arrays.
    pub fn index(paths: &[PathBuf]) -> Result<Corpus> {
        let (mut corpus, mut seen) = (Corpus::default(), HashSet::new());
        for path in paths {
            let count = |corpus: &Corpus| {
                corpus.training.games + corpus.held_out.games + corpus.repeats + corpus.arrays.len()
            };
            let before = count(&corpus);
            for file in game_file::files_at(path)? {
                let name = file.display().to_string();
                (corpus.add(file, &mut seen)).with_context(|| format!("cannot read {name}"))?;
            }
            for folder in arrays::folders_at(path)? {
                corpus.add_arrays(Arrays::open(folder)?)?;
            }
            ensure!(count(&corpus) > before, "{} holds no games", path.display());
        }
        Ok(corpus)
    }

    /// Reads every row, so that a wrong one shows before training starts. Neighbouring rows are
    /// from one game, so whole spans are held out.
    fn add_arrays(&mut self, arrays: Arrays) -> Result<()> {
        for (number, first) in (0u32..).zip((0..arrays.rows).step_by(SPAN_ROWS)) {
            let count = SPAN_ROWS.min(arrays.rows - first);
            let rows = arrays.read(first, count)?;
            let split = if number % HELD_OUT == 1 {
                &mut self.held_out
            } else {
                rows.iter()
                    .for_each(|row| row.hash_into(&mut self.checksum));
                &mut self.training
            };
            let arrays = self.arrays.len() as u32;
            split.spans.push(Span::Rows {
                arrays,
                first,
                count,
            });
            split.loose += count;
        }
        self.arrays.push(arrays);
        Ok(())
    }

    fn add(&mut self, path: PathBuf, seen: &mut HashSet<u64>) -> Result<()> {
        let (mut reader, file) = (Reader::open(&path)?, self.files.len() as u32);
        self.files.push(path);
        let (mut offset, mut number) = (reader.sound_bytes(), 0);
        while let Some(game) = reader.next_game()? {
            let bytes = game.to_bytes();
            if seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes)) {
                // The game alone decides, so it stays held out whatever else is in the data.
                let split = if crc32fast::hash(&bytes).is_multiple_of(HELD_OUT) {
                    &mut self.held_out
                } else {
                    self.checksum.update(&bytes);
                    &mut self.training
                };
                let wanted = 1 << (number % SPAN_GAMES);
                split.add((file, offset, wanted), &game);
            } else {
                self.repeats += 1;
            }
            number += 1;
            if number % SPAN_GAMES == 0 {
                offset = reader.sound_bytes();
            }
        }
        Ok(())
    }

    /// Visits the span's positions that a search would ask the model about.
    pub fn for_each(
        &self,
        span: Span,
        targets: Targets,
        visit: &mut dyn FnMut(&TrainingPosition),
    ) -> Result<()> {
        match span {
            Span::Games {
                file,
                offset,
                wanted,
            } => {
                let path = &self.files[file as usize];
                let mut read = || -> Result<()> {
                    let mut reader = Reader::open_at(path, offset)?;
                    for number in 0..=wanted.ilog2() {
                        let game = reader.next_game()?.context("it has become shorter")?;
                        if wanted >> number & 1 == 1 {
                            targets.for_each(&game, visit)?;
                        }
                    }
                    Ok(())
                };
                read().with_context(|| format!("cannot read {}", path.display()))
            }
            Span::Rows {
                arrays,
                first,
                count,
            } => {
                let rows = self.arrays[arrays as usize].read(first, count)?;
                rows.iter().for_each(|row| row.offer(visit));
                Ok(())
            }
        }
    }
}

impl Split {
    /// The games that would take as much memory as all of it.
    pub fn load(&self) -> usize {
        self.games + self.loose.div_ceil(GAME_POSITIONS)
    }

    fn add(&mut self, (file, offset, wanted): (u32, u64, u32), game: &Game) {
        match self.spans.last_mut() {
            Some(Span::Games {
                file: last_file,
                offset: last_offset,
                wanted: all,
            }) if (*last_file, *last_offset) == (file, offset) => *all |= wanted,
            _ => self.spans.push(Span::Games {
                file,
                offset,
                wanted,
            }),
        }
        self.games += 1;
        self.positions += game.turns.len();
        self.loose += game
            .turns
            .iter()
            .map(|turn| turn.branches.len())
            .sum::<usize>();
    }
}
