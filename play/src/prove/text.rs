//! What `amoba prove` says.

use std::path::Path;

use amoba::Position;
use amoba::internal::{is_in_turn, moves_of, stones_by_color};
use amoba_study::notation::{color_name, counted, move_name, own_moves, pos_string};
use amoba_theory::{Checked, Draft, Proof, Shard, Walk};
use anyhow::Result;

const WIDTH: usize = 100;

pub fn position(position: &Position) -> String {
    let stones = match (is_in_turn(position), position.stones()) {
        (true, []) => "the empty board".into(),
        (true, _) => pos_string(&moves_of(position)),
        (false, _) => {
            let [black, white] = stones_by_color(position).map(|it| pos_string(&it));
            let side = position.to_move();
            format!("black {black}, white {white}, {side} to move")
        }
    };
    format!("{stones} ({}, {})", position.rule(), position.size())
}

pub fn claim(proof: &Proof, plies: u32) -> Result<String> {
    let winner = color_name(proof.position.to_move());
    let first = Walk::start(&proof.playbook()?)?.0;
    let moves = counted(own_moves(plies as usize), "move");
    Ok(format!(
        "{winner} wins with {first} against every reply, within {moves} of its own."
    ))
}

pub fn checked(proof: &Proof, checked: Checked) -> Result<String> {
    let (claim, of) = (claim(proof, checked.plies)?, position(&proof.position));
    Ok(format!(
        "The proof of {of} holds.\n{claim}\nPositions checked: {}.\n",
        checked.positions
    ))
}

pub fn proved(proof: &Proof, path: &Path, bytes: usize) -> Result<String> {
    let claim = claim(proof, proof.plies)?;
    Ok(format!(
        "{claim}\nChecked, and written to {}: {bytes} bytes.\n",
        path.display()
    ))
}

pub fn replies(draft: &Draft, share: Option<Shard>) -> String {
    let Some(lead) = draft.lead else {
        return "No first move looks like a win so far.\n".into();
    };
    let replies = draft.replies(share);
    let open = replies.iter().filter(|&&(_, is_refuted)| !is_refuted);
    let open: Vec<_> = open.map(|&(reply, _)| move_name(reply)).collect();
    let (count, all) = (open.len(), replies.len());
    match count {
        0 => format!("After {lead}, all {all} replies are refuted.\n"),
        _ => {
            let names = textwrap::fill(&open.join(" "), WIDTH);
            format!("After {lead}, {count} of {all} replies still hold:\n{names}\n")
        }
    }
}
