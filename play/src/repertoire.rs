//! `amoba repertoire`: keeping one's own moves, drilling them, and checking games against them.

use std::io;
use std::path::{Path, PathBuf};

use amoba::internal::moves_of;
use amoba::opening::OpeningRule;
use amoba::{Color, Point};
use amoba_openings::explorer::Explorer;
use amoba_openings::names::{Name, caption};
use amoba_openings::repertoire::{
    Answer, Card, Departure, Drill, HOUR, MAX_FILE_MIB, Reach, Repertoire, USUAL_DEPTH,
};
use amoba_progress::print;
use amoba_records::Destination;
use amoba_study::notation::{color_name, counted, pos_string, spaced};
use anyhow::{Context, Result, ensure};

use crate::games::open_telling;
use crate::position::{Board, color, opening_named};
use crate::record::Text;
use crate::table;
use crate::task::now;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Take one colour's moves from a line, a tree, a book or your games
    Add(Add),
    /// Take a move out, with the lines that only it leads to
    Remove {
        file: PathBuf,
        /// A line that ends in that move, such as h8i9j10
        line: PathBuf,
    },
    /// List the positions, your moves, and when each is due
    List { file: PathBuf },
    /// Be asked the moves that are due
    Drill(Sitting),
    /// Show where games left the repertoire
    Check(Check),
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("owner").required(true).multiple(true))]
pub struct Owner {
    /// The colour that is yours
    #[arg(long = "as", value_name = "COLOUR", group = "owner", ignore_case = true, value_parser = color())]
    color: Option<Color>,
    /// Words of your name in the games
    #[arg(long, value_name = "NAME", group = "owner")]
    player: Option<String>,
}

impl Owner {
    fn colors(&self) -> impl Iterator<Item = Color> {
        (Color::BOTH.into_iter()).filter(|&color| self.color.is_none_or(|own| own == color))
    }
}

#[derive(clap::Args)]
pub struct Add {
    /// The repertoire, a .json, which is made if there is none
    file: PathBuf,
    /// Moves such as h8i9j10, an opening such as Kagetsu, a tree (.sgf or .lib), a book (.db), or with --player a collection
    source: PathBuf,
    #[command(flatten)]
    owner: Owner,
    /// Only what follows these moves, or an opening such as Kagetsu
    #[arg(long, value_name = "POSITION")]
    from: Option<PathBuf>,
    #[arg(long, value_name = "N")]
    #[arg(help = format!("Up to this move of the game [default: all of a tree, and of a book or of games {USUAL_DEPTH} moves past --from]"))]
    depth: Option<usize>,
    /// From a book, take what is best under swap2, rif, yamaguchi, soosorv-8 or taraguchi-10 [default: in free play]
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    text: Text,
}

#[derive(clap::Args)]
pub struct Sitting {
    file: PathBuf,
    /// Only this colour's moves
    #[arg(long = "as", value_name = "COLOUR", ignore_case = true, value_parser = color())]
    color: Option<Color>,
    /// The most positions to ask
    #[arg(long, value_name = "N", default_value_t = Drill::USUAL_COUNT as u32, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Also those that are not due yet
    #[arg(long)]
    all: bool,
}

#[derive(clap::Args)]
pub struct Check {
    file: PathBuf,
    /// A game file or a collection, or moves such as h8i9j10
    games: PathBuf,
    #[command(flatten)]
    owner: Owner,
    #[command(flatten)]
    text: Text,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Add(options) => add(options),
        Command::Remove { file, line } => remove(file, line),
        Command::List { file } => list(&read(file)?),
        Command::Drill(options) => drill(options),
        Command::Check(options) => check(options),
    }
}

fn read(path: &Path) -> Result<Repertoire> {
    let read = || Repertoire::parse(&amoba_records::read_capped(path, MAX_FILE_MIB)?);
    read().with_context(|| format!("cannot read {} as a repertoire", path.display()))
}

fn add(options: &Add) -> Result<()> {
    let name = options.file.display();
    let mut file = Destination::replacing(&options.file);
    let old = file.exists().then(|| read(&options.file)).transpose()?;
    let mut board = options.board;
    if let Some(empty) = old.as_ref().map(Repertoire::empty_board) {
        ensure!(board.admits(empty), "{name} is for {}", caption(empty));
        board = Board::of(empty);
    }
    let book = crate::book::is_book(&options.source).then(|| crate::book::read(&options.source));
    let (book, mut games, mut explorer) = (book.transpose()?, Vec::new(), Explorer::default());
    ensure!(
        book.is_some() || options.opening.is_none(),
        "--opening is for taking moves from a book"
    );
    match &book {
        Some(book) => board = crate::book::board(book, board)?,
        None => games = open_telling(&options.source, options.text, board)?,
    }
    board = board.or(Board::of_games(&games));
    ensure!(
        board.rule.is_some() || options.from.as_deref().and_then(opening_named).is_some(),
        "a new repertoire needs --rule"
    );
    let from = &board.position(options.from.as_deref())?;
    let mut repertoire = old.unwrap_or_else(|| Repertoire::new(from.rule(), from.size()));
    if let Some(player) = &options.owner.player {
        ensure!(book.is_none(), "a book has no players. Give --as");
        games.iter().for_each(|game| explorer.add(game));
        crate::explore::name_players(&explorer, player)?;
    }

    let mut added = 0;
    for color in options.owner.colors() {
        let reach = Reach {
            color,
            from,
            depth: options.depth,
        };
        added += match (&book, &options.owner.player) {
            (Some(book), _) => repertoire.add_book(book, options.opening, reach)?,
            (None, Some(player)) => repertoire.add_games(&explorer, player, reach)?,
            (None, None) => {
                let sound = games.iter().filter(|tree| tree.damage().is_none());
                let added = sound.map(|tree| repertoire.add_tree(tree, reach));
                added.sum::<Result<usize>>()?
            }
        };
    }
    let cards = repertoire.cards().len();
    ensure!(cards > 0, "there is no move to take");
    file.write(repertoire.write()?)?;
    let (added, cards) = (counted(added, "move"), counted(cards, "position"));
    Ok(print(format_args!("Added {added}. {name} has {cards}.\n"))?)
}

