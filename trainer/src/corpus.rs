//! The games of a training run. They stay on disk, and only an index is kept.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::game::Game;
use crate::game_file::{self, Reader};

/// One game in this many is never trained on.
const HELD_OUT: u32 = 40;
const SPAN_GAMES: u32 = u32::BITS;

/// Up to [`SPAN_GAMES`] games that follow each other in one file. They are shuffled as one.
#[derive(Clone, Copy)]
pub struct Span {
    file: u32,
    offset: u64,
    /// A bit for each game that is wanted.
    wanted: u32,
}

/// The games that are trained on, or those that are held out.
#[derive(Default)]
pub struct Split {
    pub spans: Vec<Span>,
    pub games: usize,
    pub positions: usize,
}

#[derive(Default)]
pub struct Corpus {
    files: Vec<PathBuf>,
    pub training: Split,
    pub held_out: Split,
    /// Runs with the same seed and settings play the same games. This many were dropped.
    pub repeats: usize,
    /// Of the training games.
    pub checksum: crc32fast::Hasher,
}

impl Corpus {
    /// The games in these files, and in the game files of these folders. Each path must hold some.
    pub fn index(paths: &[PathBuf]) -> Result<Corpus> {
        let (mut corpus, mut seen) = (Corpus::default(), HashSet::new());
        for path in paths {
            let before = seen.len() + corpus.repeats;
            for file in game_file::files_at(path)? {
                let name = file.display().to_string();
                (corpus.add(file, &mut seen)).with_context(|| format!("cannot read {name}"))?;
            }
            let has_games = seen.len() + corpus.repeats > before;
            ensure!(has_games, "{} holds no games", path.display());
        }
        Ok(corpus)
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
                split.add(
                    Span {
                        file,
                        offset,
                        wanted,
                    },
                    &game,
                );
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

    pub fn read(&self, span: Span) -> Result<Vec<Game>> {
        let path = &self.files[span.file as usize];
        let read = || -> Result<_> {
            let (mut reader, mut games) = (Reader::open_at(path, span.offset)?, Vec::new());
            for number in 0..=span.wanted.ilog2() {
                let game = reader.next_game()?.context("it has become shorter")?;
                games.extend((span.wanted >> number & 1 == 1).then_some(game));
            }
            Ok(games)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}

impl Split {
    fn add(&mut self, span: Span, game: &Game) {
        match self.spans.last_mut() {
            Some(last) if (last.file, last.offset) == (span.file, span.offset) => {
                last.wanted |= span.wanted;
            }
            _ => self.spans.push(span),
        }
        self.games += 1;
        self.positions += game.turns.len();
    }
}
