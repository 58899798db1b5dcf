//! `amoba explore`: a position's moves, as a book values them and as they were played.

use std::path::PathBuf;

use amoba::Color;
use amoba_openings::explorer::{Choice, Explorer, Scope, Tally};
use amoba_openings::names::caption;
use amoba_progress::{print, say};
use amoba_study::notation::{color_name, counted, percent};
use anyhow::{Result, ensure};

use crate::games::open_telling;
use crate::position::{Board, color};
use crate::record::Text;
use crate::table;

const PLAYERS_SHOWN: usize = 2;
const GAMES_SHOWN: usize = 3;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct Options {
    /// Moves such as h8i9j10, a game file, or an opening such as Kagetsu [default: the empty board]
    position: Option<PathBuf>,
    /// A book, for the moves' values
    #[arg(long, value_name = "FILE.db", group = "source")]
    book: Option<PathBuf>,
    /// Collections of games
    #[arg(long, value_name = "FILE", num_args = 1.., group = "source")]
    games: Vec<PathBuf>,
    /// Only the games of a player whose name has these words
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    /// Only those in which that player had this colour
    #[arg(long = "as", value_name = "COLOUR", requires = "player", ignore_case = true, value_parser = color())]
    color: Option<Color>,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    text: Text,
}

pub fn run(options: &Options) -> Result<()> {
    let book = options.book.as_deref().map(crate::book::read).transpose()?;
    let mut board = book.as_ref().map_or(Ok(options.board), |it| {
        crate::book::board(it, options.board)
    })?;
    // A rule that is only taken from the first file must not hide the games of another.
    let keeps_to_rule = board.rule.is_some();
    let (mut explorer, mut starts) = (Explorer::default(), Vec::new());
    for file in &options.games {
        let games = open_telling(file, options.text, board)?;
        board = board.or(Board::of_games(&games));
        starts.push(explorer.games());
        games.iter().for_each(|game| explorer.add(game));
    }
    let position = board.position(options.position.as_deref())?;
    if let Some(player) = &options.player {
        name_players(&explorer, player)?;
    }
    let scope = Scope {
        player: options.player.clone(),
        color: options.color,
        keeps_to_rule,
        ..Scope::default()
    };
    let survey = explorer.survey(&position, &scope, book.as_ref());

    let (side, has_games) = (color_name(position.to_move()), !options.games.is_empty());
    let mut summary = format!("{}. {side} to move.", caption(&position));
    if has_games {
        let reached = survey.reached.games.len();
        let all = counted(explorer.games(), "game");
        let score = survey
            .reached
            .results
            .score()
            .map(|it| format!(", and {side} scores {}", percent(it)));
        summary += &format!(
            " It comes in {reached} of {all}{}.",
            score.unwrap_or_default()
        );
    }
    print(summary + "\n")?;
    let game_name = |&game: &usize| {
        let file = starts.partition_point(|&start| start <= game) - 1;
        match (&options.games[..], game - starts[file] + 1) {
            ([_], number) => number.to_string(),
            (_, number) => format!("{}:{number}", file + 1),
        }
    };
    let row = |choice: &Choice| {
        let Tally { games, results } = &choice.played;
        let count = |count: usize| match count {
            0 => String::new(),
            _ => count.to_string(),
        };
        let score = results.score();
        let players = choice
            .players
            .iter()
            .map(|(name, count)| format!("{name} {count}"));
        [
            choice.point.to_string(),
            choice.book.map_or(String::new(), |it| it.to_string()),
            count(games.len()),
            score.map_or(String::new(), percent),
            score.map_or(String::new(), |_| results.to_string()),
            count(choice.transposed.len()),
            some_of(
                games.iter().chain(&choice.transposed).map(game_name),
                GAMES_SHOWN,
            ),
            some_of(players, PLAYERS_SHOWN),
        ]
    };
    let mut headings = [
        "Move",
        "Book",
        "Played",
        "Score",
        "Results",
        "Transposed",
        "Games",
        "Players",
    ];
    if book.is_none() {
        headings[1] = "";
    }
    if !has_games {
        headings[2..].fill("");
    }
    table::print(headings, || survey.choices.iter().map(row))?;
    if survey.choices.is_empty() {
        print("No move is known here.\n")?;
    }
    Ok(())
}

/// One must know if the words fit nobody, or namesakes too.
pub fn name_players(explorer: &Explorer, query: &str) -> Result<()> {
    let players = explorer.players(query);
    ensure!(
        !players.is_empty(),
        "no player's name has the words {query:?}"
    );
    if players.len() > 1 {
        let names = some_of(players.iter().map(|name| format!("{name:?}")), 5);
        say(&format!("{} players fit: {names}", players.len()));
    }
    Ok(())
}

fn some_of(all: impl Iterator<Item = String>, most: usize) -> String {
    let mut some: Vec<_> = all.take(most + 1).collect();
    if some.len() > most {
        some[most] = "...".into();
    }
    some.join(", ")
}
