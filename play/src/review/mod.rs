//! `amoba review`: winning chances through a game, and the moves that decided it.

mod analysis;
mod findings;
mod graph;
mod screen;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use amoba::{Control, Rule};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use crate::notation::parse_seconds;
use crate::record::{self, Reading};
use crate::ui::{self, Theme};
use analysis::{Review, analyse};
pub use screen::ReviewScreen;

const USUAL_TIME: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Options {
    /// The game: .sgf, .psq, .rec, .pos, .sav or a text file with a pos string
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// How long to think about each move [default: 0.3]
    #[arg(long, value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Print the review, as happens when the output is not a terminal
    #[arg(long)]
    text: bool,
}

pub fn run(options: &Options, theme: Theme) -> Result<()> {
    let (record, game) = record::load(&options.file, options.reading, Rule::default())?;
    ensure!(
        game.ply() > 0,
        "{}: the game has no moves",
        options.file.display()
    );
    let time = options.seconds.unwrap_or(USUAL_TIME);
    let mut review = Review::new(&game, record.names, record.winner);
    if ui::is_interactive() && !options.text {
        return ui::show(ReviewScreen::new(review, time), theme);
    }
    let progress = ProgressBar::new(game.ply() as u64);
    analyse(game, time, &Control::default(), |judgement| {
        review.add(judgement);
        progress.inc(1);
    })?;
    progress.finish_and_clear();
    Ok(io::stdout().write_all(text::report(&review).as_bytes())?)
}
