//! Finding the game that the user names, and saving it again.

use std::path::{Path, PathBuf};

use amoba::{Rule, Size};
use amoba_records::{Format, Loss, Record};
use amoba_study::notation::parse_size;
use amoba_study::{Game, record};
use anyhow::{Context, Result, ensure};

/// What the user says about a file. It outranks what the file says.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Reading {
    /// freestyle (five or more), standard (exactly five), renju, caro or caro-exact; or Gomocup's number
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board, from 5 to 22 a side: 15 or 15x20
    #[arg(long, value_parser = parse_size)]
    pub size: Option<Size>,
    /// Which game of a file that holds several [default: 1]
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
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
    /// Neither the file nor the user has named the rule.
    lacks_rule: bool,
}

/// A game as its file has it, not yet refereed.
pub struct Found {
    pub record: Record,
    pub rule: Option<Rule>,
    pub source: Source,
}

/// Reads a game from a file, or from moves or a link that were pasted in place of a file's name.
pub fn find(argument: &Path, reading: Reading) -> Result<Found> {
    let mut games = amoba_records::read_or_parse(argument)?;
    let file = argument.exists().then(|| argument.to_owned());
    let (number, count) = (reading.game.unwrap_or(1), games.len());
    let mut pick = || {
        ensure!(
            (1..=count).contains(&number),
            "there is no game {number}: {} {count}",
            if file.is_some() {
                "the file holds"
            } else {
                "the moves make"
            }
        );
        let original = games.swap_remove(number - 1);
        let rule = match reading.rule {
            None => record::rule(&original).context("the file needs --rule")?,
            given => given,
        };
        let mut record = original.clone();
        if let Some(size) = reading.size {
            record::set_size(&mut record, size);
        }
        let file = file.clone();
        let source = Source {
            lacks_rule: rule.is_none() && file.is_some(),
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

/// Reads and referees a game. With no rule stated it takes `usual`, or else one that allows the moves.
pub fn load(argument: &Path, reading: Reading, usual: Rule) -> Result<(Game, Source)> {
    let found = find(argument, reading)?;
    let game = Game::open(found.record, found.rule, usual);
    let game = game.map_err(|error| found.source.blame(error))?;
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

    pub fn is_pasted(&self) -> bool {
        self.file.is_none()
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
        let rule = (self.lacks_rule).then(|| "The file states no rule. --rule sets it.".into());
        let parts: Vec<_> = self.other_games().into_iter().chain(rule).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        let own = self.file.as_ref().and_then(|own| own.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }
}

/// A save that is ready, so that the user can be told what it would cost before it is made.
pub struct Save {
    path: PathBuf,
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
        // A file that cannot be read is replaced like any other, once the user agrees.
        let old = match path.is_file() {
            true => amoba_records::read(path).unwrap_or_default(),
            false => Vec::new(),
        };
        let place = source.filter(|source| {
            source.is_at(path) && old.get(source.number - 1) == Some(&source.original)
        });
        let has_changed = place.is_none() && source.is_some_and(|source| source.is_at(path));
        let replaced = path.exists().then(|| match (place, old.len()) {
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
            lacks_rule: false,
            original: written.swap_remove((number - 1).min(written.len() - 1)),
        };
        Ok(Save {
            path: path.into(),
            bytes,
            source,
            replaced,
            lost,
        })
    }

    /// Writes all or nothing, and gives the game's new source.
    pub fn write(self) -> Result<Source> {
        amoba_records::write_atomically(&self.path, self.bytes)?;
        Ok(self.source)
    }
}
