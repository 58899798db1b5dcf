//! Yixin-Board's database commands, and the syntax of their first lines.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::Point;
use crate::Score;
use crate::database::{MATE, UNKNOWN_PLIES, Verdict, label};
use crate::protocol::words::{excerpt, fields, first_word, number, point};

#[derive(Debug, PartialEq)]
pub enum Request {
    /// About the position after these moves.
    At(Operation, Vec<Point>),
    File(FileOperation, PathBuf),
    Save,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    QueryChildren {
        with_comment: bool,
    },
    QueryVerdict,
    QueryComment,
    /// The mask has 1 for the label, 2 for the value and 4 for the depth.
    EditVerdict {
        mask: u8,
        verdict: Verdict,
    },
    EditComment(String),
    EditCellText(Point, String),
    SetForced(bool),
    Delete,
    DeleteBelow {
        filter: Filter,
        is_recursive: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileOperation {
    Open,
    Merge,
    Split,
    Import,
    Export,
}

/// Moves, by what is known of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    All,
    Wins,
    Losses,
    Decided,
    Undecided,
    OfUnknownLength,
    Within(u32),
}

impl Filter {
    pub fn accepts(self, verdict: Verdict) -> bool {
        let (plies, is_win) = match verdict.move_score() {
            Some(Score::Win(plies)) => (plies, true),
            Some(Score::Loss(plies)) => (plies, false),
            _ => return matches!(self, Filter::All | Filter::Undecided),
        };
        match self {
            Filter::All | Filter::Decided => true,
            Filter::Wins => is_win,
            Filter::Losses => !is_win,
            Filter::Undecided => false,
            Filter::OfUnknownLength => plies > UNKNOWN_PLIES,
            Filter::Within(most) => plies <= most.min(UNKNOWN_PLIES),
        }
    }
}

impl FileOperation {
    /// A path follows each of these.
    pub fn parse(word: &str) -> Option<FileOperation> {
        Some(match word {
            "yxsetdatabase" => FileOperation::Open,
            "yxdbmerge" => FileOperation::Merge,
            "yxdbsplit" => FileOperation::Split,
            "yxlibtodb" => FileOperation::Import,
            "yxdbtolib" => FileOperation::Export,
            _ => return None,
        })
    }
}

impl Operation {
    /// A list of moves follows each of these, even one whose arguments are wrong.
    pub fn parse(word: &str, rest: &str) -> Option<Result<Operation>> {
        Some(match word {
            "yxquerydatabaseall" => Ok(Operation::QueryChildren {
                with_comment: false,
            }),
            "yxquerydatabaseallt" => Ok(Operation::QueryChildren { with_comment: true }),
            "yxquerydatabaseone" => Ok(Operation::QueryVerdict),
            "yxquerydatabasetext" => Ok(Operation::QueryComment),
            "yxedittvddatabase" => edit_verdict(rest),
            // The 2018 GUI sends the user's words as they were typed, with no cell.
            "yxeditlabeldatabase" => Ok(edit_cell_text(rest)?),
            "yxsetbestmovedatabase" => Ok(Operation::SetForced(true)),
            "yxclearbestmovedatabase" => Ok(Operation::SetForced(false)),
            "yxdeletedatabaseone" => Ok(Operation::Delete),
            "yxdeletedatabaseall" => delete_below(rest),
            _ => return None,
        })
    }
}

fn edit_verdict(arguments: &str) -> Result<Operation> {
    let within = |name, text: &str, least: i128, most: i128| {
        let number = Some(number(text)?).filter(|number| (least..=most).contains(number));
        number.with_context(|| format!("the {name} must be from {least} to {most}"))
    };
    let &[mask, tag, value, depth] = &*fields(arguments) else {
        bail!("expected a mask, a label, a value and a depth");
    };
    let tag = within("label", tag, -1, 126)? as u8;
    let is_known =
        [label::WIN, label::LOSS, label::DRAW, label::BLOCKED].contains(&tag.to_ascii_lowercase());
    let (least, most) = Verdict::DEPTHS.into_inner();
    Ok(Operation::EditVerdict {
        mask: within("mask", mask, 0, 7)? as u8,
        verdict: Verdict {
            label: if is_known {
                tag.to_ascii_lowercase()
            } else {
                tag
            },
            value: within("value", value, (-MATE).into(), MATE.into())? as i16,
            depth: within("depth", depth, least.into(), most.into())? as i16,
            bound: Verdict::EXACT,
        },
    })
}

fn edit_cell_text(arguments: &str) -> Option<Operation> {
    let (cell, text) = first_word(arguments);
    let (x, y) = cell.split_once(',')?;
    Some(Operation::EditCellText(point(x, y).ok()?, text.into()))
}

fn delete_below(arguments: &str) -> Result<Operation> {
    let (word, rest) = first_word(arguments);
    let name = word.strip_suffix("recursive");
    ensure!(
        rest.is_empty() || word.starts_with("wlinstep"),
        "expected one word, such as wl or wlrecursive"
    );
    let filter = match name.unwrap_or(&word) {
        "" => Filter::All,
        "w" => Filter::Wins,
        "l" => Filter::Losses,
        "wl" => Filter::Decided,
        "nonwl" => Filter::Undecided,
        "wlnostep" => Filter::OfUnknownLength,
        "wlinstep" => Filter::Within(number(rest)?.clamp(0, u32::MAX.into()) as u32),
        _ => bail!(
            "'{}' is none of w, l, wl, nonwl, wlnostep and wlinstep",
            excerpt(&word)
        ),
    };
    Ok(Operation::DeleteBelow {
        filter,
        is_recursive: name.is_some(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_filter_that_an_error_offers_is_known() {
        let error = delete_below("x").err().unwrap().to_string();
        let offered = error.split_once("none of ").unwrap().1.replace(" and", ",");
        for name in offered.split(", ") {
            let plies = if name == "wlinstep" { " 5" } else { "" };
            assert!(delete_below(&format!("{name}{plies}")).is_ok(), "{name}");
        }
    }
}
