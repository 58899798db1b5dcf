//! What is said below the board.

use anyhow::Error;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use ratatui::{Frame, layout::Rect};

use super::Theme;

#[derive(Clone, Debug)]
pub enum Message {
    Plain(String),
    Good(String),
    Bad(String),
}

impl From<Error> for Message {
    fn from(error: Error) -> Message {
        Message::Bad(format!("{error:#}."))
    }
}

impl Message {
    pub fn line(&self, theme: Theme) -> Line<'static> {
        let (text, style) = match self {
            Message::Plain(text) => (text, Style::new()),
            Message::Good(text) => (text, theme.good()),
            Message::Bad(text) => (text, theme.bad()),
        };
        Line::styled(text.clone(), style)
    }

    /// Draws each message on a line of its own, as far as there is room.
    pub fn draw_all(
        messages: impl IntoIterator<Item = Message>,
        frame: &mut Frame,
        area: Rect,
        theme: Theme,
    ) {
        let lines: Vec<_> = messages.into_iter().map(|m| m.line(theme)).collect();
        frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), area);
    }
}
