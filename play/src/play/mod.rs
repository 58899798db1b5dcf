//! `amoba`: a game against the engine or another person.

mod autosave;
mod file_dialog;
mod level;
mod new_game;
mod screen;
mod session;
mod setup;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;

use crate::record::{self, Reading};
use crate::store::Store;
use crate::ui::{self, Message, Theme};
use level::Level;
use screen::PlayScreen;
use session::Session;
use setup::{Human, Setup};

#[derive(clap::Args, Default, PartialEq)]
pub struct Options {
    /// A saved game to go on with
    file: Option<PathBuf>,
    /// The stones that you play. `both` is for two players at one keyboard
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Human>,
    /// How well Amoba plays
    #[arg(long, ignore_case = true)]
    level: Option<Level>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, theme: Theme) -> Result<()> {
    let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let screen = open(options, Store::of_user(), seed.as_nanos() as u64)?;
    ui::require_terminal()?;
    ui::show(screen, theme)
}

/// A file or a setting starts that game. With neither, the last one goes on if it is unfinished.
fn open(options: &Options, store: Store, seed: u64) -> Result<PlayScreen> {
    let (last, mut message) = match autosave::load(&store) {
        Ok(last) => (last, None),
        Err(error) => (None, Some(Message::from(error))),
    };
    let usual = last.as_ref().map_or_else(Setup::default, Session::setup);
    let Reading { rule, size, .. } = options.reading;
    let with_flags = |setup: Setup| Setup {
        human: options.color.unwrap_or(setup.human),
        level: options.level.unwrap_or(setup.level),
        rule: rule.unwrap_or(setup.rule),
        size: size.unwrap_or(setup.size),
    };
    let has_flags =
        options.color.is_some() || options.level.is_some() || rule.is_some() || size.is_some();
    let (unfinished, replaced) = match last.filter(Session::is_unfinished) {
        Some(last) if has_flags || options.file.is_some() => (None, Some(last)),
        last => (last, None),
    };
    let session = if let Some(path) = &options.file {
        let (record, game) = record::load(path, options.reading, usual.rule)?;
        Session::resume(with_flags(usual.for_record(&record, &game)), game)
    } else if let Some(session) = unfinished {
        message = Some(Message::Plain(
            "Your unfinished game is back. Ctrl-N starts a new one.".into(),
        ));
        session
    } else {
        let size = size.unwrap_or_default();
        Session::new(with_flags(Setup { size, ..usual }))
    };
    if let Some(replaced) = replaced {
        message = Some(screen::set_aside(&store, &replaced));
    }
    Ok(PlayScreen::new(session, store, seed, message))
}
