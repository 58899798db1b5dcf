//! `amoba review`: winning chances through a game, and the moves that decided it.

mod graph;
mod screen;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use amoba::{Color, Rule};
use amoba_progress::Progress;
use amoba_records::{Destination, Format, sgf};
use amoba_study::Effort;
use amoba_study::notation::color_name;
use amoba_study::review::Review;
use anyhow::{Result, ensure};

use crate::flags::parse_seconds;
use crate::record::{self, Reading};
use crate::task::full_engine;
use crate::ui::{self, Theme};
pub use screen::ReviewScreen;

pub const USUAL_TIME: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Options {
    /// A game file, or moves such as h8i9j10
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// How long to think about each move [default: 0.3]
    #[arg(long, value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// The first move to judge [default: the first after an imposed opening]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    from: Option<u16>,
    /// Print the review, and write the game with its remarks and better lines to a new .sgf
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the review, as happens when the output is not a terminal
    #[arg(long)]
    text: bool,
}

pub fn run(options: &Options, theme: Theme) -> Result<()> {
    let (game, source) = record::load(&options.file, options.reading, Rule::default())?;
    let review = Review::new(&game, options.from.map(usize::from));
    let mut review = review.map_err(|error| source.blame(error))?;
    let time = options.seconds.unwrap_or(USUAL_TIME);
    let mut file = None;
    if let Some(path) = &options.out {
        let is_sgf = Format::of(path).is_ok_and(|format| format == Format::Sgf);
        ensure!(is_sgf, "{}: the name must end in .sgf", path.display());
        file = Some(Destination::new(path)?);
    } else if ui::is_interactive() && !options.text {
        return ui::show(
            ReviewScreen::new(review, full_engine(), time, Some(source)),
            theme,
        );
    }

    let mut progress =
        Progress::new("moves", 0, review.moves_left() as u64).lines_every(Duration::MAX);
    for (done, judgement) in (1..).zip(review.analysis(full_engine(), Effort::Time(time))) {
        review.add(judgement?);
        progress.reach(done);
    }
    drop(progress);
    // Neither a failed save nor a closed pipe may cost the other its result.
    let saved = file
        .map(|mut file| file.write(sgf::write(&review.annotated())))
        .transpose();
    let notice = source
        .notice()
        .map_or(String::new(), |notice| notice + "\n");
    let printed = io::stdout().write_all((notice + &text::report(&review)).as_bytes());
    saved?;
    Ok(printed?)
}

fn player_names(review: &Review) -> [String; 2] {
    let names = review.game().names();
    Color::BOTH.map(|side| match names[side as usize].as_str() {
        "" => color_name(side).into(),
        name => name.into(),
    })
}

fn opening_note(review: &Review) -> Option<String> {
    let first = review.opening() + 1;
    (first > 1).then(|| {
        format!("Remarks start at move {first}, after the opening. --from N changes that.")
    })
}