fn remove(path: &Path, line: &Path) -> Result<()> {
    let (mut file, mut repertoire) = (Destination::replacing(path), read(path)?);
    let mut position = Board::of(repertoire.empty_board()).position(Some(line))?;
    let point = position.undo().context("the line has no move")?;
    let removed = repertoire.unmark(&position, point);
    ensure!(removed > 0, "{point} is not in the repertoire there");
    file.write(repertoire.write()?)?;
    Ok(print(format_args!(
        "Removed {}.\n",
        counted(removed, "move")
    ))?)
}

fn wait(due: u64) -> String {
    match due.saturating_sub(now()).div_ceil(HOUR) as usize {
        0 => "now".into(),
        hours @ ..48 => format!("in {}", counted(hours, "hour")),
        hours => format!("in {}", counted(hours.div_ceil(24), "day")),
    }
}

fn list(repertoire: &Repertoire) -> Result<()> {
    let cards = repertoire.cards();
    let row = |card: &&Card| {
        [
            color_name(card.position.to_move()).into(),
            Name::of(&card.position).map_or(String::new(), |name| name.to_string()),
            spaced(&card.moves),
            wait(card.due),
            card.misses.to_string(),
            pos_string(&moves_of(&card.position)),
        ]
    };
    let headings = ["As", "Opening", "Play", "Due", "Missed", "After"];
    table::print(headings, || cards.iter().map(row))?;
    let board = caption(repertoire.empty_board());
    let cards = counted(cards.len(), "position");
    Ok(print(format_args!("{board}. {cards}\n"))?)
}

fn drill(options: &Sitting) -> Result<()> {
    let (mut file, mut repertoire) = (Destination::replacing(&options.file), read(&options.file)?);
    let horizon = if options.all { u64::MAX } else { now() };
    let mut drill = Drill::new(&repertoire, options.color, horizon, options.count as usize);
    let (count, mut lines) = (drill.left(), io::stdin().lines());
    while let Some(position) = drill.question().cloned() {
        let (side, moves) = (color_name(position.to_move()), moves_of(&position));
        let diagram = crate::solve::diagram(&position, &[]);
        let (title, left, moves) = (caption(&position), drill.left(), spaced(&moves));
        print(format_args!(
            "\n{title}. Black is X, White is O. {left} to go.\n\n{diagram}\n{moves}\n"
        ))?;
        let answer = loop {
            print(format_args!("Your move as {side}? (? shows it, q stops)\n"))?;
            let line = lines.next().transpose()?.unwrap_or("q".into());
            let point = match line.trim() {
                "q" | "Q" => return Ok(print(format_args!("Stopped with {left} to go.\n"))?),
                "?" => Ok(None),
                text => text.parse::<Point>().map(Some),
            };
            match point.and_then(|point| drill.answer(&mut repertoire, point, now())) {
                Ok(answer) => break answer,
                Err(error) => print(format_args!("{error}.\n"))?,
            }
        };
        file.write(repertoire.write()?)?;
        print(match answer {
            Answer::Right => "Right.\n".into(),
            Answer::Wrong(moves) => {
                format!("You play {} here. It will come again.\n", either(&moves))
            }
        })?;
    }
    let next = (repertoire.cards_of(options.color).iter())
        .map(|card| card.due)
        .min();
    let next = next.map_or(String::new(), |due| {
        format!(" The next is due {}.", wait(due))
    });
    Ok(print(match count {
        0 => format!("Nothing is due.{next}\n"),
        _ => format!(
            "\n{} of {count} were right at once.{next}\n",
            count - drill.missed()
        ),
    })?)
}

fn either(moves: &[Point]) -> String {
    spaced(moves).replace(' ', " or ")
}

fn check(options: &Check) -> Result<()> {
    let (repertoire, owner) = (read(&options.file)?, &options.owner);
    let board = Board::of(repertoire.empty_board());
    let games = open_telling(&options.games, options.text, board)?;
    let mut rows = Vec::new();
    for (number, game) in (1..).zip(&games).filter(|it| it.1.damage().is_none()) {
        let own = game.sides_of(owner.player.as_deref().unwrap_or_default());
        for color in owner.colors().filter(|color| own.contains(color)) {
            let departure = repertoire.departure(game, color);
            let story = match departure.with_context(|| format!("game {number}"))? {
                Departure::NeverIn => "It was never in the repertoire".into(),
                Departure::Own {
                    number,
                    played,
                    expected,
                } => {
                    format!(
                        "You left it at move {number}: {played}, and not {}",
                        either(&expected)
                    )
                }
                Departure::Opponent { number, played } => {
                    format!("The opponent left it at move {number}: {played}")
                }
                Departure::Followed { number } => format!("It was followed to move {number}"),
            };
            let opponent = game.player(!color);
            rows.push([
                format!("{number}"),
                color_name(color).into(),
                opponent,
                story,
            ]);
        }
    }
    ensure!(!rows.is_empty(), "none of the games is that player's");
    Ok(table::print(
        ["Game", "As", "Opponent", "Repertoire"],
        || rows.iter().cloned(),
    )?)
}
