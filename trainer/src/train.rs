//! The `train` command: fits a model to games, and exports it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use amoba::internal::Rng;
use amoba::internal::net_file::{self, Shape};
use amoba_progress::Progress;
use amoba_records::write_atomically;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::checkpoint::Checkpoint;
use crate::corpus::{Corpus, Span};
use crate::descent::Descent;
use crate::learn::Learner;
use crate::learn::adam::State;
use crate::learn::linear::Linear;
use crate::learn::loss::Loss;
use crate::learn::network::Network;
use crate::learn::revive::revive;
use crate::learn::slim::slim;
use crate::recipe::{Schedule, Start, Surgery};
use crate::{measurement, plot, report, resume, targets};

pub const CHECKPOINT: &str = "checkpoint";
pub const NET: &str = "amoba.net";
const BATCH: usize = 1_024;
/// Games are read, unpacked and shuffled this many at a time, which bounds the memory.
const CHUNK_GAMES: usize = 2_048;
const MOST_HELD_OUT_GAMES: usize = 2_048;
const WARM_UP_STEPS: f64 = 100.0;
const MEASUREMENTS: usize = 12;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(60);

pub struct Training<'a> {
    start: Start,
    surgery: Surgery,
    schedule: Schedule,
    corpus: Corpus,
    folder: &'a Path,
}

