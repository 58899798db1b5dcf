//! `amoba games`: the games of a collection, one a line.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use amoba_progress::say;
use amoba_records::{Info, Outcome, Record, Side};
use anyhow::Result;
use ratatui::text::Span;

use crate::record::{Text, describe};

const HEADINGS: [&str; 7] = ["Game", "Black", "White", "Result", "Moves", "Date", "Event"];
/// One long name must not push every row apart. It is still shown whole.
const WIDEST_COLUMN: usize = 28;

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
    players: Vec<String>,
}

impl Filter {
    pub fn admits(&self, record: &Record) -> bool {
        self.players.iter().all(|name| record.has_player(name))
    }
}

pub fn run(options: &Options) -> Result<()> {
    let collection = amoba_records::open_argument(&options.file, options.text.encoding)?;
    let records = &collection.games;
    let mut listed: Vec<_> = (1..).zip(records).collect();
    listed.retain(|(_, record)| options.filter.admits(record));
    // Made twice rather than kept, as there may be a million.
    let rows = || {
        let headings = (!listed.is_empty()).then(|| HEADINGS.map(String::from));
        let games = listed.iter().map(|&(number, record)| row(number, record));
        headings.into_iter().chain(games)
    };
    let mut widths = [0; HEADINGS.len()];
    for row in rows() {
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = Span::raw(cell).width().clamp(*width, WIDEST_COLUMN);
        }
    }

    let mut out = BufWriter::new(io::stdout().lock());
    for row in rows() {
        let mut line = String::new();
        for (width, cell) in widths.iter().zip(&row) {
            let padding = width.saturating_sub(Span::raw(cell).width());
            line.extend([cell.as_str(), &" ".repeat(padding + 2)]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    if listed.len() < records.len() {
        write!(out, "{} of ", listed.len())?;
    }
    writeln!(out, "{}", game_count(records.len()))?;
    out.flush()?;
    // Scripts read the table, so these go to standard error.
    for notice in collection
        .notices
        .iter()
        .cloned()
        .chain(collection.odd_games())
    {
        say(&describe(&notice));
    }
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
    let cells = [
        number.to_string(),
        record.player(Side::Black),
        record.player(Side::White),
        result.into(),
        moves,
        record.info(Info::Date),
        record.info(Info::Event),
    ];
    // A name must not be able to steer the terminal.
    cells.map(|cell| match cell.is_empty() {
        true => "-".into(),
        false => cell.replace(char::is_control, " "),
    })
}

/// `1 game` or `3 games`.
pub fn game_count(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}
