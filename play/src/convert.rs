//! `amoba convert`: games from one format into another, with word of what is lost.

use std::io::{self, Write};
use std::path::PathBuf;

use amoba::Rule;
use amoba_records::{Format, Loss, Record};
use anyhow::{Context, Result, bail, ensure};

use crate::games::{Filter, game_count};

#[derive(clap::Args)]
pub struct Options {
    /// A game file, or moves such as h8i9j10
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write. Its name gives the format: .sgf, .lib, .psq, .pos or .txt
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Only this game, as `amoba games` numbers them [default: all]
    #[arg(long, value_name = "N", conflicts_with = "players")]
    game: Option<usize>,
    #[command(flatten)]
    filter: Filter,
    /// The rule to write, in place of the file's: freestyle, standard, renju, caro or caro-exact
    #[arg(long)]
    rule: Option<Rule>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let (path, name) = (&options.output, options.output.display());
    let format = Format::of(path)?;
    ensure!(
        options.force || !path.exists(),
        "{name} exists. Give --force to replace it"
    );
    let mut out = io::stdout().lock();
    let mut records = choose(options, &mut out)?;
    if let Some(rule) = options.rule {
        for record in &mut records {
            record.set_rule(rule.number());
        }
    }
    ensure!(
        format != Format::Psq || records.len() == 1,
        "a .psq holds one game, and there are {}. Pick one with --game N",
        records.len()
    );
    let bytes = format.write(&records);
    let bytes = bytes.with_context(|| format!("only SGF can hold this, and not {name}"))?;
    let losses = format.losses(&records);
    if !losses.is_empty() {
        writeln!(out, "{name} cannot hold {}.", Loss::list(&losses))?;
    }
    amoba_records::write_atomically(path, bytes)?;
    Ok(writeln!(
        out,
        "Wrote {} to {name}.",
        game_count(records.len())
    )?)
}

/// The games asked for. Of several, a damaged one is named and left out.
fn choose(options: &Options, out: &mut impl Write) -> Result<Vec<Record>> {
    let mut records = amoba_records::read_or_parse(&options.input)?;
    let count = records.len();
    if let Some(number) = options.game {
        ensure!(
            (1..=count).contains(&number),
            "there is no game {number}: the file holds {count}"
        );
        let record = records.swap_remove(number - 1);
        if let Some(damage) = record.damage() {
            bail!("game {number}: {damage}");
        }
        return Ok(vec![record]);
    }
    for (number, record) in (1..).zip(&records) {
        if let Some(damage) = record.damage().filter(|_| options.filter.admits(record)) {
            writeln!(out, "Game {number} is left out: {damage}.")?;
        }
    }
    records.retain(|record| record.damage().is_none() && options.filter.admits(record));
    ensure!(
        !records.is_empty(),
        "no game is left to write, of the file's {count}"
    );
    Ok(records)
}
