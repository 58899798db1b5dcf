//! Standard output, which belongs to the manager.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use crate::Point;

/// Asks the session to end. It is set once there may be work to save.
static ORDERLY_END: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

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
        leave();
    }
}

/// Tells the user of a failure where no reply is due.
pub(super) fn complain(cause: &anyhow::Error) {
    say(complaint(cause));
}

pub(super) fn complaint(cause: &anyhow::Error) -> String {
    format!("MESSAGE error: {cause:#}").replace(char::is_control, " ")
}

/// The runner and the protocol tests look for this line, and each has a test that it knows it.
pub fn internal_error_line(cause: &str) -> String {
    format!("MESSAGE internal error: {cause}").replace(char::is_control, " ")
}

/// From now on [`leave`] calls this, and the process lives until the session ends it.
pub(super) fn end_in_order(end: impl Fn() + Send + Sync + 'static) {
    ORDERLY_END.get_or_init(|| Box::new(end));
}

pub(super) fn ends_in_order() -> bool {
    ORDERLY_END.get().is_some()
}

/// Ends the process as soon as nothing would be lost.
pub(super) fn leave() {
    ORDERLY_END.get().map_or_else(|| exit(), |end| end());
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
