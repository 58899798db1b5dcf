//! The `verify` command: a second opinion on games that another referee judged.

use std::process::ExitCode;

use amoba_records::{Game, Outcome};
use anyhow::{Context, Result, bail, ensure};

use crate::{
    cli::VerifyArgs,
    progress::print,
    referee::{Board, Color, Rule},
};

pub fn verify(args: &VerifyArgs) -> Result<ExitCode> {
    let (mut agreed, mut open, mut disputed) = (0, 0, 0);
    for file in &args.files {
        for (number, game) in (1..).zip(amoba_records::read(file)?) {
            let place = format!("{}, game {number}", file.display());
            let (rule, size) = setting(&game, args.rule).with_context(|| place.clone())?;
            match replay(&game, rule, size) {
                Ok(true) => agreed += 1,
                Ok(false) => {
                    open += 1;
                    let reason = if game.reason.is_empty() {
                        "no reason".into()
                    } else {
                        format!("{:?}", game.reason)
                    };
                    print(format_args!(
                        "{place}: not decided on the board; the record gives {reason}\n"
                    ))?;
                }
                Err(dispute) => {
                    disputed += 1;
                    print(format_args!("{place}: {dispute}\n"))?;
                }
            }
        }
    }
    print(format_args!(
        "{agreed} agree, {disputed} differ, {open} not decided on the board\n"
    ))?;
    Ok(if disputed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn setting(game: &Game, rule: Option<Rule>) -> Result<(Rule, u8)> {
    let size = game.size_or_guess();
    ensure!(size.width == size.height, "the board is {size}, not square");
    let recorded = Rule::ALL
        .into_iter()
        .find(|rule| Some(rule.number()) == game.rule);
    Ok((
        rule.or(recorded)
            .context("the record names no known rule: give --rule")?,
        size.width,
    ))
}

/// Tells whether the last move ends the game. The error says where the record is wrong.
fn replay(game: &Game, rule: Rule, size: u8) -> Result<bool> {
    let mut board = Board::new(rule, size);
    for (number, step) in (1..).zip(&game.moves) {
        let Some(ending) = board.play(step.point)? else {
            continue;
        };
        let (outcome, words) = match ending.winner() {
            Some(Color::Black) => (Outcome::BlackWins, "wins for black"),
            Some(Color::White) => (Outcome::WhiteWins, "wins for white"),
            None => (Outcome::Draw, "draws"),
        };
        ensure!(
            number == game.moves.len(),
            "move {number} ({}) {words}, but play goes on",
            step.point
        );
        if game.outcome.is_some_and(|recorded| recorded != outcome) {
            bail!(
                "move {number} ({}) {words}, but the record has another result",
                step.point
            );
        }
        return Ok(true);
    }
    Ok(false)
}
