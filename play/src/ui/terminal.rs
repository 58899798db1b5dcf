//! The real terminal: taking it over, the event loop, and giving it back whatever happens.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Result, ensure};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyCode, KeyEvent, KeyModifiers,
};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

use super::app::App;
use super::{Input, Screen, Theme};

const BUSY_FRAME: Duration = Duration::from_millis(30);
/// Drawing now and then is how a terminal that went away without a signal is noticed.
const IDLE_FRAME: Duration = Duration::from_secs(1);
const INTERRUPT: Event = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn require_terminal() -> Result<()> {
    ensure!(
        is_interactive(),
        "this needs a terminal. In scripts, use `amoba solve --json` or `pbrain-amoba`"
    );
    Ok(())
}

/// Runs a screen until the user leaves it.
pub fn show(screen: impl Screen + 'static, theme: Theme) -> Result<()> {
    let mut app = App::new(screen, theme);
    let events = listen()?;
    let _takeover = Takeover::begin()?;
    // Dropping it would panic if the terminal has been closed.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
    while !app.is_done() {
        let frame_time = if app.poll() { BUSY_FRAME } else { IDLE_FRAME };
        terminal.draw(|frame| app.draw(frame))?;
        match events.recv_timeout(frame_time) {
            Ok(Event::Paste(text)) => app.paste(&text),
            Ok(event) => (Input::from_event(&event).into_iter()).for_each(|key| app.handle(key)),
            Err(_) => {}
        }
    }
    Ok(())
}

/// The terminal's events, and signals as Ctrl-C.
///
/// Reading has its own thread because on a closed terminal it never returns.
fn listen() -> Result<Receiver<Event>> {
    let (sender, receiver) = mpsc::channel();
    let signals = sender.clone();
    ctrlc::set_handler(move || {
        let _ = signals.send(INTERRUPT);
    })?;
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let _ = sender.send(event);
        }
        let _ = sender.send(INTERRUPT);
    });
    Ok(receiver)
}

struct Takeover;

impl Takeover {
    fn begin() -> Result<Takeover> {
        let (report, drawing_thread) = (panic::take_hook(), thread::current().id());
        // A panic in a search is caught, and the game goes on.
        panic::set_hook(Box::new(move |info| {
            if thread::current().id() == drawing_thread {
                restore();
                report(info);
            }
        }));
        let takeover = Takeover;
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Or a pasted line break would be Enter, and the rest commands. Old Windows consoles refuse.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        if !thread::panicking() {
            restore();
        }
    }
}

fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}
