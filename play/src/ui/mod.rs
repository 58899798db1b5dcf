//! What the game, the puzzles and the review share on screen.

mod app;
mod board;
mod command;
mod comment;
mod cursor;
mod file_dialog;
mod input;
mod layout;
mod message;
mod panel;
mod terminal;
#[cfg(test)]
pub mod testing;
mod theme;

pub use app::{Flow, Screen};
pub use board::BoardView;
pub use command::Command;
pub use comment::{CommentPage, draw_notes};
pub use cursor::Cursor;
pub use file_dialog::{FileDialog, Purpose, USUAL_GAME_FILE};
pub use input::{Input, Reply};
pub use layout::{Areas, centered};
pub use message::Message;
pub use panel::{POPUP_INSET, draw_moves, draw_popup, draw_section, heading, player_line};
pub use terminal::{is_interactive, require_terminal, show};
pub use theme::Theme;
