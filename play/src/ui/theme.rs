//! Colours and symbols. Nothing is told by colour alone.

use std::env;

use amoba::Color as Side;
use ratatui::style::{Color, Style};

const WOOD: Color = Color::Indexed(137);
const GRAIN: Color = Color::Indexed(236);
const INK: Color = Color::Indexed(16);
const CHALK: Color = Color::Indexed(231);
const RED: Color = Color::Indexed(88);
const GREEN: Color = Color::Indexed(71);
const BLUE: Color = Color::Indexed(19);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Wood,
    Plain,
}

impl Theme {
    pub fn detect(no_color: bool) -> Theme {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_lacking =
            env::var("TERM").is_ok_and(|term| term == "dumb" || term.starts_with("vt"));
        match no_color || is_refused || is_lacking {
            true => Theme::Plain,
            false => Theme::Wood,
        }
    }

    fn pick<T>(self, wood: T, plain: T) -> T {
        match self {
            Theme::Wood => wood,
            Theme::Plain => plain,
        }
    }

    fn ink(self, color: Color) -> Style {
        self.pick(Style::new().fg(color), Style::new())
    }

    pub fn board(self) -> Style {
        self.pick(Style::new().bg(WOOD).fg(INK), Style::new())
    }

    pub fn stone(self, side: Side) -> (&'static str, Style) {
        match side {
            Side::Black => (self.pick("●", "X"), self.ink(INK).bold()),
            Side::White => (self.pick("○", "O"), self.ink(CHALK).bold()),
        }
    }

    pub fn empty_point(self) -> (&'static str, Style) {
        (self.pick("·", "."), self.ink(GRAIN))
    }

    pub fn forbidden_point(self) -> (&'static str, Style) {
        (self.pick("×", "!"), self.ink(RED).bold())
    }

    pub fn suggestion(self) -> (&'static str, Style) {
        ("?", self.ink(BLUE).bold())
    }

    pub fn mark(self) -> Style {
        self.ink(BLUE)
    }

    pub fn last_move(self) -> Style {
        self.ink(RED).bold()
    }

    pub fn cursor(self) -> Style {
        self.ink(BLUE).bold()
    }

    pub fn winning_line(self) -> Style {
        self.pick(Style::new().bg(GREEN), Style::new().reversed())
    }

    /// Black's share of a bar, in front of White's.
    pub fn graph(self) -> Style {
        let (black, white) = (Color::Indexed(238), Color::Indexed(252));
        self.pick(Style::new().fg(black).bg(white), Style::new())
    }

    pub fn accent(self) -> Style {
        self.ink(Color::Cyan).bold()
    }

    /// What leads a row of a list, and the row's style.
    pub fn pointer(self, is_chosen: bool) -> (char, Style) {
        match is_chosen {
            true => ('>', self.accent()),
            false => (' ', Style::new()),
        }
    }

    pub fn good(self) -> Style {
        self.ink(Color::Green).bold()
    }

    pub fn bad(self) -> Style {
        self.ink(Color::Red).bold()
    }
}
