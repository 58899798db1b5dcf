//! `amoba convert FILE.proof`: a proof as a game tree or a database.

use std::path::Path;

use amoba::internal::{Database, Verdict, is_in_turn, moves_of};
use amoba::{Color, Position, Rule, Score};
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
    let (proof, checked) = check(input, rule, None, &Supervisor::unlimited())?;
    let tree = outline(&proof, depth.unwrap_or(u32::MAX));
    let tree = tree.context("cannot write that much of the proof: give a smaller --depth")?;
    let contents = match format {
        Some(format) => {
            let (mut record, start) = start(&proof.position);
            record.set_comment(start, &text::claim(&proof, checked.plies)?);
            add_lines(&mut record, start, proof.position.to_move(), &tree);
            format.write(&[record]).map_err(Into::into)
        }
        None => {
            let mut database = Database::new(path);
            add_verdicts(&mut database, &mut proof.position.clone(), &tree)
                .and_then(|()| database.snapshot().to_bytes())
        }
    };
    file.write(contents.with_context(|| format!("only SGF can hold this, and not {name}"))?)?;
    Ok(print(format_args!("Wrote the proof to {name}.\n"))?)
}

fn start(position: &Position) -> (Record, NodeId) {
    let game = match Game::from_moves(position.rule(), position.size(), &moves_of(position)) {
        Ok(game) if is_in_turn(position) => game,
        _ => Game::from_position(position),
    };
    (game.record().clone(), game.record().end())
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

fn add_verdicts(database: &mut Database, position: &mut Position, branch: &Branch) -> Result<()> {
    let mut file = |position: &Position, score| {
        let keep_the_shorter = |old: &mut Verdict| *old = old.updated(Verdict::new(score, 0));
        database.edit(position, |record| record.findings.edit(keep_the_shorter))
    };
    file(position, Score::Win(branch.plies))?;
    position.play(branch.point)?;
    file(position, Score::Loss(branch.plies - 1))?;
    // A database has no passes.
    for (defence, rest) in &branch.defences {
        if let Some(defence) = *defence {
            position.play(defence)?;
            add_verdicts(database, position, rest)?;
            position.undo();
        }
    }
    position.undo();
    Ok(())
}
