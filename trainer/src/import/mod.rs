//! The `import` command: turns other players' games into training games.
//!
//! Only their moves are taken. Every score is from our own search.

mod source;

use std::collections::HashSet;
use std::path::PathBuf;

use amoba::internal::{Board, Cell};
use amoba::{Model, Position, Score};
use anyhow::{Context, Result, ensure};
use clap::Args;

use self::source::Played;
use crate::game::{Game, MOST_OPENING_STONES, Turn};
use crate::game_file::EXTENSION;
use crate::label::{Labeller, Labelling};
use crate::player::{Player, Searcher};
use crate::variant::Variant;
use crate::{arena, report, self_play};

#[derive(Args)]
pub struct Import {
    /// Any file of games that `amoba` reads. Or a table, one game a line: year, league, black, white, result, ending, opening stones and a pos string, parted by tabs
    file: PathBuf,
    /// The rule and board of the games that do not state theirs
    #[arg(long, value_name = "RULE[:SIZE]")]
    variant: Option<Variant>,
    /// The players whose moves are learned, by the start of their names. Games without one are left out [default: all games, with our search's moves]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    teachers: Vec<String>,
    /// The folder for the games
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    searcher: Searcher,
    #[command(flatten)]
    labelling: Labelling,
}

impl Import {
    pub fn run(&self) -> Result<()> {
        let (net, name) = (self.searcher.net()?, self.file.display());
        let source = source::read(&self.file, self.variant)
            .with_context(|| format!("cannot read {name}"))?;
        for cause in &source.left_out {
            amoba_progress::say(&format!("leaving out {cause:#}"));
        }
        let (games, teachers) = (self.instructive(source.games), self.teachers.join(","));
        let whose = if teachers.is_empty() {
            "to learn from".into()
        } else {
            format!("of {teachers}")
        };
        ensure!(!games.is_empty(), "{name} has no game {whose}");
        let variant = self
            .variant
            .map_or("games".into(), |variant| variant.to_string());
        let origin = format!(
            "{variant} of {teachers:?} {}{}",
            self.searcher.describe(&net),
            self.labelling
        );
        let path = self
            .out
            .join(format!("import-{:08x}.{EXTENSION}", source.checksum));
        let games = self_play::fill(&path, &origin, games.len() as u64, None, |number| {
            self.score(&games[number as usize], &net.model, number)
        })?;
        report::result(&format!("{} holds {games} games", path.display()));
        Ok(())
    }

    /// The teachers' games that reach a new position. Tournaments repeat a few openings many times,
    /// so the moves that an earlier game has count as imposed.
    fn instructive(&self, mut games: Vec<Played>) -> Vec<Played> {
        games.retain(|game| {
            self.teachers.is_empty() || game.players.iter().any(|name| self.is_teacher(name))
        });
        let (mut seen, all) = (HashSet::new(), games.len());
        games.retain_mut(|game| {
            let mut board = Board::new(&Position::new(game.variant.rule, game.variant.size));
            for (ply, &point) in game.moves.iter().enumerate() {
                if !seen.insert(board.hash()) {
                    game.imposed = game.imposed.max(ply + 1);
                }
                board.make(Cell::at(point));
            }
            game.imposed < game.moves.len() && game.imposed <= MOST_OPENING_STONES
        });
        if games.len() < all {
            amoba_progress::say(&format!(
                "leaving out {} games that repeat an earlier one, or have only set-up stones",
                all - games.len()
            ));
        }
        games
    }

    fn is_teacher(&self, player: &str) -> bool {
        let player = player.to_lowercase();
        (self.teachers.iter()).any(|name| player.starts_with(&name.to_lowercase()))
    }

    /// A teacher's move counts as the best, unless our search proves the result. Another player's
    /// counts as a stray move where our search prefers a different one.
    fn score(&self, played: &Played, model: &Model, seed: u64) -> Result<Game> {
        let (opening, moves) = played.moves.split_at(played.imposed);
        let is_teacher = played.players.each_ref().map(|name| self.is_teacher(name));
        let mut game = Game {
            rule: played.variant.rule,
            size: played.variant.size,
            opening: opening.to_vec(),
            turns: Vec::new(),
        };
        let (mut position, player) = (game.start()?, Player::new(model, self.searcher.nodes));
        let mut labeller = Labeller::new(player, model, self.labelling, seed);
        for &played in moves {
            if position.outcome().is_some() {
                break;
            }
            let (mut label, branches) = labeller.label(&position)?;
            let score = label.score;
            if is_teacher[position.to_move() as usize] && matches!(score, Score::Eval(_)) {
                label.best = played;
                label.others.retain(|&(other, _)| other != played);
            }
            game.turns.push(Turn {
                label,
                played,
                branches,
            });
            position.play(played)?;
            if arena::is_obvious_win(score) || position.stones().len() >= arena::LONG_GAME_STONES {
                break;
            }
        }
        Ok(game)
    }
}
