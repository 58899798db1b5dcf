//! `amoba puzzles`: training in forced wins and defences.

mod mine;
mod screen;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use amoba::Rule;
use amoba_study::puzzles::{Grade, Kind, Puzzle, file, parse_rule};
use anyhow::{Result, ensure};

use crate::autosave;
use crate::flags::one_of;
use crate::store::{self, Store};
use crate::ui::{self, Theme};
pub use screen::PuzzleScreen;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only those for freestyle (five or more), standard (exactly five) or renju
    #[arg(long, value_parser = parse_rule)]
    rule: Option<Rule>,
    /// Only wins by fours, wins by threes and fours, or defences
    #[arg(long, ignore_case = true, value_parser = one_of(&Kind::ALL, Kind::name))]
    kind: Option<Kind>,
    /// Only those of this grade
    #[arg(long, ignore_case = true, value_parser = one_of(Grade::ALL, Grade::name))]
    grade: Option<Grade>,
    /// Start with this one, counted after --rule, --kind and --grade [default: the first that is unsolved, under the rule last played]
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// Use puzzles from `amoba puzzles mine` in place of the built-in ones
    #[arg(long)]
    file: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make new puzzles from games that Amoba plays against itself
    Mine(mine::Options),
}

fn parse_file(bytes: &[u8]) -> Result<Vec<Puzzle>> {
    file::parse(bytes).map_err(|error| match error.is::<serde_json::Error>() {
        true => error.context(
            "--file takes the JSON that `amoba puzzles mine` writes, and `amoba solve` takes a game file. This is no such JSON",
        ),
        false => error,
    })
}

pub fn run(options: &Options, theme: Theme) -> Result<()> {
    if let Some(Command::Mine(options)) = &options.command {
        return mine::run(options);
    }
    let mut puzzles = match &options.file {
        Some(path) => store::read(path, parse_file)?,
        None => file::shipped()?,
    };
    puzzles.retain(|puzzle| {
        options.rule.is_none_or(|rule| rule == puzzle.rule())
            && options.kind.is_none_or(|kind| kind == puzzle.kind)
            && options.grade.is_none_or(|grade| grade == puzzle.grade())
    });
    let count = puzzles.len();
    ensure!(count > 0, "there are no such puzzles");
    ensure!(
        options.number.is_none_or(|n| (1..=count).contains(&n)),
        "the puzzles are numbered from 1 to {count}"
    );
    ui::require_terminal()?;
    let store = Store::of_user();
    let rule = options.rule.unwrap_or_else(|| autosave::last_rule(&store));
    let mut screen = PuzzleScreen::new(puzzles, rule, store)?;
    if let Some(number) = options.number {
        screen.sitting.open(number - 1);
    }
    ui::show(screen, theme)
}
