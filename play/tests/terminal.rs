//! The real binary on a pseudo-terminal.
#![cfg(unix)]

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    pty: PtyPair,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    first_modes: String,
}

impl Terminal {
    fn start(home: &Path, args: &[&str], no_color: &str) -> Terminal {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_amoba"));
        command.args(args);
        command.env("AMOBA_HOME", home);
        command.env("NO_COLOR", no_color);
        command.env("TERM", "xterm-256color");
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Terminal {
            first_modes: modes(&pty),
            child: pty.slave.spawn_command(command).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            pty,
            output,
            parser: Parser::new(24, 80, 0),
        }
    }

    fn types(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn waits_until(&mut self, is_ready: impl Fn(&Screen) -> bool) -> &mut Terminal {
        let start = std::time::Instant::now();
        while !is_ready(self.parser.screen()) {
            let bytes = self.output.recv_timeout(PATIENCE).ok();
            let bytes = bytes.filter(|_| start.elapsed() < PATIENCE);
            let bytes =
                bytes.unwrap_or_else(|| panic!("stuck at\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
        self
    }

    fn sees(&mut self, text: &str) -> &mut Terminal {
        self.waits_until(|screen| screen.contents().contains(text))
    }

    fn resizes(&mut self, cols: u16, rows: u16) -> &mut Terminal {
        self.parser.screen_mut().set_size(rows, cols);
        let size = PtySize {
            rows,
            cols,
            ..PtySize::default()
        };
        self.pty.master.resize(size).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Terminal {
        let id = self.child.process_id().unwrap().to_string();
        assert!(
            Command::new("sh")
                .args(["-c", "kill -s $0 $1", name, &id])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    fn is_restored(&mut self) {
        self.waits_until(|screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == MouseProtocolMode::None
        });
        assert!(self.child.wait().unwrap().success());
        assert_eq!(modes(&self.pty), self.first_modes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

/// Echo, line editing and the like.
fn modes(pty: &PtyPair) -> String {
    format!("{:?}", pty.master.get_termios().unwrap().local_flags)
}

#[test]
fn a_game_takes_keys_mouse_and_resizes() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(home.path(), &["--side", "both"], "");
    terminal.sees("Black to move").types("h8\r").sees("1 h8");
    terminal.types("\x1b[A\r").sees("2 h9");
    terminal
        .types("\x1b[<0;6;3M\x1b[<0;6;3m")
        .sees("3 a15")
        .sees("●");
    terminal
        .resizes(40, 10)
        .sees("Make the window")
        .resizes(120, 40)
        .sees("3 a15");
    terminal.types("q").is_restored();
}

#[test]
fn a_game_pasted_on_several_lines_arrives_whole() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(home.path(), &["--side", "both"], "");
    let paste = |text| format!("\x1b[200~{text}\x1b[201~");
    terminal.waits_until(Screen::bracketed_paste);
    terminal.sees("Black to move").types(&paste("g7\r"));
    terminal.types("\r").sees("1 g7");
    let record = "[Black \"quentin\"]\r\r1. e8 d8\r2. f8 a1\r3. h10\r";
    terminal.types(&paste(record)).sees("Enter confirms");
    terminal.types("\r").sees("5 h10").sees("quentin");
    terminal.types("q").is_restored();
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_signals_even_in_a_search() {
    for ending in ["Ctrl-C", "TERM", "INT", "HUP"] {
        let home = tempfile::tempdir().unwrap();
        let mut terminal = Terminal::start(home.path(), &["--level", "master"], "");
        terminal.sees("Your move").types("h8\r").sees("thinking");
        match ending {
            "Ctrl-C" => terminal.types("\x03").is_restored(),
            name => terminal.signal(name).is_restored(),
        }
    }
}

#[test]
fn an_unfinished_game_survives_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(home.path(), &["--side", "both"], "1");
    terminal
        .sees("Black to move")
        .types("h8\ri9\r")
        .sees("2 i9")
        .signal("KILL");
    let mut terminal = Terminal::start(home.path(), &[], "1");
    terminal
        .sees("is back")
        .sees("(O)")
        .types("q")
        .is_restored();
}
