//! The `train` command: fits a model to games, and exports it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use amoba::internal::{Rng, net_file};
use amoba_progress::Progress;
use amoba_records::write_atomically;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::checkpoint::Checkpoint;
use crate::corpus::{Corpus, Span};
use crate::descent::Descent;
use crate::learn::adam::State;
use crate::learn::factors::Factors;
use crate::learn::linear::Linear;
use crate::learn::loss::Loss;
use crate::learn::network::Network;
use crate::learn::revive::revive;
use crate::learn::slim::slim;
use crate::learn::{Learner, TrainingPosition};
use crate::recipe::{Refinement, Schedule, Start};
use crate::targets::USUAL_TEMPERATURE;
use crate::{measurement, older_run, plot, report, resume};

pub const CHECKPOINT: &str = "checkpoint";
pub const NET: &str = "amoba.net";
const PLOT: &str = "loss.svg";
const BATCH: usize = 1_024;
/// Games are read, unpacked and shuffled this many at a time, which bounds the memory.
const CHUNK_GAMES: usize = 2_048;
const MOST_HELD_OUT_GAMES: usize = 2_048;
const WARM_UP_STEPS: f64 = 100.0;
const MEASUREMENTS: usize = 12;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(60);

pub struct Training<'a> {
    start: Start,
    refinement: Refinement,
    schedule: Schedule,
    corpus: Corpus,
    folder: &'a Path,
}

impl<'a> Training<'a> {
    pub fn new(
        start: Start,
        schedule: Schedule,
        refinement: Refinement,
        data: &[PathBuf],
        folder: &'a Path,
    ) -> Result<Training<'a>> {
        let corpus = Corpus::index(data)?;
        let (training, held_out) = (corpus.training.load(), corpus.held_out.load());
        ensure!(
            training > 0 && held_out > 0,
            "{} games are too few to train on some and hold others out",
            training + held_out
        );
        Ok(Training {
            start,
            refinement,
            schedule,
            corpus,
            folder,
        })
    }

    /// Leaves `amoba.net`, `loss.svg` and `checkpoint` in the folder. A checkpoint of another run
    /// is refused, and so is a net or a plot that this run did not make. With `may_restart` they
    /// are replaced.
    pub fn run(&self, may_restart: bool) -> Result<()> {
        fs::create_dir_all(self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        let Some(planes) = self.start.planes else {
            return self.fit(&Linear, &self.start.weights, may_restart);
        };
        let (mut network, mut trained) = (Network::new(planes), self.start.weights.clone());
        network.focus = self.refinement.focus as f32;
        if self.refinement.slim || self.refinement.revive {
            let samples = self.samples(&network, &self.chunk(0))?;
            if self.refinement.slim {
                trained = slim(&network, &trained, &samples);
            }
            if self.refinement.revive {
                trained = revive(&network, &trained, &samples);
            }
        }
        self.fit(&network, &trained, may_restart)
    }

    fn fit<L: Learner>(&self, learner: &L, trained: &[i16], may_restart: bool) -> Result<()> {
        let factors = learner.factors();
        let parameters = factors.first_parameters(learner.is_fresh(trained), &mut Rng::new(0));
        let mut state = self.resume(&factors, trained, parameters, may_restart)?;
        let base = learner.quantisation().dequantise(trained);
        let mut descent = Descent::new(learner, &factors, base);
        let held_out = self.samples(learner, &self.held_out_spans())?;

        let chunks = self.chunks_per_epoch() * usize::from(self.schedule.epochs);
        if state.chunks < chunks && !may_restart {
            resume::ensure_absent(&self.folder.join(NET))?;
        }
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
                write_atomically(&self.folder.join(PLOT), plot::losses(&state.history))?;
            }
            if left == 0 || saved.elapsed() >= BETWEEN_CHECKPOINTS {
                state.save(&self.folder.join(CHECKPOINT))?;
                saved = Instant::now();
            }
        }
        // The parameters are what is added to the first net.
        let share = 1.0 - self.refinement.keep as f32;
        (state.adam.parameters.iter_mut()).for_each(|parameter| *parameter *= share);
        let stored = (learner.quantisation()).quantise(descent.settle(&mut state.adam));
        let path = self.folder.join(NET);
        let net = net_file::write(learner.shape(&stored), &stored);
        match may_restart {
            true => write_atomically(&path, net)?,
            false => resume::write_net_once(&path, &net)?,
        }
        drop(progress);
        report::result(&format!("wrote {}", path.display()));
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
            "learning {} games of {} positions, and {} positions besides",
            training.games, training.positions, training.loose
        ));
    }

    fn resume(
        &self,
        factors: &Factors,
        trained: &[i16],
        parameters: Vec<f32>,
        may_restart: bool,
    ) -> Result<Checkpoint> {
        let new = Checkpoint {
            run: self.describe(factors.runs() * factors.width, parameters.len(), trained),
            chunks: 0,
            history: Vec::new(),
            adam: State::new(parameters),
        };
        let path = self.folder.join(CHECKPOINT);
        let mut saved = Checkpoint::load(&path)?;
        if let (Some(saved), Some(planes)) = (&mut saved, self.start.planes) {
            let describe =
                |weights, parameters, trained: &[i16]| self.describe(weights, parameters, trained);
            older_run::convert(saved, &new.run, planes, factors, trained, describe);
        }
        let Some(state) = saved.filter(|state| state.run == new.run || !may_restart) else {
            if !may_restart {
                resume::ensure_absent(&self.folder.join(NET))?;
                resume::ensure_absent(&self.folder.join(PLOT))?;
            }
            new.save(&path)?;
            return Ok(new);
        };
        resume::ensure_same_run(self.folder, &state.run, &new.run)?;
        Ok(state)
    }

    /// Text that is equal only for the same run. Checkpoints hold it, so its words must stay.
    fn describe(&self, weights: usize, parameters: usize, trained: &[i16]) -> String {
        let mut inputs = self.corpus.checksum.clone();
        inputs.update(bytemuck::cast_slice(trained));
        let Schedule {
            epochs,
            rate,
            targets,
        } = self.schedule;
        let mut run = format!(
            "{weights} weights from {parameters} parameters, {epochs} epochs, rate {rate}, hindsight {}, {} games, inputs {:08x}",
            targets.lambda,
            self.corpus.training.games,
            inputs.finalize()
        );
        if targets.temperature != USUAL_TEMPERATURE {
            run += &format!(", temperature {}", targets.temperature);
        }
        let Refinement { focus, keep, .. } = self.refinement;
        if focus > 0.0 || keep > 0.0 {
            run += &format!(", focus {focus}, keep {keep}");
        }
        run
    }

    fn chunks_per_epoch(&self) -> usize {
        self.corpus.training.load().div_ceil(CHUNK_GAMES)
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
        let stride = held_out.load().div_ceil(MOST_HELD_OUT_GAMES);
        held_out.spans.iter().step_by(stride).copied().collect()
    }

    fn samples<L: Learner>(&self, learner: &L, spans: &[Span]) -> Result<Vec<L::Sample>> {
        let of_span = |&span: &Span| {
            let mut samples = Vec::new();
            let mut keep = |position: &TrainingPosition| samples.push(learner.sample(position));
            (self.corpus).for_each(span, self.schedule.targets, &mut keep)?;
            Ok(samples)
        };
        let samples: Result<Vec<_>> = spans.par_iter().map(of_span).collect();
        Ok(samples?.into_iter().flatten().collect())
    }
}
