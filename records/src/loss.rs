//! What a record may hold that some format cannot.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use crate::record::IMPOSED;
use crate::{NodeId, Record, Size};

/// It displays as words that follow "cannot hold".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Loss {
    /// Games merge into one tree.
    Games,
    Variations,
    Comments,
    /// Text or a cross on a cell.
    Labels,
    /// Any other mark.
    Shapes,
    Setup,
    Passes,
    Offers,
    Imposed,
    Size,
    Rule,
    Players,
    Outcome,
    Details,
    Times,
    /// The mark on the position where a library starts.
    Bookmarks,
    Other,
}

impl Loss {
    /// The losses in a phrase: "variations, comments or the rule".
    pub fn list(losses: &[Self]) -> String {
        let words: Vec<_> = losses.iter().map(Self::to_string).collect();
        match words.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => words.concat(),
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Games => "separate games",
            Self::Variations => "variations",
            Self::Comments => "comments",
            Self::Labels => "marks on cells",
            Self::Shapes => "drawn shapes",
            Self::Setup => "set-up stones as such",
            Self::Passes => "passes",
            Self::Offers => "offered fifths",
            Self::Imposed => "which stones were imposed",
            Self::Size => "the board's size",
            Self::Rule => "the rule",
            Self::Players => "the players' names",
            Self::Outcome => "the result",
            Self::Details => "details such as event and date",
            Self::Times => "thinking times",
            Self::Bookmarks => "bookmarks",
            Self::Other => "other SGF properties",
        })
    }
}

/// All that a record holds beyond one line of moves in turn.
pub(crate) fn at_stake(record: &Record) -> BTreeSet<Loss> {
    let mut found = BTreeSet::new();
    let mut note = |loss, holds: bool| _ = holds && found.insert(loss);
    note(Loss::Variations, record.has_variations());
    note(Loss::Imposed, record.imposed() > 0);
    note(
        Loss::Size,
        record.size_or_guess() != Size::guess(record.reach()),
    );
    for node in record.nodes() {
        let step = record.move_at(node);
        note(Loss::Passes, step.is_some_and(|step| step.point.is_none()));
        note(Loss::Comments, !record.comment(node).is_empty());
        note(Loss::Times, record.time(node).is_some());
        for property in record.properties(node) {
            let says_something = property.raw_values().any(|value| !value.trim().is_empty());
            if let Some(loss) = kind(property.name, node) {
                note(loss, says_something);
            }
        }
    }
    found
}

fn kind(property: &str, node: NodeId) -> Option<Loss> {
    Some(match property {
        // Counted apart, or about the file and not the game.
        "C" | IMPOSED | "GM" | "AP" | "ST" => return None,
        "LB" | "MA" => Loss::Labels,
        "CR" | "SQ" | "TR" | "AR" | "LN" => Loss::Shapes,
        "AB" | "AW" | "AE" | "PL" => Loss::Setup,
        "5A" => Loss::Offers,
        "RU" => Loss::Rule,
        "PB" | "PW" => Loss::Players,
        "RE" => Loss::Outcome,
        "TE" if node == NodeId::ROOT => Loss::Details,
        "EV" | "RO" | "DT" | "PC" | "GN" | "GC" | "BR" | "WR" | "BT" | "WT" | "TM" | "ON"
        | "SO" | "US" | "AN" | "CP" => Loss::Details,
        "HO" => Loss::Bookmarks,
        _ => Loss::Other,
    })
}
