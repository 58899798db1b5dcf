//! `amoba games`: the games of a collection, one a line.

use std::path::{Path, PathBuf};

use amoba::Color;
use amoba_openings::explorer::Matcher;
use amoba_progress::{print, say};
use amoba_records::{Collection, Info, Outcome, Record};
use amoba_study::notation::counted;
use anyhow::Result;

use crate::position::Board;
use crate::record::{Text, describe, open_argument};
use crate::table;

const HEADINGS: [&str; 7] = ["Game", "Black", "White", "Result", "Moves", "Date", "Event"];

#[derive(clap::Args)]
pub struct Options {
    /// A game file, such as RenjuNet's database or an SGF collection
    file: PathBuf,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    text: Text,
}

#[derive(clap::Args)]
pub struct Filter {
    /// Only the games of a player whose name has these words. Give it twice for two players' games
    #[arg(long = "player", value_name = "NAME")]
    pub players: Vec<String>,
    /// Only the games that reach these moves, or an opening such as Kagetsu, in any order or mirror image
    #[arg(long, value_name = "POSITION")]
    pub position: Option<PathBuf>,
}

impl Filter {
    /// The test for these games. Moves that state no size stand on the games' own board.
    pub fn for_games(&self, games: &[Record]) -> Result<impl Fn(&Record) -> bool + use<'_>> {
        let position =
            (self.position.as_deref()).map(|it| Board::of_games(games).position(Some(it)));
        let matcher = position.transpose()?.as_ref().map(Matcher::new);
        Ok(move |record: &Record| {
            self.players.iter().all(|name| record.has_player(name))
                && matcher.as_ref().is_none_or(|it| it.matches(record))
        })
    }
}

/// Scripts read the tables, so what is odd about a file goes to standard error.
fn tell(collection: &Collection) {
    for notice in (collection.notices.iter().cloned()).chain(collection.odd_games()) {
        say(&describe(&notice));
    }
}

pub fn open_telling(file: &Path, text: Text, board: Board) -> Result<Vec<Record>> {
    let collection = open_argument(file, text.encoding, board)?;
    tell(&collection);
    Ok(collection.games)
}

pub fn run(options: &Options) -> Result<()> {
    let collection = amoba_records::open_argument(&options.file, options.text.encoding)?;
    let records = &collection.games;
    let admits = options.filter.for_games(records)?;
    let mut listed: Vec<_> = (1..).zip(records).collect();
    listed.retain(|(_, record)| admits(record));
    table::print(HEADINGS, || {
        listed.iter().map(|&(number, record)| row(number, record))
    })?;
    if listed.len() < records.len() {
        print(format_args!("{} of ", listed.len()))?;
    }
    print(counted(records.len(), "game") + "\n")?;
    tell(&collection);
    Ok(())
}

fn row(number: usize, record: &Record) -> [String; HEADINGS.len()] {
    let result = record.outcome().map_or("", |outcome| match outcome {
        Outcome::BlackWins => "1-0",
        Outcome::WhiteWins => "0-1",
        Outcome::Draw => "draw",
    });
    let moves = match record.damage() {
        Some(_) => "damaged".into(),
        None if record.has_variations() => format!("{}+", record.moves().count()),
        None => record.moves().count().to_string(),
    };
    [
        number.to_string(),
        record.player(Color::Black),
        record.player(Color::White),
        result.into(),
        moves,
        record.info(Info::Date),
        record.info(Info::Event),
    ]
}
