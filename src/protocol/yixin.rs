//! Yixin-Board's cells, and the commands of it that we lack. What follows those must not be read
//! as commands.

use crate::{Point, Size};

/// The command that the fork sends on each key typed in its comment box. A quoted text follows
/// it, and then, with no line break, a list of cells.
pub(super) const EDIT_COMMENT: &str = "yxedittextdatabase";

/// The point whose name is the GUI's label for a cell. It sends the row first, counted from the top.
pub(super) fn labelled(cell: Point, size: Size) -> Point {
    Point::new(cell.y, (size.width() - 1).wrapping_sub(cell.x))
}

/// The inverse of [`labelled`].
pub(super) fn row_first(point: Point, size: Size) -> Point {
    Point::new(size.width() - 1 - point.y, point.x)
}

/// What follows a command that we lack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Payload {
    Nothing,
    /// One line that names a file, which may be called `end` or `done`.
    Path,
    /// Cells, one a line, up to `done`.
    Cells,
    /// Any lines, up to one that ends in `done`.
    Label,
}

/// What follows the line with this command, in lower case, and these arguments.
pub(super) fn payload(command: &str, arguments: &str) -> Payload {
    const CELL_FAMILIES: [&str; 3] = ["yxquery", "yxedit", "yxdelete"];
    match command {
        "yxhashdump" | "yxhashload" | "yxdbtopos" | "yxdbtotxt" | "yxdbtotxtall" | "yxtxttodb" => {
            Payload::Path
        }
        // The 2018 GUI sends a label as it was typed, unquoted, and no line break after it. If
        // this line ends in `done`, either the list is over or the label is that word.
        "yxeditlabeldatabase" if !arguments.ends_with("done") => Payload::Label,
        "yxblockpath" | "yxblockpathundo" => Payload::Cells,
        _ if CELL_FAMILIES
            .iter()
            .any(|family| command.starts_with(family)) =>
        {
            Payload::Cells
        }
        _ => Payload::Nothing,
    }
}

/// Whether the GUI sends this by itself after every move, so that a message would be noise.
pub(super) fn is_routine(command: &str) -> bool {
    command == "yxblockpathreset"
}
