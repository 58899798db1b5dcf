//! The Gomocup protocol and Yixin-Board's extensions to it, on standard input and output.
//!
//! One thread reads and parses commands, the session answers them in order, and a search runs
//! on a thread of its own so that the session can still stop it. Where the system has no
//! threads to give, the session does all three.

mod clock;
mod command;
mod database;
mod game;
mod inbox;
mod info;
mod lines;
mod logging;
mod options;
mod output;
mod progress;
mod reader;
mod session;
mod settings;
mod signals;
mod soosorv;
mod swap2;
mod system;
mod task;
mod think;
mod words;
mod yixin;

use std::convert::Infallible;
use std::time::Instant;

use anyhow::{Result, ensure};

pub use output::internal_error_line;
pub use progress::abbreviate;
pub use settings::Settings;

use crate::Engine;
use crate::memory::{MIN_PLAYING_BYTES, has_room};

/// The reply to `HELP`, which `--help` prints too.
pub const COMMAND_HELP: &str = include_str!("help.txt");

/// Plays until `END` or the end of input, and then ends the process. It returns only if it cannot
/// start. `flags` outrank the settings file.
pub fn serve(flags: Settings, engine: Engine) -> Result<Infallible> {
    let launched = Instant::now();
    system::keep_allocator_lean();
    ensure!(
        has_room(MIN_PLAYING_BYTES),
        "there is too little memory: playing takes {} MB more than loading the program",
        MIN_PLAYING_BYTES >> 20
    );
    logging::log_panics();
    let mut notices = Vec::new();
    let file = Settings::beside_program().unwrap_or_else(|error| {
        notices.push(format!("{error:#}; using the defaults"));
        Settings::default()
    });
    let settings = flags.or(file);
    if let Some(Err(error)) = settings.log_file.as_deref().map(logging::log_to) {
        notices.push(format!("{error:#}"));
    }
    // The session starts the thread that reads, which matters more if threads are short.
    let session = session::Session::new(&settings, engine, notices);
    system::exit_when_output_closes();
    session.serve(launched)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_help_has_the_numbers_of_the_rules_and_of_full_strength() {
        let line = super::COMMAND_HELP
            .lines()
            .find(|it| it.starts_with("INFO rule"));
        let words: Vec<_> = line.unwrap().split(' ').collect();
        for rule in crate::Rule::ALL {
            assert!(words.contains(&&*rule.number().to_string()), "{rule}");
        }
        let full = format!("{} is full strength", crate::Level::FULL.strength());
        assert!(super::COMMAND_HELP.contains(&full));
    }
}
