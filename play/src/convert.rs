//! `amoba convert`: games from one format into another, with word of what is lost.

use std::path::PathBuf;

use amoba::internal::file::{has_extension, is_same_file};
use amoba::{Rule, Size};
use amoba_progress::print;
use amoba_records::{Cause, Collection, Destination, Format, Loss, Notice, Record};
use amoba_study::notation::{counted, parse_size};
use anyhow::{Context, Result, bail, ensure};

use crate::book::{self, is_book};
use crate::games::Filter;
use crate::position::Board;
use crate::record::{Text, describe, take_game};

#[derive(clap::Args)]
pub struct Options {
    /// A game file, a book (.db), a .proof, or moves such as h8i9j10
    #[arg(value_name = "IN")]
    input: PathBuf,
    #[arg(value_name = "OUT", help = format!(
        "The file to write. Its name gives the format: {}; .db for a book; .svg for a diagram",
        Format::EXTENSIONS
    ))]
    output: PathBuf,
    /// Only this game, as `amoba games` numbers them [default: all]
    #[arg(long, value_name = "N", conflicts_with_all = ["players", "position"])]
    game: Option<usize>,
    #[command(flatten)]
    filter: Filter,
    /// The rule to write, in place of the file's: freestyle, standard, renju, caro or caro-exact
    #[arg(long)]
    rule: Option<Rule>,
    /// For a book that has several boards: which to write
    #[arg(long, value_parser = parse_size)]
    size: Option<Size>,
    #[command(flatten)]
    text: Text,
    /// For a .proof or a diagram: how many moves deep to write it [default: all]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let (path, name) = (&options.output, options.output.display());
    let mut file = Destination::replacing(path);
    ensure!(
        options.force || !file.exists(),
        "{name} exists. Give --force to replace it"
    );
    if crate::prove::is_proof(&options.input) {
        return crate::prove::export(&options.input, path, file, options.rule, options.depth);
    }
    let is_diagram = has_extension(path, "svg");
    ensure!(
        options.depth.is_none() || is_diagram,
        "--depth is for a .proof or an .svg"
    );
    let Options { rule, size, .. } = *options;
    let board = Board { rule, size };
    if is_book(&options.input) {
        ensure!(
            options.game.is_none() && options.filter.players.is_empty(),
            "a book has no games or players"
        );
        let from = options.filter.position.as_deref();
        return book::export(&options.input, from, board, path, file);
    }
    ensure!(options.size.is_none(), "--size is for reading a book");
    let format = (!is_diagram && !is_book(path))
        .then(|| Format::of(path))
        .transpose()?;
    let collection = crate::record::open_argument(&options.input, options.text.encoding, board)?;
    let has_loss = collection.notices.iter().any(Notice::is_loss);
    let is_whole = !has_loss && collection.odd_games().next().is_none();
    ensure!(
        is_whole || !is_same_file(&options.input, path),
        "parts of {name} cannot be read, and would be lost. Write to another file"
    );
    for notice in &collection.notices {
        print(describe(notice) + "\n")?;
    }
    let mut records = choose(options, collection)?;
    if let Some(rule) = options.rule {
        for record in &mut records {
            record.set_rule(rule.number());
        }
    }
    let Some(format) = format else {
        return match is_diagram {
            true => draw(&records, options, file),
            false => book::import(&records, path, file),
        };
    };
    let bytes = match format.write(&records) {
        Err(error) if matches!(error.cause, Cause::OneGameOnly { .. }) => {
            bail!("{error}. Pick one with --game N")
        }
        bytes => bytes.with_context(|| format!("only SGF can hold this, and not {name}"))?,
    };
    let losses = format.losses(&records);
    if !losses.is_empty() {
        print(format_args!(
            "{name} cannot hold {}.\n",
            Loss::list(&losses)
        ))?;
    }
    file.write(bytes)?;
    Ok(print(format_args!(
        "Wrote {} to {name}.\n",
        counted(records.len(), "game")
    ))?)
}

fn draw(records: &[Record], options: &Options, mut file: Destination) -> Result<()> {
    let [game] = records else {
        bail!(
            "a diagram shows one game, and there are {}. Pick one with --game N",
            records.len()
        );
    };
    let node = (options.depth).map_or(game.end(), |depth| game.node_after(depth as usize));
    file.write(amoba_openings::svg::diagram(game, node)?)?;
    Ok(print(format_args!(
        "Wrote the diagram to {}.\n",
        options.output.display()
    ))?)
}

/// The games asked for. Of several, a damaged one is named and left out.
fn choose(options: &Options, collection: Collection) -> Result<Vec<Record>> {
    let mut records = collection.games;
    let count = records.len();
    if let Some(number) = options.game {
        let is_file = options.input.exists();
        return Ok(vec![take_game(&mut records, number, is_file)?]);
    }
    let admits = options.filter.for_games(&records)?;
    for (number, record) in (1..).zip(&records) {
        if let Some(damage) = record.damage().filter(|_| admits(record)) {
            print(format_args!("Game {number} is left out: {damage}.\n"))?;
        }
    }
    records.retain(|record| record.damage().is_none() && admits(record));
    ensure!(
        !records.is_empty(),
        "no game is left to write, of the file's {count}"
    );
    Ok(records)
}
