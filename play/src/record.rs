//! Finding the game that the user names, and saving it again.

use std::path::{Path, PathBuf};

use amoba::internal::file::is_same_file;
use amoba::{Rule, Size};
use amoba_records::{Collection, Destination, Encoding, Format, Loss, Notice, Record};
use amoba_study::{Game, Overrun, record};
use anyhow::{Context, Result, ensure};

use crate::book;
use crate::position::{Board, opening_named};

/// What the user says about a file. It outranks what the file says.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Reading {
    #[command(flatten)]
    pub board: Board,
    /// Which game of a file that holds several [default: the first that can be read]
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
    #[command(flatten)]
    pub text: Text,
}

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Text {
    /// The file's encoding, such as gbk, big5, shift_jis or windows-1250 [default: a guess]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

/// A notice, with the flag that overrules it.
pub fn describe(notice: &Notice) -> String {
    match notice {
        Notice::GuessedEncoding { .. } => format!("{notice} --encoding sets it."),
        Notice::NoRule => format!("{notice} --rule sets it."),
        _ => notice.to_string(),
    }
}

/// Where a game was read from.
#[derive(Clone)]
pub struct Source {
    /// `None` for moves that were pasted.
    file: Option<PathBuf>,
    number: usize,
    count: usize,
    /// As the file has it.
    original: Record,
    /// As the user named it.
    encoding: Option<Encoding>,
    notices: Vec<Notice>,
    /// The move at which the first line of a tree breaks the rules.
    overrun: Option<Overrun>,
}

/// A game as its file has it, not yet refereed.
pub struct Found {
    pub record: Record,
    pub rule: Option<Rule>,
    pub source: Source,
}

/// A file, moves or a link; or the name of a renju opening, which is laid on `board`.
pub fn open_argument(
    argument: &Path,
    encoding: Option<Encoding>,
    board: Board,
) -> Result<Collection> {
    if opening_named(argument).is_none() || argument.is_file() {
        return amoba_records::open_argument(argument, encoding);
    }
    let game = Game::leading_to(&board.position(Some(argument))?);
    let (games, notices) = (vec![game.record().clone()], Vec::new());
    Ok(Collection { games, notices })
}

/// The same, or a book as a tree.
pub fn open_games(argument: &Path, encoding: Option<Encoding>, board: Board) -> Result<Collection> {
    match book::is_book(argument) {
        true => book::open_as_tree(argument, board),
        false => open_argument(argument, encoding, board),
    }
}

/// Whether to say that a game states no rule. Moves that were typed are not expected to state one.
pub fn lacks_rule(game: &Record, argument: &Path, board: Board) -> bool {
    board.rule.is_none() && argument.exists() && matches!(game.stated_rule(), Ok(None))
}

/// As [`find`], for a position to work on. There a slip of the finger must not pass for a larger board.
pub fn find_position(argument: &Path, reading: Reading) -> Result<Found> {
    let mut found = find(argument, reading)?;
    if found.source.file.is_none() && found.record.size.is_none() {
        record::set_size(&mut found.record, Size::default());
    }
    Ok(found)
}

/// A game on the board that the user names, and its rule.
pub fn as_told(original: &Record, Board { rule, size }: Board) -> Result<(Record, Option<Rule>)> {
    let rule = match rule {
        None => original.stated_rule().context("the file needs --rule")?,
        given => given,
    };
    let mut record = original.clone();
    if let Some(size) = size {
        record::set_size(&mut record, size);
    }
    Ok((record, rule))
}

/// Reads a game from a file, or from moves or a link that were pasted in place of a file's name.
fn find(argument: &Path, reading: Reading) -> Result<Found> {
    let encoding = reading.text.encoding;
    let collection = open_games(argument, encoding, reading.board)?;
    // One is enough to send the user to `amoba games`, which names them all.
    let odd_game = collection.odd_games().next();
    let (mut games, mut notices) = (collection.games, collection.notices);
    notices.extend(odd_game);
    let file = argument.exists().then(|| argument.to_owned());
    let first_sound = games.iter().position(|game| game.damage().is_none());
    let number = reading.game.unwrap_or(first_sound.unwrap_or(0) + 1);
    let count = games.len();
    let pick = || {
        let original = take_game(&mut games, number, file.is_some())?;
        let (record, rule) = as_told(&original, reading.board)?;
        let is_told =
            |it: &Notice| *it != Notice::NoRule || lacks_rule(&original, argument, reading.board);
        notices.splice(..0, original.notices().filter(is_told));
        let file = file.clone();
        let source = Source {
            encoding,
            notices,
            overrun: None,
            file,
            number,
            count,
            original,
        };
        Ok(Found {
            record,
            rule,
            source,
        })
    };
    pick().map_err(|error| name_file(error, file.as_deref()))
}

/// The game with this number, counted from 1, unless it is damaged.
pub fn take_game(games: &mut Vec<Record>, number: usize, is_file: bool) -> Result<Record> {
    let count = games.len();
    let source = ["the moves make", "the file holds"][usize::from(is_file)];
    ensure!(
        (1..=count).contains(&number),
        "there is no game {number}: {source} {count}"
    );
    let game = games.swap_remove(number - 1);
    (game.ensure_sound()).with_context(|| format!("game {number} of {count}"))?;
    Ok(game)
}

/// Reads and referees a game. With no rule stated it takes `usual`, or else one that allows the moves.
pub fn load(argument: &Path, reading: Reading, usual: Rule) -> Result<(Game, Source)> {
    let mut found = find(argument, reading)?;
    let game = Game::open(found.record, found.rule, usual);
    let game = game.map_err(|error| found.source.blame(error))?;
    found.source.overrun = game.overrun();
    Ok((game, found.source))
}

fn name_file(error: anyhow::Error, file: Option<&Path>) -> anyhow::Error {
    match file {
        Some(path) => error.context(path.display().to_string()),
        None => error,
    }
}

impl Source {
    /// Says which game an error is about.
    pub fn blame(&self, mut error: anyhow::Error) -> anyhow::Error {
        if self.count > 1 {
            error = error.context(format!("game {} of {}", self.number, self.count));
        }
        name_file(error, self.file.as_deref())
    }

    pub fn is_in_collection(&self) -> bool {
        self.count > 1
    }

    /// Tells of the other games, if there are any.
    pub fn other_games(&self) -> Option<String> {
        let (number, count) = (self.number, self.count);
        (count > 1).then(|| format!("Game {number} of {count}. --game N picks another."))
    }

    /// What was taken for granted. Under the wrong rule, a foul would be praised as a win.
    pub fn notice(&self) -> Option<String> {
        let notices = self.notices.iter().map(describe);
        let overrun = self.overrun.map(|it| {
            let fault = match it.is_past_end {
                true => "comes after the end of the game",
                false => "cannot be played, so the line stops before it",
            };
            format!(
                "Move {} ({}) of the first line {fault}.",
                it.number, it.point
            )
        });
        let parts = self.other_games().into_iter().chain(overrun).chain(notices);
        let parts: Vec<_> = parts.collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.file
            .as_ref()
            .is_some_and(|own| is_same_file(own, path))
    }
}

/// A save that is ready, so that the user can be told what it would cost before it is made.
pub struct Save {
    file: Destination,
    bytes: Vec<u8>,
    source: Source,
    /// What would be replaced.
    pub replaced: Option<String>,
    /// What the format cannot hold.
    pub lost: Option<String>,
}

impl Save {
    /// In the file that it came from, a game takes its own place among the others.
    pub fn prepare(path: &Path, record: &Record, source: Option<&Source>) -> Result<Save> {
        let (format, name) = (Format::of(path)?, path.display());
        let file = Destination::replacing(path);
        let encoding = source
            .filter(|source| source.is_at(path))
            .and_then(|source| source.encoding);
        // A file that cannot be read is replaced like any other, once the user agrees.
        let old = path
            .is_file()
            .then(|| amoba_records::open_file(path, encoding).ok())
            .flatten();
        let (old, notices) = old.map_or_else(Default::default, |old| (old.games, old.notices));
        let place = source.filter(|source| {
            source.is_at(path) && old.get(source.number - 1) == Some(&source.original)
        });
        let has_changed = place.is_none() && source.is_some_and(|source| source.is_at(path));
        let replaced = file.exists().then(|| match (place, old.len()) {
            (Some(_), _) if notices.iter().any(Notice::is_loss) => {
                format!("{name} exists, and the parts of it that could not be read would be lost.")
            }
            (None, ..=1) if has_changed => {
                format!("{name} has changed since it was opened. This undoes those changes.")
            }
            (None, ..=1) => format!("{name} exists, and what it holds would be lost."),
            (Some(_), ..=1) => format!("{name} exists."),
            (Some(Source { number, .. }), count) => {
                format!("This replaces game {number} of the {count} in {name}.")
            }
            (None, count) => format!("This replaces all {count} games in {name}."),
        });
        let (mut games, number) = match place {
            Some(source) => (old, source.number),
            None => (vec![Record::default()], 1),
        };
        games[number - 1] = record.clone();
        let bytes = format.write(&games).context("only .sgf can hold this")?;
        let losses = format.losses(&games);
        let lost = (!losses.is_empty()).then(|| {
            format!(
                "Unlike .sgf, this format cannot hold {}.",
                Loss::list(&losses)
            )
        });
        let mut written = amoba_records::parse(&bytes, path)?;
        let source = Source {
            file: Some(path.into()),
            number,
            count: written.len(),
            encoding: None,
            notices: Vec::new(),
            overrun: None,
            original: written.swap_remove((number - 1).min(written.len() - 1)),
        };
        Ok(Save {
            file,
            bytes,
            source,
            replaced,
            lost,
        })
    }

    /// Writes all or nothing, and gives the game's new source.
    pub fn write(mut self) -> Result<Source> {
        self.file.write(self.bytes)?;
        Ok(self.source)
    }
}
