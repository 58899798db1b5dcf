//! `amoba`: a game against the engine or another person.

mod new_game;
mod opening;
mod screen;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::SystemTime;

use amoba::Size;
use amoba::opening::OpeningRule;
use amoba_study::table::{Human, Level, Setup, Table};
use anyhow::{Error, Result, anyhow};

use crate::autosave;
use crate::flags::one_of;
use crate::record::{self, Reading, Source};
use crate::store::Store;
use crate::ui::{self, Message, Theme};
use screen::PlayScreen;

const WELCOME_BACK: &str = "Your unfinished game is back. Ctrl-N starts a new one.";

#[derive(clap::Args, Default, PartialEq)]
#[command(mut_arg("game", |game| game.requires("file")))]
pub struct Options {
    /// A game to go on with or to study: a file, or moves such as h8i9j10
    file: Option<PathBuf>,
    /// The stones that you play. `both` is for two players at one keyboard
    #[arg(long, ignore_case = true, value_parser = one_of(&Human::ALL, Human::name))]
    side: Option<Human>,
    /// How well Amoba plays
    #[arg(long, ignore_case = true, value_parser = one_of(&Level::ALL, Level::id))]
    level: Option<Level>,
    /// swap2, rif, yamaguchi, soosorv-8, taraguchi-10 or none. Black is then the player who starts
    #[arg(long, value_name = "RULE", conflicts_with = "file", value_parser = parse_opening)]
    opening: Option<MaybeOpening>,
    #[command(flatten)]
    reading: Reading,
}

type MaybeOpening = Option<OpeningRule>;

fn parse_opening(text: &str) -> Result<MaybeOpening> {
    let is_rule = !text.eq_ignore_ascii_case("none");
    is_rule.then(|| text.parse()).transpose()
}

impl Options {
    /// The game asked for: the file's or a new one, with `usual` for what no flag says.
    fn table(&self, usual: Setup) -> Result<(Table, Option<Source>)> {
        let with_players = |setup: Setup| Setup {
            human: self.side.unwrap_or(setup.human),
            level: self.level.unwrap_or(setup.level),
            ..setup
        };
        let Some(path) = &self.file else {
            let board = self.reading.board;
            let rule = (board.rule).or(self.opening.flatten().map(OpeningRule::usual_game));
            // The last board may not suit a rule that is asked for.
            let size = rule.map_or(usual.size, |_| Size::default());
            let setup = Setup {
                rule: rule.unwrap_or(usual.rule),
                opening: self.opening.unwrap_or(usual.opening),
                size: board.size.unwrap_or(size),
                ..with_players(usual)
            };
            let setup = self.opening.map_or(setup.fitted(), |_| setup);
            return Ok((Table::new(setup)?, None));
        };
        let (game, source) = record::load(path, self.reading, usual.rule)?;
        let setup = with_players(usual.for_game(&game));
        Ok((Table::resume(setup, game), Some(source)))
    }
}

pub fn run(options: &Options, theme: Theme) -> Result<()> {
    let seed = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_nanos() as u64;
    let screen = open(options, Store::of_user(), seed, ui::require_terminal)?;
    ui::show(screen, theme)
}

/// A file or a flag starts that game. With neither, the last one goes on if it is unfinished.
fn open(
    options: &Options,
    store: Store,
    seed: u64,
    require_terminal: fn() -> Result<()>,
) -> Result<PlayScreen> {
    let (last, damage) = match autosave::load(&store) {
        Ok(last) => (last, None),
        Err(error) => (None, Some(error)),
    };
    let with_damage = |error: Error| match &damage {
        Some(damage) => anyhow!("{error:#}\nalso: {damage:#}"),
        None => error,
    };
    let usual = last
        .as_ref()
        .map_or_else(Setup::default, Table::first_setup);
    let (mut asked, source) = options.table(usual).map_err(with_damage)?;
    asked.seed = seed;
    // A start that is refused must leave the kept games as they are.
    require_terminal().map_err(with_damage)?;
    let mut screen = match last {
        Some(mut last) if last.is_unfinished() && *options == Options::default() => {
            last.seed = seed;
            let mut screen = PlayScreen::new(last, store);
            screen.say(Message::Plain(WELCOME_BACK.into()));
            screen
        }
        last => PlayScreen::replacing(last.as_ref(), asked, source, store)?,
    };
    if let Some(error) = damage {
        screen.say(error.into());
    }
    Ok(screen)
}
