//! A user at a simulated terminal.

use std::thread::sleep;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::app::App;
use super::{Input, Screen, Theme};

pub struct User {
    app: App,
    terminal: Terminal<TestBackend>,
}

impl User {
    pub fn new(screen: impl Screen + 'static) -> User {
        User::with_theme(screen, Theme::Plain)
    }

    pub fn with_theme(screen: impl Screen + 'static, theme: Theme) -> User {
        let mut user = User {
            app: App::new(screen, theme),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
        };
        user.draw();
        user
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    pub fn press(&mut self, input: Input) -> &mut User {
        self.app.handle(input);
        self.draw();
        self
    }

    /// Types text, in which a line break is Enter.
    pub fn types(&mut self, text: &str) -> &mut User {
        for key in text.chars() {
            self.press(if key == '\n' {
                Input::Enter
            } else {
                Input::Char(key)
            });
        }
        self
    }

    /// Types moves that are parted by spaces, and waits for the answer to each.
    pub fn plays(&mut self, moves: &str) -> &mut User {
        for name in moves.split(' ') {
            self.types(name).press(Input::Enter).waits();
        }
        self
    }

    /// Waits for background work. Until then its results stay unseen, however fast it is.
    pub fn waits(&mut self) -> &mut User {
        while self.app.poll() {
            sleep(Duration::from_millis(2));
        }
        self.draw();
        self
    }

    pub fn resizes(&mut self, width: u16, height: u16) -> &mut User {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
        self
    }

    /// Clicks the first character of some text on the screen.
    pub fn clicks(&mut self, text: &str) -> &mut User {
        let position = self.sees(text).find(text).unwrap();
        self.press(Input::Click(position))
    }

    pub fn find(&self, text: &str) -> Option<Position> {
        (0..).zip(self.screen().lines()).find_map(|(y, row)| {
            let x = row[..row.find(text)?].chars().count();
            Some(Position::new(x as u16, y))
        })
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut User {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} on\n{screen}");
        self
    }

    #[track_caller]
    pub fn sees_no(&mut self, text: &str) -> &mut User {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} on\n{screen}");
        self
    }

    pub fn has_left(&self) -> bool {
        self.app.is_done()
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>())
            .map(|row| format!("{}\n", row.trim_end()))
            .collect()
    }
}
