//! The `train` command: fits a model to games, and exports it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use amoba::internal::Rng;
use amoba::internal::net_file::{self, Shape};
use amoba_records::write_atomically;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::checkpoint::Checkpoint;
use crate::descent::Descent;
use crate::game::Game;
use crate::learn::Learner;
use crate::learn::adam::Adam;
use crate::learn::linear::Linear;
use crate::learn::loss::Loss;
use crate::learn::network::Network;
use crate::progress::Progress;
use crate::recipe::Recipe;
use crate::{game_file, lessons, measurement, plot, resume};

pub const CHECKPOINT: &str = "checkpoint";
const BATCH: usize = 512;
/// Games are unpacked and shuffled this many at a time, as samples are far larger than games.
const CHUNK_GAMES: usize = 2_048;
const MOST_HELD_OUT_GAMES: usize = 2_048;
const WARM_UP_STEPS: f64 = 100.0;
const MEASUREMENTS: usize = 12;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(60);

/// Leaves `amoba.net`, `loss.svg` and `checkpoint` in `folder`.
pub fn run(recipe: &Recipe, data: &[PathBuf], folder: &Path) -> Result<()> {
    let (shape, start) = recipe.start()?;
    let mut games = game_file::read_all(data)?;
    let repeats = drop_repeats(&mut games);
    let (held_out, training): (Vec<_>, Vec<_>) = games.into_iter().partition(lessons::is_held_out);
    ensure!(
        !held_out.is_empty() && !training.is_empty(),
        "{} games are too few to train on some and hold others out",
        held_out.len() + training.len()
    );
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let course = Course {
        recipe,
        start,
        training,
        held_out,
        repeats,
        folder,
    };
    match shape {
        Shape::Linear => course.teach(&Linear),
        Shape::Network(layout) => course.teach(&Network(layout)),
    }
}

/// Runs with the same seed and settings play the same games. Gives how many were dropped.
fn drop_repeats(games: &mut Vec<Game>) -> usize {
    let (before, mut seen) = (games.len(), HashSet::new());
    games.retain(|game| seen.insert(game.to_bytes()));
    before - games.len()
}

struct Course<'a> {
    recipe: &'a Recipe,
    start: Option<&'a [i16]>,
    training: Vec<Game>,
    held_out: Vec<Game>,
    repeats: usize,
    folder: &'a Path,
}

impl Course<'_> {
    fn teach<L: Learner>(&self, learner: &L) -> Result<()> {
        let (shape, factors) = (learner.shape(), learner.factors());
        let (base, parameters) = match self.start {
            Some(weights) => (learner.dequantise(weights), vec![0.0; factors.parameters()]),
            None => (
                vec![0.0; shape.weights()],
                factors.random_parameters(&mut Rng::new(0)),
            ),
        };
        let mut state = self.resume(shape, parameters)?;
        let mut descent = Descent::new(learner, &factors, base, &state.adam);
        let stride = self.held_out.len().div_ceil(MOST_HELD_OUT_GAMES);
        let held_out = self.samples(learner, self.held_out.iter().step_by(stride).collect())?;

        let chunks = self.chunks();
        let mut progress = Progress::new("chunks", state.chunks as u64, chunks.len() as u64);
        if self.repeats > 0 {
            progress.say(&format!(
                "dropped {} repeated games; another --seed plays new ones",
                self.repeats
            ));
        }
        let positions: usize = self.training.iter().map(|game| game.turns.len()).sum();
        progress.say(&format!(
            "learning {} games of {positions} positions",
            self.training.len()
        ));
        let (mut loss, mut saved) = (Loss::default(), Instant::now());
        while let Some(games) = chunks.get(state.chunks) {
            let mut samples = self.samples(learner, games.clone())?;
            Rng::new(state.chunks as u64).shuffle(&mut samples);
            let batches = samples.len().div_ceil(BATCH).max(1);
            for (i, batch) in samples
                .chunks(samples.len().div_ceil(batches).max(1))
                .enumerate()
            {
                let done = (state.chunks as f64 + i as f64 / batches as f64) / chunks.len() as f64;
                let warmth = (f64::from(state.adam.steps + 1) / WARM_UP_STEPS).min(1.0);
                let rate = self.recipe.rate * warmth * (1.0 - done);
                loss = loss + descent.step(&mut state.adam, batch, rate as f32);
            }
            state.chunks += 1;
            progress.reach(state.chunks as u64);

            let left = chunks.len() - state.chunks;
            if left.is_multiple_of(chunks.len().div_ceil(MEASUREMENTS)) {
                let epochs =
                    f64::from(self.recipe.epochs) * state.chunks as f64 / chunks.len() as f64;
                let (at, line) = measurement::summarise(
                    epochs,
                    std::mem::take(&mut loss),
                    descent.measure(&held_out),
                );
                state.history.push(at);
                progress.say(&line);
                write_atomically(&self.folder.join("loss.svg"), plot::losses(&state.history))?;
            }
            if left == 0 || saved.elapsed() >= BETWEEN_CHECKPOINTS {
                state.save(&self.folder.join(CHECKPOINT))?;
                saved = Instant::now();
            }
        }
        let path = self.folder.join("amoba.net");
        write_atomically(
            &path,
            net_file::write(shape, &learner.quantise(descent.weights())),
        )?;
        progress.finish(&format!("wrote {}", path.display()));
        Ok(())
    }

    fn resume(&self, shape: Shape, parameters: Vec<f32>) -> Result<Checkpoint> {
        let mut inputs = crc32fast::Hasher::new();
        (self.training.iter()).for_each(|game| inputs.update(&game.to_bytes()));
        (self.start.unwrap_or_default().iter())
            .for_each(|weight| inputs.update(&weight.to_le_bytes()));
        let Recipe {
            epochs,
            rate,
            hindsight,
            ..
        } = self.recipe;
        let run = format!(
            "{} weights from {} parameters, {epochs} epochs, rate {rate}, hindsight {hindsight}, {} games, inputs {:08x}",
            shape.weights(),
            parameters.len(),
            self.training.len(),
            inputs.finalize()
        );
        let Some(state) = Checkpoint::load(&self.folder.join(CHECKPOINT))? else {
            return Ok(Checkpoint {
                run,
                chunks: 0,
                history: Vec::new(),
                adam: Adam::new(parameters),
            });
        };
        resume::ensure_same_run(self.folder, &state.run, &run)?;
        Ok(state)
    }

    /// Every epoch's games, in a new order each time.
    fn chunks(&self) -> Vec<Vec<&Game>> {
        let (mut games, mut rng): (Vec<&Game>, _) = (self.training.iter().collect(), Rng::new(1));
        let size = games.len().div_ceil(games.len().div_ceil(CHUNK_GAMES));
        let epoch = |_| {
            rng.shuffle(&mut games);
            games.chunks(size).map(<[_]>::to_vec).collect::<Vec<_>>()
        };
        (0..self.recipe.epochs).flat_map(epoch).collect()
    }

    fn samples<L: Learner>(&self, learner: &L, games: Vec<&Game>) -> Result<Vec<L::Sample>> {
        let of_game = |game| lessons::samples(learner, game, self.recipe.hindsight);
        let samples: Result<Vec<_>> = games.into_par_iter().map(of_game).collect();
        Ok(samples?.into_iter().flatten().collect())
    }
}
