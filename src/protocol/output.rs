//! Standard output, which belongs to the manager.

use std::fmt::Display;
use std::io::{self, Write};

use crate::Point;

/// Sends one whole line in one write: some managers do not join partial reads.
pub(super) fn say(line: impl Display) {
    let line = format!("{line}\n");
    log::info!("< {}", line.trim_end());
    let mut output = io::stdout().lock();
    if output
        .write_all(line.as_bytes())
        .and_then(|()| output.flush())
        .is_err()
    {
        exit();
    }
}

/// Ends the process without waiting for a search.
pub(super) fn exit() -> ! {
    std::process::exit(0)
}

/// Cells as the protocol writes them: `7,7 8,7`.
pub(super) fn cells(points: &[Point]) -> String {
    let cells: Vec<_> = points
        .iter()
        .map(|point| format!("{},{}", point.x, point.y))
        .collect();
    cells.join(" ")
}
