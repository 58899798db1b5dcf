//! `amoba convert FILE.proof`: a proof as a game tree or a database.

use std::path::Path;

use amoba::internal::Database;
use amoba::{Color, Rule};
use amoba_progress::print;
use amoba_records::{Destination, Format, NodeId, Record};
use amoba_study::{Game, record};
use amoba_theory::{Branch, outline};
use anyhow::{Context, Result, bail};

use super::supervisor::Supervisor;
use super::{check, text};
use crate::book::is_book;

/// The proof is checked first, since what is written will be taken on trust.
pub fn export(
    input: &Path,
    path: &Path,
    mut file: Destination,
    rule: Option<Rule>,
    depth: Option<u32>,
) -> Result<()> {
    let name = path.display();
    let format = match Format::of(path) {
        Ok(format @ (Format::Sgf | Format::Lib)) => Some(format),
        _ if is_book(path) => None,
        _ => bail!("a proof can be written as .sgf, .lib or .db, and not as {name}"),
    };
    let (proof, checked) = check(input, rule, None, &Supervisor::default())?;
    let tree = outline(&proof, depth.unwrap_or(u32::MAX));
    let tree = tree.context("cannot write that much of the proof: give a smaller --depth")?;
    let contents = match format {
        Some(format) => {
            let mut record = Game::leading_to(&proof.position).record().clone();
            let start = record.end();
            record.set_comment(start, &text::claim(&proof, checked.plies)?);
            add_lines(&mut record, start, proof.position.to_move(), &tree);
            format.write(&[record]).map_err(Into::into)
        }
        None => {
            let mut database = Database::new(path);
            let added = tree.add_verdicts(&mut database, &proof.position);
            added.and_then(|()| database.snapshot().to_bytes())
        }
    };
    file.write(contents.with_context(|| format!("only SGF can hold this, and not {name}"))?)?;
    Ok(print(format_args!("Wrote the proof to {name}.\n"))?)
}

fn add_lines(record: &mut Record, parent: NodeId, winner: Color, branch: &Branch) {
    let node = record.play(parent, record::step(winner, Some(branch.point)));
    if let Some(point) = branch.otherwise {
        let comment = format!("Any other reply loses to {point}, once any fours are blocked.");
        record.set_comment(node, &comment);
    }
    for (defence, rest) in &branch.defences {
        let after = record.play(node, record::step(!winner, *defence));
        add_lines(record, after, winner, rest);
    }
}
