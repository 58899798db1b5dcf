//! `amoba review`: winning chances through a game, and the moves that decided it.

mod graph;
mod json;
mod many;
mod screen;
#[cfg(test)]
mod tests;
mod text;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use amoba::{Color, Rule};
use amoba_progress::{Progress, print};
use amoba_records::{Destination, Format, sgf};
use amoba_study::Effort;
use amoba_study::notation::color_name;
use amoba_study::review::Review;
use anyhow::{Context, Result, ensure};

use crate::flags::parse_seconds;
use crate::position::Board;
use crate::record::{self, Reading, Text};
use crate::task::full_engine;
use crate::ui::{self, Theme};
pub use screen::ReviewScreen;

#[derive(clap::Args)]
pub struct Options {
    /// Game files, folders of them, or moves such as h8i9j10
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    board: Board,
    /// Which game of a file that holds several [default: the first of one file, and else all]
    #[arg(long, value_name = "N|all")]
    game: Option<Which>,
    #[command(flatten)]
    text_of_file: Text,
    /// Review the games of a player whose name has these words, and only that player's moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[arg(long, value_parser = parse_seconds)]
    #[arg(help = format!("How long to think about each move [default: {}]", Effort::REVIEW_TIME.as_secs_f64()))]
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
    /// Print the reviews of all the games and their summary as JSON, for scripts
    #[arg(long, conflicts_with = "text")]
    json: bool,
    /// Write the mistakes of all the games to a new file for `amoba puzzles --file`
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Which {
    One(usize),
    All,
}

impl FromStr for Which {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Which> {
        match text.eq_ignore_ascii_case("all") {
            true => Ok(Which::All),
            false => (text.parse().ok().map(Which::One)).context("expected a number, or all"),
        }
    }
}

impl Options {
    fn is_summed_up(&self) -> bool {
        let has_many = self.files.len() > 1 || self.files[0].is_dir();
        let wants_all = self.game == Some(Which::All) || self.player.is_some();
        has_many || wants_all || self.json || self.puzzles.is_some()
    }

    fn time(&self) -> Duration {
        self.seconds.unwrap_or(Effort::REVIEW_TIME)
    }

    fn destination(&self) -> Result<Option<Destination>> {
        let Some(path) = &self.out else {
            return Ok(None);
        };
        let is_sgf = Format::of(path).is_ok_and(|format| format == Format::Sgf);
        ensure!(is_sgf, "{}: the name must end in .sgf", path.display());
        Ok(Some(Destination::new(path)?))
    }

    fn analyse(&self, review: &mut Review) -> Result<()> {
        let mut progress =
            Progress::new("moves", 0, review.moves_left() as u64).lines_every(Duration::MAX);
        let analysis = review.analysis(full_engine(), Effort::Time(self.time()));
        for (done, judgement) in (1..).zip(analysis) {
            review.add(judgement?);
            progress.reach(done);
        }
        Ok(())
    }
}

pub fn run(options: &Options, theme: Theme) -> Result<()> {
    if options.is_summed_up() {
        return many::run(options);
    }
    let reading = Reading {
        board: options.board,
        game: match options.game {
            Some(Which::One(number)) => Some(number),
            _ => None,
        },
        text: options.text_of_file,
    };
    let (game, source) = record::load(&options.files[0], reading, Rule::default())?;
    let review = Review::new(&game, options.from.map(usize::from));
    let mut review = review.map_err(|error| source.blame(error))?;
    let file = options.destination()?;
    if file.is_none() && ui::is_interactive() && !options.text {
        let screen = ReviewScreen::new(review, full_engine(), options.time(), Some(source));
        return ui::show(screen, theme);
    }

    options.analyse(&mut review)?;
    // Neither a failed save nor a closed pipe may cost the other its result.
    let saved = file
        .map(|mut file| file.write(sgf::write(&review.annotated())))
        .transpose();
    let notice = source
        .notice()
        .map_or(String::new(), |notice| notice + "\n");
    let printed = print(notice + &text::report(&review));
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
