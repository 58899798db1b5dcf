//! `amoba book`: growing, merging and reading opening books.

mod convert;
mod grow;
mod show;

use std::path::{Path, PathBuf};

use amoba::Position;
use amoba::opening::OpeningRule;
use amoba_openings::book::{self, Database};
pub use amoba_openings::library::is_book;
use amoba_openings::names::caption;
use amoba_progress::print;
use amoba_study::notation::counted;
use anyhow::{Context, Result, bail, ensure};

use crate::position::Board;
pub use convert::{export, import, open_as_tree};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search the lines that matter most, and add them to a book. Run it again to go on
    Grow(grow::Options),
    /// Give a book's verdicts: its best moves, or under an opening rule its openings, fourths and fifths
    Show(Start),
    /// Add parts that were grown elsewhere to a book
    Merge {
        /// The book, which is made if there is none
        file: PathBuf,
        #[arg(required = true)]
        parts: Vec<PathBuf>,
    },
}

/// A place in a book.
#[derive(clap::Args)]
#[command(mut_arg("rule", |it| it.help("freestyle, standard or renju; or Gomocup's number")))]
pub struct Start {
    /// The book, a .db
    file: PathBuf,
    /// Moves such as h8i9j10, a game file, or an opening such as Kagetsu [default: the empty board]
    #[arg(long, value_name = "POSITION")]
    from: Option<PathBuf>,
    /// Follow an opening rule: swap2, rif, yamaguchi, soosorv-8 or taraguchi-10
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,
    #[command(flatten)]
    board: Board,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Grow(options) => grow::run(options),
        Command::Show(start) => show::run(start),
        Command::Merge { file, parts } => merge(file, parts),
    }
}

pub fn read(path: &Path) -> Result<Database> {
    Database::read(path, u64::MAX)
}

/// A book to add to. What would keep it from being saved is said before any work is done.
fn read_or_start(path: &Path) -> Result<Database> {
    ensure!(
        is_book(path),
        "{}: a book's name must end in .db",
        path.display()
    );
    let database = match path.exists() {
        true => read(path)?,
        false => Database::new(path),
    };
    (database.check_can_save()).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(database)
}

/// The book's one rule and size that fit the flags.
pub fn board(database: &Database, flags: Board) -> Result<Board> {
    let all = book::boards(database);
    let fitting = Vec::from_iter(all.iter().filter(|empty| flags.admits(empty)).cloned());
    match (&fitting[..], &all[..]) {
        ([only], _) => Ok(Board::of(only)),
        ([], []) => bail!(contents(database, &all)),
        ([], _) => bail!(
            "{}. Another rule or size needs another file",
            contents(database, &all)
        ),
        _ => bail!(
            "{}. Pick one with --rule and --size",
            contents(database, &fitting)
        ),
    }
}

fn contents(database: &Database, boards: &[Position]) -> String {
    let name = database.path().display();
    let boards = Vec::from_iter(boards.iter().map(caption));
    match boards.is_empty() {
        true => format!("{name} has no move from an empty board"),
        false => format!("{name} is a book for {}", boards.join(", and for ")),
    }
}

fn merge(file: &Path, parts: &[PathBuf]) -> Result<()> {
    let mut database = read_or_start(file)?;
    let before = database.positions();
    for part in parts {
        database = book::merge(database, &read(part)?)?;
    }
    database.save()?;
    let (name, after) = (file.display(), database.positions());
    let (all, new) = (counted(after, "position"), after.saturating_sub(before));
    Ok(print(format_args!(
        "{name} has {all}, {new} of them new.\n"
    ))?)
}
