//! A stack of screens, with what they all have: the command bar, help and a size check.

use amoba::{Point, Size};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::command::CommandBar;
use super::{Areas, Command, Input, Theme, centered, draw_popup};

const HELP_WIDTH: u16 = 68;

pub enum Flow {
    Stay,
    /// Show another screen until the user leaves it.
    Open(Box<dyn Screen>),
}

pub trait Screen {
    fn board_size(&self) -> Size;

    fn commands(&self) -> &'static [Command];

    /// What the help page says above the commands.
    fn help(&self) -> &'static str;

    /// Whether letters start a typed move.
    fn takes_moves(&self) -> bool {
        true
    }

    /// Whether a dialog is open, which gets all input.
    fn has_dialog(&self) -> bool {
        false
    }

    fn handle(&mut self, input: Input, areas: &Areas) -> Flow;

    /// Takes pasted text whole, or gives false to have it typed. Only a move is safe to type.
    fn paste(&mut self, text: &str) -> bool {
        text.trim().parse::<Point>().is_err()
    }

    /// Picks up finished background work, and tells whether some is still going on.
    fn poll(&mut self) -> bool;

    fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme);
}

pub struct App {
    screens: Vec<Box<dyn Screen>>,
    theme: Theme,
    shows_help: bool,
    /// Where things were last drawn, unless the terminal was too small.
    areas: Option<Areas>,
}

impl App {
    pub fn new(screen: impl Screen + 'static, theme: Theme) -> App {
        App {
            screens: vec![Box::new(screen)],
            theme,
            shows_help: false,
            areas: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.screens.is_empty()
    }

    /// See [`Screen::poll`].
    pub fn poll(&mut self) -> bool {
        self.screens.last_mut().is_some_and(|screen| screen.poll())
    }

    pub fn handle(&mut self, input: Input) {
        let is_nested = self.screens.len() > 1;
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        let areas = match (input, self.areas) {
            (Input::Ctrl('c'), _) | (Input::Char('q'), None) => return self.screens.clear(),
            (_, None) => return,
            (_, Some(areas)) => areas,
        };
        if self.shows_help {
            self.shows_help = matches!(input, Input::Hover(_));
            return;
        }
        let input = match screen.has_dialog() {
            true => input,
            false => command_bar(screen.as_ref()).resolve(input, areas.commands),
        };
        match input {
            Input::Command(key) if key == Command::HELP.key => self.shows_help = true,
            Input::Command(key) if key == Command::QUIT.key => drop(self.screens.pop()),
            Input::Escape if is_nested => drop(self.screens.pop()),
            _ => match screen.handle(input, &areas) {
                Flow::Stay => {}
                Flow::Open(next) => self.screens.push(next),
            },
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.shows_help = false;
        if !(self.screens.last_mut()).is_some_and(|screen| screen.paste(text)) {
            (text.trim().chars()).for_each(|key| self.handle(Input::Char(key)));
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let Some(screen) = self.screens.last() else {
            return;
        };
        self.areas = Areas::new(frame.area(), screen.board_size());
        let Some(areas) = self.areas else {
            return draw_too_small(frame, screen.board_size());
        };
        let bar = command_bar(screen.as_ref());
        bar.draw(frame, areas.commands, self.theme);
        screen.draw(frame, &areas, self.theme);
        if self.shows_help {
            let intro = screen.help().lines().chain([""]).map(Line::from);
            let lines: Vec<_> = intro.chain(bar.help(self.theme)).collect();
            let area = centered(areas.whole, HELP_WIDTH, lines.len() as u16 + 2);
            draw_popup(frame, area, "Help", "Any key closes this", lines);
        }
    }
}

fn command_bar(screen: &dyn Screen) -> CommandBar {
    let columns = match screen.takes_moves() {
        true => screen.board_size().width(),
        false => 0,
    };
    CommandBar::new(screen.commands(), columns)
}

fn draw_too_small(frame: &mut Frame, size: Size) {
    let Rect { width, height, .. } = Areas::least(size);
    let text = format!(
        "Make the window at least {width}x{height}, or press q to quit. A smaller --size needs less."
    );
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
}
