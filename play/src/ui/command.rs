//! The commands in the bar at the bottom of the screen.
//!
//! Ctrl with a command's letter always works. The letter alone works unless it names a column.

use amoba_study::notation::column_letter;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Input, Theme};

#[derive(Clone, Copy)]
pub struct Command {
    pub key: char,
    pub label: &'static str,
    pub help: &'static str,
    /// Otherwise only the help page lists it.
    is_in_bar: bool,
}

impl Command {
    pub const HELP: Command = Command::new('?', "Help", "show this page");
    pub const QUIT: Command = Command::new('q', "Quit", "leave");

    pub const fn new(key: char, label: &'static str, help: &'static str) -> Command {
        Command {
            key,
            label,
            help,
            is_in_bar: true,
        }
    }

    pub const fn off_bar(self) -> Command {
        Command {
            is_in_bar: false,
            ..self
        }
    }
}

pub struct CommandBar {
    commands: Vec<Command>,
    /// How many letters, from `a`, start a typed move.
    columns: u8,
}

impl CommandBar {
    pub fn new(own: &[Command], columns: u8) -> CommandBar {
        let commands = [&[Command::HELP], own, &[Command::QUIT]].concat();
        CommandBar { commands, columns }
    }

    fn needs_ctrl(&self, key: char) -> bool {
        (0..self.columns).any(|x| column_letter(x) == key)
    }

    fn key_name(&self, key: char) -> String {
        match self.needs_ctrl(key) {
            true => format!("^{}", key.to_ascii_uppercase()),
            false => key.into(),
        }
    }

    /// Turns a command's key, or a click on it, into [`Input::Command`].
    pub fn resolve(&self, input: Input, area: Rect) -> Input {
        let key = match input {
            Input::Ctrl(letter) => Some(letter),
            Input::Char(letter) => {
                Some(letter.to_ascii_lowercase()).filter(|&key| !self.needs_ctrl(key))
            }
            Input::Click(position) => (self.buttons(area))
                .find(|(_, button)| button.contains(position))
                .map(|(command, _)| command.key),
            _ => None,
        };
        let is_known = |key: &char| self.commands.iter().any(|command| command.key == *key);
        key.filter(is_known).map_or(input, Input::Command)
    }

    /// They move closer, and then further left, where the row is too short for them.
    fn buttons(&self, area: Rect) -> impl Iterator<Item = (Command, Rect)> {
        let shown = || self.commands.iter().filter(|command| command.is_in_bar);
        let width =
            |command: &Command| (self.key_name(command.key).len() + 1 + command.label.len()) as u16;
        let total = |gap: u16| shown().map(|command| width(command) + gap).sum::<u16>() - gap;
        let gap = if total(2) <= area.width { 2 } else { 1 };
        let start = area.x.min(area.right().saturating_sub(total(gap)));
        let row = Rect::new(0, area.y, area.right(), 1);
        shown().scan(start, move |x, command| {
            let button = Rect::new(*x, area.y, width(command), 1).intersection(row);
            *x += width(command) + gap;
            Some((*command, button))
        })
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, theme: Theme) {
        for (command, button) in self.buttons(area) {
            let key = Span::styled(self.key_name(command.key), theme.accent());
            frame.render_widget(key + Span::from(format!(" {}", command.label)), button);
        }
    }

    pub fn help(&self, theme: Theme) -> impl Iterator<Item = Line<'static>> {
        self.commands.iter().skip(1).map(move |command| {
            let key = self.key_name(command.key).replace('^', "Ctrl-");
            Span::styled(format!("{key:<8}"), theme.accent())
                + format!("{:<10}{}", command.label, command.help).into()
        })
    }
}
