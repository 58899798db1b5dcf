//! The command line. Each command keeps its own flags.

use clap::{Parser, Subcommand};

use crate::{book, convert, explore, games, play, prove, puzzles, repertoire, review, solve};

/// Five in a row in the terminal.
///
/// With no command it starts a game, or goes on with the one that you left unfinished.
#[derive(Parser)]
#[command(
    name = "amoba",
    version,
    subcommand_negates_reqs = true,
    override_usage = "amoba [OPTIONS] [FILE]\n       amoba <COMMAND>"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: play::Options,
    /// Draw the stones as X and O, without colour. Setting NO_COLOR does the same
    #[arg(long, global = true)]
    pub no_color: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Train forced wins and defences
    Puzzles(puzzles::Options),
    /// Find a forced win for the side to move
    Solve(solve::Options),
    /// Prove a win against every reply, or check such a proof
    Prove(prove::Options),
    /// Go through games: winning chances, missed wins, the losing move, and mistakes that recur
    Review(review::Options),
    /// Grow an opening book, read it, or merge its parts
    #[command(subcommand)]
    Book(book::Command),
    /// Show a position's moves, with a book's values and the games that played them
    Explore(explore::Options),
    /// Keep your own opening moves, drill them, and check your games against them
    #[command(subcommand)]
    Repertoire(repertoire::Command),
    /// List the games of a collection
    Games(games::Options),
    /// Convert games to another format, saying what it cannot hold
    Convert(convert::Options),
}

#[cfg(test)]
mod tests {
    use amoba::Rule;
    use amoba::internal::STORED_RULES;
    use amoba::opening::OpeningRule;
    use amoba_study::puzzles;
    use clap::CommandFactory;

    use super::*;

    /// Those of `all` that a flag's help names.
    fn named<T: Copy + ToString>(all: &[T], commands: &str, flag: &str) -> Vec<T> {
        let cli = Cli::command();
        let names = commands.split_whitespace();
        let command = names.fold(&cli, |it, name| it.find_subcommand(name).unwrap());
        let flag = command.get_arguments().find(|it| it.get_id() == flag);
        let help = flag.unwrap().get_help().unwrap().to_string();
        let words: Vec<_> = help.split([' ', ',', ';', '.']).collect();
        let is_named = |it: &T| words.contains(&it.to_string().as_str());
        all.iter().copied().filter(is_named).collect()
    }

    #[test]
    fn the_help_names_the_rules_that_a_flag_takes() {
        let openings = OpeningRule::ALL;
        for commands in ["", "book grow", "repertoire add"] {
            assert_eq!(named(openings, commands, "opening"), openings, "{commands}");
        }
        for (commands, rules) in [
            ("", Rule::ALL),
            ("convert", Rule::ALL),
            ("book grow", &STORED_RULES[..]),
            ("puzzles", &puzzles::RULES[..]),
            ("puzzles mine", &puzzles::RULES[..]),
        ] {
            assert_eq!(named(Rule::ALL, commands, "rule"), rules, "{commands}");
        }
    }
}
