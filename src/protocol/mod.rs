//! The Gomocup protocol and Yixin-Board's extensions to it, on standard input and output.
//!
//! One thread reads and parses commands, the session answers them in order, and a search runs
//! on a thread of its own so that the session can still stop it.

mod clock;
mod command;
mod game;
mod inbox;
mod info;
mod lines;
mod logging;
mod options;
mod output;
mod progress;
mod reader;
mod resources;
mod session;
mod settings;
mod system;
mod task;
mod think;
mod words;
mod yixin;

use std::time::Instant;

pub use settings::Settings;

use crate::Engine;

/// The reply to `HELP`, which `--help` prints too.
pub const COMMAND_HELP: &str = include_str!("help.txt");

/// Plays until `END` or the end of input. `flags` outrank the settings file.
pub fn serve(flags: Settings, engine: Engine) -> ! {
    let launched = Instant::now();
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
    system::release_large_blocks();
    system::exit_when_output_closes();
    session::Session::new(&settings, engine, notices).serve(launched)
}
