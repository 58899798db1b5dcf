//! `amoba puzzles`: training in wins by forced fours.

mod attempt;
mod defence;
mod file;
mod mine;
mod progress;
mod proof;
mod puzzle;
mod screen;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use amoba::Rule;
use anyhow::{Result, ensure};

use crate::store::Store;
use crate::ui::{self, Theme};
use puzzle::{Grade, Puzzle, parse_rule};
use screen::PuzzleScreen;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only those for freestyle (five or more) or for standard (exactly five)
    #[arg(long, value_parser = parse_rule)]
    rule: Option<Rule>,
    /// Only those of this grade
    #[arg(long, ignore_case = true)]
    grade: Option<Grade>,
    /// Start with this one, counted after --rule and --grade, not with the first that is unsolved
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

pub fn run(options: &Options, theme: Theme) -> Result<()> {
    if let Some(Command::Mine(options)) = &options.command {
        return mine::run(options);
    }
    let mut puzzles = match &options.file {
        Some(path) => file::read(path)?,
        None => file::built_in()?,
    };
    puzzles.retain(|puzzle| {
        options.rule.is_none_or(|rule| rule == puzzle.rule())
            && options.grade.is_none_or(|grade| grade == puzzle.grade())
    });
    let count = puzzles.len();
    ensure!(count > 0, "there are no such puzzles");
    ensure!(
        options.number.is_none_or(|n| (1..=count).contains(&n)),
        "the puzzles are numbered from 1 to {count}"
    );
    ui::require_terminal()?;
    let start = options.number.map(|number| number - 1);
    ui::show(PuzzleScreen::new(puzzles, start, Store::of_user()), theme)
}
