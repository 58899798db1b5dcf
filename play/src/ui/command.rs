//! The commands in the bar at the bottom of the screen.
//!
//! Ctrl with a command's letter always works. The letter alone works unless it names a column.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Input, Theme};

#[derive(Clone, Copy)]
pub struct Command {
    pub key: char,
    pub label: &'static str,
    pub help: &'static str,
}

impl Command {
    pub const HELP: Command = Command::new('?', "Help", "show this page");
    pub const QUIT: Command = Command::new('q', "Quit", "leave");

    pub const fn new(key: char, label: &'static str, help: &'static str) -> Command {
        Command { key, label, help }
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
        ('a'..='z').take(self.columns.into()).any(|c| c == key)
    }

    fn key_name(&self, key: char) -> String {
        match self.needs_ctrl(key) {
            true => format!("^{}", key.to_ascii_uppercase()),
            false => key.into(),
        }
    }

    /// Turns a command's key, or a click on it, into [`Input::Command`].
    pub fn resolve(&self, input: Input, area: Rect) -> Input {
        let is_meant = |key: char, button: Rect| match input {
            Input::Ctrl(letter) => letter == key,
            Input::Char(letter) => letter.to_ascii_lowercase() == key && !self.needs_ctrl(key),
            Input::Click(position) => button.contains(position),
            _ => false,
        };
        self.buttons(area)
            .find(|(command, button)| is_meant(command.key, *button))
            .map_or(input, |(command, _)| Input::Command(command.key))
    }

    fn buttons(&self, area: Rect) -> impl Iterator<Item = (Command, Rect)> {
        self.commands.iter().scan(area.x, move |x, &command| {
            let width = (self.key_name(command.key).len() + 1 + command.label.len()) as u16;
            let button = Rect::new(*x, area.y, width, 1).intersection(area);
            *x += width + 2;
            Some((command, button))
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
