//! Answers the commands that are about one position.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::request::Operation;
use crate::database::{CELLS_END, Database, Record, Selection, Verdict, is_past_end, label};
use crate::protocol::output::say;
use crate::{Outcome, Position};

/// Answers `operation` if it is a query, and says whether it was.
pub fn query(database: &Database, operation: &Operation, position: &Position) -> bool {
    match *operation {
        Operation::QueryChildren { with_comment } => {
            show_children(database, position);
            if with_comment {
                show_comment(database, position);
            }
        }
        Operation::QueryVerdict => show_verdict(database, position),
        Operation::QueryComment => show_comment(database, position),
        _ => return false,
    }
    true
}

pub fn edit(database: &mut Database, operation: Operation, position: &Position) -> Result<()> {
    write(database, &operation, position)?;
    match operation {
        Operation::EditVerdict { .. } => show_verdict(database, position),
        Operation::DeleteBelow {
            filter,
            is_recursive,
        } => {
            let test = |verdict| filter.accepts(verdict);
            let deleted = database.delete_below(position, Selection { test, is_recursive });
            say(format_args!("MESSAGE deleted {deleted} positions"));
            show_children(database, position);
        }
        _ => {}
    }
    Ok(())
}

/// Makes the edit, in silence, if `operation` is one that may be made twice.
pub fn write(database: &mut Database, operation: &Operation, position: &Position) -> Result<()> {
    match *operation {
        Operation::Delete => {
            database.remove(position);
            Ok(())
        }
        Operation::DeleteBelow { .. } => Ok(()),
        _ if is_past_end(position) => {
            bail!("a five or a foul had ended the game before this position")
        }
        Operation::EditVerdict { mask, verdict } => database.edit(position, |record| {
            record.findings.edit(|own| overwrite(own, verdict, mask))
        }),
        Operation::EditComment(ref text) => {
            // The GUI would send back the stand-ins that it was shown for such a text.
            ensure!(
                str::from_utf8(&database.get(position).unwrap_or_default().comment).is_ok(),
                "this comment is in an old code page, so it cannot be edited"
            );
            let text = text
                .replace("\r\n", "\n")
                .replace(['\0', CELLS_END.into()], " ");
            database.edit(position, |record| record.comment = text.into_bytes())
        }
        Operation::EditCellText(point, ref text) => {
            ensure!(
                position.is_free(point),
                "only an empty cell can have a text"
            );
            database.set_cell_text(position, point, text.as_bytes())
        }
        Operation::SetForced(is_forced) => database.edit(position, |record| {
            record.findings.edit(|own| set_forced(own, is_forced))
        }),
        _ => Ok(()),
    }
}

fn set_forced(verdict: &mut Verdict, is_forced: bool) {
    // A result may stand in the label alone, and must outlast that.
    let plain = (verdict.result()).map(|score| Verdict::new(score, verdict.depth.max(0) as u32));
    if is_forced {
        *verdict = plain.unwrap_or(*verdict);
        verdict.label = label::FORCED;
    } else if verdict.has_label(label::FORCED) {
        verdict.label = plain.unwrap_or(Verdict::UNDECIDED).label;
    }
}

fn overwrite(old: &mut Verdict, new: Verdict, mask: u8) {
    if mask & 1 != 0 {
        old.label = new.label;
    }
    if mask & 2 != 0 {
        (old.value, old.bound) = (new.value, new.bound);
    }
    if mask & 4 != 0 {
        old.depth = new.depth;
    }
}

fn show_children(database: &Database, position: &Position) {
    let mut cells: BTreeMap<_, (Record, Vec<u8>)> = BTreeMap::new();
    let fouls = position.fouls();
    for (point, record) in database.children(position) {
        cells.entry(point).or_default().0 = match fouls.contains(&point) {
            true => record.after_foul(),
            false => record,
        };
    }
    for (point, text) in database.cell_texts(position) {
        cells.entry(point).or_default().1 = text;
    }
    say("MESSAGE DATABASE REFRESH");
    for (point, (record, text)) in cells {
        let Verdict {
            value,
            depth,
            bound,
            ..
        } = record.verdict();
        // Up to four characters, the first in the highest byte.
        let shown = record.verdict().to_string();
        let tag = (shown.bytes().take(4).map(i32::from)).reduce(|tag, byte| tag << 8 | byte);
        say(format_args!(
            "MESSAGE DATABASE {} {} {} {value} {depth} {bound} {} {}",
            point.x,
            point.y,
            tag.unwrap_or(-1),
            u8::from(!record.comment.is_empty()),
            String::from_utf8_lossy(&text).replace(char::is_control, ""),
        ));
    }
    say("MESSAGE DATABASE DONE");
}

fn show_verdict(database: &Database, position: &Position) {
    let record = database.get(position).unwrap_or_default();
    let verdict = match position.outcome() {
        Some(Outcome::Foul(_)) => record.after_foul().verdict(),
        _ => record.verdict(),
    };
    let Verdict {
        label,
        value,
        depth,
        bound,
    } = verdict;
    let line = format!("{} {value} {depth} {bound} {verdict}", label as i8);
    say(format_args!("MESSAGE DATABASE ONE {}", line.trim_end()));
}

fn show_comment(database: &Database, position: &Position) {
    let comment = database.get(position).unwrap_or_default().comment_lines();
    let text = String::from_utf8_lossy(&comment).replace('\0', " ");
    let text = text.replace('\\', r"\\").replace('"', r#"\""#);
    say(format_args!("MESSAGE DATABASE TEXT \"{text}\""));
}
