//! The `export` command: positions and their targets, for a teacher in any framework.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::arrays::Writer;
use crate::corpus::Corpus;
use crate::learn::TrainingPosition;
use crate::report;
use crate::targets::Targets;
use crate::variant::Variant;

#[derive(Args)]
pub struct Export {
    /// The games
    #[arg(long, value_name = "FILE_OR_DIR", num_args = 1.., required = true)]
    data: Vec<PathBuf>,
    /// A new or empty folder. It gets a folder of arrays for each rule and board
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    targets: Targets,
}

impl Export {
    pub fn run(&self) -> Result<()> {
        let (corpus, out) = (Corpus::index(&self.data)?, self.out.display());
        let is_empty = || {
            fs::create_dir_all(&self.out)
                .and_then(|()| fs::read_dir(&self.out))
                .map(|mut files| files.next().is_none())
        };
        ensure!(
            is_empty().with_context(|| format!("cannot write in {out}"))?,
            "{out} is not empty, and a teacher's labels could be lost; use a new folder"
        );

        // An array's header holds its length, so the positions are counted first.
        let mut counts: Vec<(Variant, u64)> = Vec::new();
        self.for_each(&corpus, |variant, _| {
            match counts.iter_mut().find(|(known, _)| *known == variant) {
                Some((_, count)) => *count += 1,
                None => counts.push((variant, 1)),
            }
            Ok(())
        })?;
        let create = |&(variant, rows): &(Variant, u64)| Writer::create(&self.out, variant, rows);
        let mut writers = counts.iter().map(create).collect::<Result<Vec<_>>>()?;
        self.for_each(&corpus, |variant, position| {
            let place = counts.iter().position(|&(known, _)| known == variant);
            writers[place.context("the games have changed meanwhile")?].push(position)
        })?;
        for (writer, (_, rows)) in writers.into_iter().zip(counts) {
            report::result(&format!(
                "{} holds {rows} positions",
                writer.finish()?.display()
            ));
        }
        Ok(())
    }

    fn for_each(
        &self,
        corpus: &Corpus,
        mut visit: impl FnMut(Variant, &TrainingPosition) -> Result<()>,
    ) -> Result<()> {
        for &span in corpus.training.spans.iter().chain(&corpus.held_out.spans) {
            let mut outcome = Ok(());
            corpus.for_each(span, self.targets, &mut |position| {
                let (rule, size) = (position.board.rule(), position.board.size());
                if outcome.is_ok() {
                    outcome = visit(Variant { rule, size }, position);
                }
            })?;
            outcome?;
        }
        Ok(())
    }
}
