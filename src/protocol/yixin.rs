//! The commands of Yixin-Board that we lack. What follows them must not be read as commands.

/// The command that the fork sends on each key typed in its comment box. A quoted text follows
/// it, and then, with no line break, a list of cells.
pub(super) const EDIT_COMMENT: &str = "yxedittextdatabase";

/// What follows such a command.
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
    const CELL_FAMILIES: [&str; 4] = ["yxquery", "yxedit", "yxdelete", "yxsoosorvstep"];
    match command {
        "yxsoosorvstep1" => Payload::Nothing,
        "yxhashdump" | "yxhashload" | "yxsetdatabase" | "yxdbmerge" | "yxdbsplit" | "yxdbtopos"
        | "yxdbtotxt" | "yxdbtotxtall" | "yxlibtodb" | "yxtxttodb" => Payload::Path,
        // The 2018 GUI sends a label as it was typed, unquoted, and no line break after it. If
        // this line ends in `done`, either the list is over or the label is that word.
        "yxeditlabeldatabase" if !arguments.ends_with("done") => Payload::Label,
        "yxblockpath" | "yxblockpathundo" => Payload::Cells,
        _ if command.ends_with("bestmovedatabase") => Payload::Cells,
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
    command == "yxblockpathreset" || command.starts_with("yxquerydatabaseall")
}
