//! Keys and the mouse, reduced to what the screens care about.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Char(char),
    Ctrl(char),
    /// One of the screen's commands, by its key, however it was given.
    Command(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Enter,
    Escape,
    Backspace,
    Click(Position),
    Hover(Position),
}

impl Input {
    pub fn from_event(event: &Event) -> Option<Input> {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => Input::from_key(key),
            Event::Mouse(mouse) => Input::from_mouse(mouse),
            _ => None,
        }
    }

    fn from_key(key: KeyEvent) -> Option<Input> {
        // Ctrl with Alt is how Windows reports AltGr, which types characters.
        let is_ctrl = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        Some(match key.code {
            KeyCode::Char('h') if is_ctrl => Input::Backspace,
            KeyCode::Char('j') if is_ctrl => Input::Enter,
            KeyCode::Char(letter) if is_ctrl => Input::Ctrl(letter.to_ascii_lowercase()),
            KeyCode::Char(character) => Input::Char(character),
            KeyCode::Left => Input::Left,
            KeyCode::Right => Input::Right,
            KeyCode::Up | KeyCode::BackTab => Input::Up,
            KeyCode::Down | KeyCode::Tab => Input::Down,
            KeyCode::Home => Input::Home,
            KeyCode::End => Input::End,
            KeyCode::PageUp => Input::PageUp,
            KeyCode::PageDown => Input::PageDown,
            KeyCode::Enter => Input::Enter,
            KeyCode::Esc => Input::Escape,
            KeyCode::Backspace => Input::Backspace,
            KeyCode::F(1) => Input::Char('?'),
            _ => return None,
        })
    }

    fn from_mouse(mouse: MouseEvent) -> Option<Input> {
        let position = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(position)),
            MouseEventKind::Moved => Some(Input::Hover(position)),
            _ => None,
        }
    }
}

/// What an input did to a dialog.
#[derive(PartialEq, Eq)]
pub enum Reply<T> {
    Pending,
    Cancelled,
    Done(T),
}
