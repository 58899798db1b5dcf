//! The `verify` command: a second opinion on games that another referee judged.

use std::process::ExitCode;

use amoba_progress::print;
use amoba_records::{Info, Outcome, Record};
use anyhow::{Context, Result, ensure};

use crate::{
    cli::VerifyArgs,
    referee::{Board, Ending, Rule},
};

pub fn verify(args: &VerifyArgs) -> Result<ExitCode> {
    let (mut agreed, mut open, mut disputed, mut unrecorded) = (0, 0, 0, 0);
    for file in &args.files {
        for (number, game) in (1..).zip(amoba_records::read(file)?) {
            let place = format!("{}, game {number}", file.display());
            let verdict = match game.damage() {
                Some(damage) => Err(damage.clone().into()),
                None => {
                    let (rule, size) = setting(&game, args.rule).with_context(|| place.clone())?;
                    replay(&game, rule, size)
                }
            };
            match verdict {
                Ok(true) if game.outcome().is_none() => unrecorded += 1,
                Ok(true) => agreed += 1,
                Ok(false) => {
                    open += 1;
                    let reason = if game.info(Info::Reason).is_empty() {
                        "no reason".into()
                    } else {
                        format!("{:?}", game.info(Info::Reason))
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
        "{agreed} agree, {disputed} differ, {open} not decided on the board, {unrecorded} with no recorded result\n"
    ))?;
    Ok(if disputed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn setting(game: &Record, rule: Option<Rule>) -> Result<(Rule, u8)> {
    let size = game.size_or_guess();
    ensure!(size.width == size.height, "the board is {size}, not square");
    let recorded = Rule::ALL
        .into_iter()
        .find(|rule| Some(rule.number()) == game.rule());
    Ok((
        rule.or(recorded)
            .context("the record names no known rule: give --rule")?,
        size.width,
    ))
}

/// Tells whether the last move ends the game. The error says where the record is wrong.
fn replay(game: &Record, rule: Rule, size: u8) -> Result<bool> {
    let mut board = Board::new(rule, size);
    let mut last = None;
    let points = game.points()?;
    for (number, &point) in (1..).zip(&points) {
        let Some(ending) = board.play(point)? else {
            continue;
        };
        let outcome = Outcome::won_by(ending.winner());
        let words = (ending.winner()).map_or("draws".into(), |it| format!("wins for {it}"));
        ensure!(
            number == points.len(),
            "move {number} ({point}) {words}, but play goes on"
        );
        ensure!(
            game.outcome().is_none_or(|recorded| recorded == outcome),
            "move {number} ({point}) {words}, but the record has another result"
        );
        last = Some(ending);
    }
    ensure!(
        matches!(last, Some(Ending::Five(_))) || !claims_five(&game.info(Info::Reason)),
        "the record claims a five, but the board has none"
    );
    Ok(last.is_some())
}

/// Ours is "five", and c-gomoku-cli's "Black win by five connection". After a colon may come an engine's words.
fn claims_five(reason: &str) -> bool {
    let (cause, _) = reason.split_once(':').unwrap_or((reason, ""));
    cause
        .split_whitespace()
        .any(|word| word.eq_ignore_ascii_case("five"))
}