impl<'a> Training<'a> {
    pub fn new(
        start: Start,
        schedule: Schedule,
        data: &[PathBuf],
        folder: &'a Path,
    ) -> Result<Training<'a>> {
        let corpus = Corpus::index(data)?;
        let (training, held_out) = (corpus.training.games, corpus.held_out.games);
        ensure!(
            training > 0 && held_out > 0,
            "{} games are too few to train on some and hold others out",
            training + held_out
        );
        Ok(Training {
            start,
            surgery: Surgery::default(),
            schedule,
            corpus,
            folder,
        })
    }

    pub fn after(self, surgery: Surgery) -> Self {
        Training { surgery, ..self }
    }

    /// Leaves `amoba.net`, `loss.svg` and `checkpoint` in the folder. A checkpoint of another run
    /// is refused, or with `may_restart` replaced.
    pub fn run(&self, may_restart: bool) -> Result<()> {
        fs::create_dir_all(self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        let (Shape::Network(layout), trained) = self.start else {
            return self.fit(&Linear, self.start.1, may_restart);
        };
        let (network, mut trained) = (Network::new(layout), trained.to_vec());
        if self.surgery.slim || self.surgery.revive {
            let samples = self.samples(&network, &self.chunk(0))?;
            if self.surgery.slim {
                trained = slim(&network, &trained, &samples);
            }
            if self.surgery.revive {
                trained = revive(&network, &trained, &samples);
            }
        }
        self.fit(&network, &trained, may_restart)
    }

    fn fit<L: Learner>(&self, learner: &L, trained: &[i16], may_restart: bool) -> Result<()> {
        let (shape, factors) = (self.start.0, learner.factors());
        let parameters = factors.first_parameters(trained.len(), &mut Rng::new(0));
        let mut state = self.resume(trained, parameters, may_restart)?;
        let base = learner.quantisation().dequantise(trained);
        let mut descent = Descent::new(learner, &factors, base);
        let held_out = self.samples(learner, &self.held_out_spans())?;

        let chunks = self.chunks_per_epoch() * usize::from(self.schedule.epochs);
        let mut progress = report::progress("chunks", state.chunks as u64, chunks as u64);
        self.introduce(&progress);
        let (mut loss, mut saved) = (Loss::default(), Instant::now());
        while state.chunks < chunks {
            let mut samples = self.samples(learner, &self.chunk(state.chunks))?;
            Rng::new(state.chunks as u64).shuffle(&mut samples);
            let batches = samples.len().div_ceil(BATCH).max(1);
            let size = samples.len().div_ceil(batches).max(1);
            for (i, batch) in samples.chunks(size).enumerate() {
                let done = (state.chunks as f64 + i as f64 / batches as f64) / chunks as f64;
                let warmth = (f64::from(state.adam.steps + 1) / WARM_UP_STEPS).min(1.0);
                let rate = self.schedule.rate * warmth * (1.0 - done);
                loss = loss + descent.step(&mut state.adam, batch, rate as f32);
            }
            descent.settle(&mut state.adam);
            state.chunks += 1;
            progress.reach(state.chunks as u64);

            let left = chunks - state.chunks;
            if left.is_multiple_of(chunks.div_ceil(MEASUREMENTS)) {
                let epochs = state.chunks as f64 / self.chunks_per_epoch() as f64;
                let (training, held_out) = (std::mem::take(&mut loss), descent.measure(&held_out));
                let (at, line) = measurement::summarise(epochs, training, held_out);
                state.history.push(at);
                progress.note(&line);
                write_atomically(&self.folder.join("loss.svg"), plot::losses(&state.history))?;
            }
            if left == 0 || saved.elapsed() >= BETWEEN_CHECKPOINTS {
                state.save(&self.folder.join(CHECKPOINT))?;
                saved = Instant::now();
            }
        }
        let stored = (learner.quantisation()).quantise(descent.settle(&mut state.adam));
        let path = self.folder.join(NET);
        write_atomically(&path, net_file::write(shape, &stored))?;
        report::finish(progress, &format!("wrote {}", path.display()));
        Ok(())
    }

    fn introduce(&self, progress: &Progress) {
        let Corpus {
            repeats, training, ..
        } = &self.corpus;
        if *repeats > 0 {
            progress.note(&format!(
                "dropped {repeats} repeated games; another --seed plays new ones"
            ));
        }
        progress.note(&format!(
            "learning {} games of {} positions",
            training.games, training.positions
        ));
    }

    fn resume(
        &self,
        trained: &[i16],
        parameters: Vec<f32>,
        may_restart: bool,
    ) -> Result<Checkpoint> {
        let (shape, mut inputs) = (self.start.0, self.corpus.checksum.clone());
        inputs.update(bytemuck::cast_slice(trained));
        let Schedule {
            epochs,
            rate,
            lambda,
        } = self.schedule;
        // Checkpoints hold this text, so its words must stay.
        let run = format!(
            "{} weights from {} parameters, {epochs} epochs, rate {rate}, hindsight {lambda}, {} games, inputs {:08x}",
            shape.weights(),
            parameters.len(),
            self.corpus.training.games,
            inputs.finalize()
        );
        let saved = Checkpoint::load(&self.folder.join(CHECKPOINT))?;
        let Some(state) = saved.filter(|state| state.run == run || !may_restart) else {
            return Ok(Checkpoint {
                run,
                chunks: 0,
                history: Vec::new(),
                adam: State::new(parameters),
            });
        };
        resume::ensure_same_run(self.folder, &state.run, &run)?;
        Ok(state)
    }

    fn chunks_per_epoch(&self) -> usize {
        self.corpus.training.games.div_ceil(CHUNK_GAMES)
    }

    /// The games of the chunk with this number. Each epoch deals them out anew.
    fn chunk(&self, number: usize) -> Vec<Span> {
        let (chunks, mut spans) = (self.chunks_per_epoch(), self.corpus.training.spans.clone());
        Rng::new((number / chunks) as u64).shuffle(&mut spans);
        let dealt = spans.into_iter().skip(number % chunks).step_by(chunks);
        dealt.collect()
    }

    fn held_out_spans(&self) -> Vec<Span> {
        let held_out = &self.corpus.held_out;
        let stride = held_out.games.div_ceil(MOST_HELD_OUT_GAMES);
        held_out.spans.iter().step_by(stride).copied().collect()
    }

    fn samples<L: Learner>(&self, learner: &L, spans: &[Span]) -> Result<Vec<L::Sample>> {
        let of_span = |&span: &Span| {
            let mut samples = Vec::new();
            for game in self.corpus.read(span)? {
                samples.extend(targets::samples(learner, &game, self.schedule.lambda)?);
            }
            Ok(samples)
        };
        let samples: Result<Vec<_>> = spans.par_iter().map(of_span).collect();
        Ok(samples?.into_iter().flatten().collect())
    }
}
