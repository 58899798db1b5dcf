//! The log. It never goes to stderr, which Piskvork reads as the engine's replies.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use env_logger::{Builder, Target};

pub(super) fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
}

/// Appends to the file, so two engines in one game can share it. `RUST_LOG` picks the level.
pub(super) fn log_to(path: &Path) -> Result<()> {
    let file = (File::options().create(true).append(true).open(path))
        .with_context(|| format!("cannot open the log file {}", path.display()))?;
    let (process, opened) = (std::process::id(), Instant::now());
    // Parsing a faulty filter would warn on stderr, so only a plain level is taken.
    let level = std::env::var("RUST_LOG")
        .ok()
        .and_then(|level| level.parse().ok());
    Builder::new()
        .filter_level(level.unwrap_or(log::LevelFilter::Info))
        .target(Target::Pipe(Box::new(file)))
        .format(move |line, record| {
            writeln!(
                line,
                "{process} {:.3} {}",
                opened.elapsed().as_secs_f64(),
                record.args()
            )
        })
        .try_init()?;
    Ok(())
}
