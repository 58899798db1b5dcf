//! Reviews the games of several files, one after another.

use std::path::{Path, PathBuf};

use amoba::internal::file::entries_of;
use amoba::{Color, Rule, Size};
use amoba_openings::names::Name;
use amoba_progress::{print, say};
use amoba_records::{Destination, Record, sgf};
use amoba_study::Game;
use amoba_study::notation::{counted, printable};
use amoba_study::puzzles::{RULES, file};
use amoba_study::review::{Brief, Digest, Review};
use anyhow::{Context, Result, ensure};

use super::{Options, Which, json, text};
use crate::record::{as_told, describe, lacks_rule, open_games, take_game};
use crate::store;

/// A game that is due.
pub struct Entry {
    pub file: PathBuf,
    pub number: usize,
    /// Those whose moves count.
    pub sides: Vec<Color>,
    record: Record,
}

impl Entry {
    pub fn place(&self) -> String {
        format!("{}, game {}", self.file.display(), self.number)
    }

    fn review(&self, options: &Options) -> Result<Review> {
        self.record.ensure_sound()?;
        let (record, _) = as_told(&self.record, options.board)?;
        let game = Game::open(record, options.board.rule, Rule::default())?;
        Review::new(&game, options.from.map(usize::from))
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut out = options.destination()?;
    let mut puzzle_file = (options.puzzles.as_deref().map(Destination::new)).transpose()?;
    let mut skipped = Vec::new();
    let entries = entries(options, &mut skipped)?;
    let (mut digest, mut games) = (Digest::default(), Vec::new());
    let mut annotated = String::new();
    for (index, entry) in (1..).zip(&entries) {
        let mut review = match entry.review(options) {
            Ok(review) => review,
            Err(cause) => {
                skip(&mut skipped, cause.context(entry.place()));
                continue;
            }
        };
        say(&format!("Reviewing {index} of {}.", entries.len()));
        options.analyse(&mut review)?;
        let puzzled = if puzzle_file.is_some() {
            &entry.sides[..]
        } else {
            &[]
        };
        let brief = Brief::of(&review, Name::of(review.game().position()), puzzled);
        let known = digest.puzzles().len();
        digest.add(&brief, &entry.sides);
        let mut remarks = review.remarks();
        remarks.retain(|remark| entry.sides.contains(&remark.side));

        // Both files are written after each game, so that an interrupted run keeps what it has done.
        if let Some(out) = &mut out {
            annotated += &sgf::write(&review.annotated());
            out.write(&annotated)?;
        }
        if let Some(puzzle_file) = &mut puzzle_file
            && digest.puzzles().len() > known
        {
            store::write_puzzles(puzzle_file, file::write(digest.puzzles())?.as_ref())?;
        }
        if !options.json {
            print(text::brief(entry, &review, &remarks))?;
        }
        games.push(json::Game::new(entry, &review, &remarks, brief.opening));
    }
    ensure!(!games.is_empty(), "no game could be reviewed");
    match options.json {
        true => print(json::write(games, &digest, skipped)?)?,
        false => text::print_digest(&digest, games.len())?,
    }
    if let Some(path) = options.puzzles.as_deref().map(Path::display) {
        say(&match digest.puzzles().len() {
            0 => format!(
                "No mistake made a puzzle, so {path} was not written. A puzzle needs a proved win \
                 or defence on {}, under one of these rules: {}.",
                Size::default(),
                RULES.map(|it| it.to_string()).join(", ")
            ),
            count => format!(
                "Wrote {}. `amoba puzzles --file {path}` asks them.",
                counted(count, "puzzle")
            ),
        });
    }
    Ok(())
}

fn skip(skipped: &mut Vec<String>, cause: anyhow::Error) {
    let text = printable(&format!("{cause:#}"));
    say(&format!("Left out: {text}"));
    skipped.push(text);
}

/// All files are read first, so that a wrong name shows before any thinking.
fn entries(options: &Options, skipped: &mut Vec<String>) -> Result<Vec<Entry>> {
    let (mut entries, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for argument in &options.files {
        let mut files = Vec::new();
        match argument.is_dir() {
            true => list(argument, &mut files)?,
            false => files.push(argument.clone()),
        }
        ensure!(
            !files.is_empty(),
            "{} has no game files",
            argument.display()
        );
        files.retain(|file| seen.insert(file.canonicalize().unwrap_or(file.clone())));
        for file in files {
            match read(&file, options) {
                Ok(found) => entries.extend(found),
                Err(cause) if argument.is_dir() => skip(skipped, cause),
                Err(cause) => return Err(cause),
            }
        }
    }
    if let Some(name) = &options.player {
        ensure!(!entries.is_empty(), "no game has a player named {name:?}");
    }
    Ok(entries)
}

/// It follows no link to a folder, which could lead in a circle.
fn list(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for path in entries_of(folder)? {
        if path.is_dir() && !path.is_symlink() {
            list(&path, files)?;
        } else if path.is_file() && amoba_records::is_game_file(&path) {
            files.push(path);
        }
    }
    Ok(())
}

fn read(file: &Path, options: &Options) -> Result<Vec<Entry>> {
    let mut collection = open_games(file, options.text_of_file.encoding, options.board)?;
    let games: Vec<_> = match options.game {
        Some(Which::One(number)) => {
            let game = take_game(&mut collection.games, number, file.exists());
            vec![(number, game.with_context(|| file.display().to_string())?)]
        }
        _ => (1..).zip(collection.games).collect(),
    };
    let entry = |(number, record): (usize, Record)| {
        let sides = record.sides_of(options.player.as_deref().unwrap_or_default());
        let file = file.into();
        (!sides.is_empty()).then_some(Entry {
            file,
            number,
            sides,
            record,
        })
    };
    let entries: Vec<_> = games.into_iter().filter_map(entry).collect();
    let mut notices: Vec<_> = collection.notices.iter().map(describe).collect();
    if (entries.iter()).any(|it| lacks_rule(&it.record, file, options.board)) {
        notices.push("A game states no rule. --rule sets it.".into());
    }
    for notice in notices.iter().filter(|_| !entries.is_empty()) {
        say(&format!("{}: {notice}", file.display()));
    }
    Ok(entries)
}
