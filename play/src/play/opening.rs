//! An opening rule's steps in words, and their answers by number.

use amoba::opening::{Action, Alternative, Step};
use amoba_study::notation::color_name;
use amoba_study::table::{Human, Table};
use anyhow::{Context, Result};

/// The choice that a typed number stands for.
pub fn choice(table: &Table, number: &str) -> Result<Action> {
    let choices = table.choices();
    let chosen = (1..).zip(&choices).find(|it| number.parse() == Ok(it.0));
    (chosen.map(|(_, &action)| action))
        .with_context(|| format!("Type a number from 1 to {}", choices.len()))
}

/// A choice of the player to act, as they are asked for it.
pub fn choice_name(table: &Table, action: Action) -> String {
    match action {
        Action::Stay => format!("stay {}", color_name(table.actor())),
        Action::Swap => format!("swap to {}", color_name(!table.actor())),
        Action::Other if table.alternative() == Some(Alternative::TwoStones) => {
            "add two stones".into()
        }
        Action::Other => "offer ten fifth stones".into(),
        _ => action.to_string(),
    }
}

/// What the other player has chosen, which the board does not show.
pub fn news(table: &Table) -> String {
    let who = match table.setup().human {
        Human::Both => "The other player",
        _ => "Amoba",
    };
    let choices = table.opponents_choices().into_iter();
    choices.map(|(_, did)| format!("{who} {did}. ")).collect()
}

/// What the player to act is asked for, while an opening lasts.
pub fn question(table: &Table) -> Option<String> {
    let step = table.live_opening()?.step()?;
    let request = match step {
        Step::Swap { .. } => {
            let name = |(number, action)| format!("{number} to {}", choice_name(table, action));
            let names: Vec<_> = (1..).zip(table.choices()).map(name).collect();
            format!("type {}, and Enter", names.join(", "))
        }
        Step::Name { most } => {
            format!("type how many fifth stones Black offers, 1 to {most}, and Enter")
        }
        Step::Offer { .. } => format!("{step}. Playing an offer again withdraws it"),
        Step::Keep => format!("{step}, marked 5"),
        Step::Place { .. } => match table.stones_in_turn() {
            ..=1 => step.to_string(),
            count => format!("{step}. You lay {count} stones, of both colours"),
        },
    };
    Some(match table.setup().human {
        Human::Both => format!("{} to act: {request}.", color_name(table.actor())),
        _ => format!("Your turn: {request}."),
    })
}
