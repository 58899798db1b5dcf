//! The `relabel` command: the same games, scored by another search.

use std::path::{Path, PathBuf};

use amoba::Model;
use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::game::Game;
use crate::game_file::{self, EXTENSION, Reader};
use crate::label::{Label, Labeller, Labelling};
use crate::player::{Net, Player, Searcher};
use crate::{report, self_play};

#[derive(Args)]
#[command(mut_arg("net", |arg| arg.help("The net that scores [default: the built-in one]")))]
pub struct Relabel {
    /// The games. They stay as they are
    #[arg(long, value_name = "FILE_OR_DIR", num_args = 1.., required = true)]
    data: Vec<PathBuf>,
    /// The folder for the games with their new scores
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    searcher: Searcher,
    #[command(flatten)]
    labelling: Labelling,
}

impl Relabel {
    pub fn run(&self) -> Result<()> {
        let (net, mut files) = (self.searcher.net()?, Vec::new());
        for path in &self.data {
            ensure!(
                game_file::holds_games(path)?,
                "{} holds no games",
                path.display()
            );
            files.extend(game_file::files_at(path)?);
        }
        files
            .iter()
            .try_for_each(|file| self.relabel_file(file, &net))
    }

    fn relabel_file(&self, source: &Path, net: &Net) -> Result<()> {
        let unreadable = || format!("cannot read {}", source.display());
        let (origin, offsets) = index(source).with_context(unreadable)?;
        let game_at = |offset| {
            let read = || {
                Reader::open_at(source, offset)?
                    .next_game()?
                    .context("it has become shorter")
            };
            read().with_context(unreadable)
        };
        let Some(&first) = offsets.first() else {
            return Ok(());
        };
        // Files of one name lie in many folders, and one file may grow between two runs.
        let id = crc32fast::hash(&[origin.into_bytes(), game_at(first)?.to_bytes()].concat());
        let path = self.out.join(format!("relabelled-{id:08x}.{EXTENSION}"));
        let origin = format!(
            "relabelled {}{}",
            self.searcher.describe(net),
            self.labelling
        );
        let games = self_play::fill(&path, &origin, offsets.len() as u64, None, |number| {
            self.relabel(game_at(offsets[number as usize])?, &net.model, number)
        })?;
        report::result(&format!("{} holds {games} games", path.display()));
        Ok(())
    }

    /// With `--tree` a game gets new branches. Without it, those that it has are scored again.
    fn relabel(&self, mut game: Game, model: &Model, seed: u64) -> Result<Game> {
        let player = Player::new(model, self.searcher.nodes);
        let mut labeller = Labeller::new(player, model, self.labelling, seed);
        let mut branch_player = self.labelling.branch_player(model);
        let mut position = game.start()?;
        for turn in &mut game.turns {
            let (label, branches) = labeller.label(&position)?;
            turn.label = label;
            if self.labelling.tree > 0 {
                turn.branches = branches;
            } else {
                for branch in &mut turn.branches {
                    let position = position.after(&branch.path)?;
                    branch.label = Label::of(&branch_player.search(&position)?);
                }
            }
            position.play(turn.played)?;
        }
        Ok(game)
    }
}

/// A file's origin, and where each of its games starts.
fn index(path: &Path) -> Result<(String, Vec<u64>)> {
    let (mut reader, mut offsets) = (Reader::open(path)?, Vec::new());
    loop {
        let offset = reader.sound_bytes();
        if reader.next_game()?.is_none() {
            return Ok((reader.origin().to_owned(), offsets));
        }
        offsets.push(offset);
    }
}
