//! The commands of Yixin-Board that we lack. Their extra lines must not be read as commands.

/// What follows such a command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Payload {
    Nothing,
    /// One line that names a file.
    Path,
    /// Any lines, up to `done`.
    List,
}

pub(super) fn payload(command: &str) -> Payload {
    const LIST_FAMILIES: [&str; 4] = ["yxquery", "yxedit", "yxdelete", "yxsoosorvstep"];
    match command {
        "yxsoosorvstep1" => Payload::Nothing,
        "yxhashdump" | "yxhashload" | "yxsetdatabase" | "yxdbmerge" | "yxdbsplit" | "yxdbtopos"
        | "yxdbtotxt" | "yxdbtotxtall" | "yxlibtodb" | "yxtxttodb" => Payload::Path,
        "yxblockpath" | "yxblockpathundo" => Payload::List,
        _ if command.ends_with("bestmovedatabase") => Payload::List,
        _ if LIST_FAMILIES
            .iter()
            .any(|family| command.starts_with(family)) =>
        {
            Payload::List
        }
        _ => Payload::Nothing,
    }
}

/// Whether the GUI sends this by itself after every move, so that a message would be noise.
pub(super) fn is_routine(command: &str) -> bool {
    command == "yxblockpathreset" || command.starts_with("yxquerydatabaseall")
}
