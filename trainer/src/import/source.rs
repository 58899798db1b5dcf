//! Other players' games, from a table of them or from any file that `amoba` reads.

use std::path::Path;

use amoba::internal::file::{MAX_RECORD_MIB, has_extension};
use amoba::{Color, Point, Position, Size};
use amoba_records::Record;
use anyhow::{Context, Result, bail};

use crate::variant::Variant;

const TABLE_FIELDS: usize = 8;

pub struct Played {
    pub variant: Variant,
    /// Black and white.
    pub players: [String; 2],
    /// How many of the first moves were set up or imposed, not chosen.
    pub imposed: usize,
    pub moves: Vec<Point>,
}

pub struct Source {
    pub games: Vec<Played>,
    /// Why the others cannot be learned from.
    pub left_out: Vec<anyhow::Error>,
    pub checksum: u32,
}

/// `usual` is for the games that do not state their rule or their board.
pub fn read(path: &Path, usual: Option<Variant>) -> Result<Source> {
    let bytes = amoba_records::read_capped(path, MAX_RECORD_MIB)?;
    let text = amoba_records::decode(&bytes, None);
    let mut source = Source {
        games: Vec::new(),
        left_out: Vec::new(),
        checksum: crc32fast::hash(text.as_bytes()),
    };
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let is_named_a_table = has_extension(path, "tsv") || has_extension(path, "csv");
    if is_named_a_table || lines.clone().any(|(_, line)| is_table_row(line)) {
        let variant = usual.context("a table states no rule, so it needs --variant")?;
        for (number, line) in lines {
            (source.games).push(from_row(line, variant).with_context(|| format!("line {number}"))?);
        }
    } else {
        for (number, record) in (1..).zip(&amoba_records::parse(&bytes, path)?) {
            match from_record(record, usual) {
                Ok(game) => source.games.push(game),
                Err(cause) => source
                    .left_out
                    .push(cause.context(format!("game {number}"))),
            }
        }
    }
    if source.games.is_empty() && !source.left_out.is_empty() {
        return Err(source.left_out.swap_remove(0));
    }
    Ok(source)
}

/// A spreadsheet may put each in quotes.
fn fields(line: &str) -> Vec<&str> {
    (line.split('\t').map(|field| field.trim().trim_matches('"'))).collect()
}

fn is_table_row(line: &str) -> bool {
    let fields = fields(line);
    let is_pos = |pos: &str| amoba_records::pos::parse(pos).is_ok_and(|moves| moves.len() > 1);
    matches!(fields.first_chunk::<TABLE_FIELDS>(), Some([.., imposed, pos]) if imposed.parse::<usize>().is_ok() && is_pos(pos))
}

fn from_row(line: &str, variant: Variant) -> Result<Played> {
    let fields = fields(line);
    let Some(&[_, _, black, white, _, _, imposed, pos]) = fields.first_chunk::<TABLE_FIELDS>()
    else {
        bail!(
            "it has {} fields parted by tabs, not {TABLE_FIELDS}",
            fields.len()
        );
    };
    Ok(Played {
        variant,
        players: [black, white].map(String::from),
        imposed: (imposed.parse()).with_context(|| format!("{imposed:?} is no count of stones"))?,
        moves: replay(variant, amoba_records::pos::parse(pos)?)?,
    })
}

/// Its main line.
fn from_record(record: &Record, usual: Option<Variant>) -> Result<Played> {
    let points = record.points()?;
    let rule = record.stated_rule()?.or(usual.map(|usual| usual.rule));
    let rule = rule.context("it states no rule, so it needs --variant")?;
    let size = match (record.size, usual) {
        (None, Some(usual)) => usual.size,
        _ => Size::new(record.size_or_guess().width, record.size_or_guess().height)?,
    };
    let variant = Variant { rule, size };
    Ok(Played {
        variant,
        players: Color::BOTH.map(|side| record.player(side)),
        imposed: record.line(record.end())?.setup.concat().len() + record.imposed(),
        moves: replay(variant, points)?,
    })
}

fn replay(Variant { rule, size }: Variant, moves: Vec<Point>) -> Result<Vec<Point>> {
    Position::from_moves(rule, size, moves.iter().copied())?;
    Ok(moves)
}
