//! Answers the commands that import and export a RenLib library.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::database::Database;
use crate::file::{MAX_RECORD_MIB, has_extension, read_capped, replace};
use crate::memory::reading_share;
use crate::protocol::output::say;
use crate::{Position, Rule};

const MAX_BYTES: u64 = MAX_RECORD_MIB << 20;

/// The library is held whole meanwhile, beside the database.
pub fn import(
    database: &mut Database,
    path: &Path,
    rule: Rule,
    memory_limit: Option<usize>,
) -> Result<()> {
    let mut import = || {
        let bytes = path.metadata()?.len();
        ensure!(
            bytes > MAX_BYTES
                || memory_limit.is_none_or(|limit| bytes <= reading_share(limit) as u64),
            "it is larger than half the memory limit: raise max_memory"
        );
        database.import(&read_capped(path, MAX_BYTES)?, rule)
    };
    let found = import().with_context(|| format!("cannot import {}", path.display()))?;
    say(format_args!("MESSAGE imported {} moves", found.moves));
    if found.ends_early {
        say("MESSAGE the library ends early, so variations may be missing");
    }
    if found.is_solved {
        say("MESSAGE read the text a as a move that wins, and c as one that loses");
    }
    let past_end = format!("moves that come after a five or a foul under the rule {rule}");
    let occupied = "moves that land on a stone or come after one that does";
    let foreign =
        "texts are in an old code page; 'amoba convert OLD.lib NEW.lib' makes them readable";
    let counts = [
        ("left out ", found.after_pass, "passes and moves after them"),
        ("left out ", found.past_end, &past_end),
        ("left out ", found.occupied, occupied),
        ("", found.foreign_texts, foreign),
    ];
    for (verb, count, what) in counts.into_iter().filter(|it| it.1 > 0) {
        say(format_args!("MESSAGE {verb}{count} {what}"));
    }
    Ok(())
}

pub fn export(database: &Database, root: &Position, path: &Path) -> Result<()> {
    let is_library = has_extension(path, "lib");
    ensure!(is_library, "the name of a library must end in .lib");
    // An export is a part of what a library may hold, so it would never be an update of one.
    ensure!(!path.exists(), "{} exists: name a new file", path.display());
    let exported = database.export(root)?;
    if exported.rounded > 0 {
        say(format_args!(
            "MESSAGE a library cannot hold depths or exact values: {} values become whole percents",
            exported.rounded
        ));
    }
    replace(path, |file| file.write_all(&exported.bytes))?;
    say(format_args!(
        "MESSAGE exported {} of {} positions: those of this rule, from the position shown",
        exported.positions,
        database.positions()
    ));
    Ok(())
}
