//! The `import` command: turns other players' games into training games.
//!
//! Only their moves are taken. Every score is from our own search.

use std::collections::HashSet;
use std::path::PathBuf;

use amoba::internal::{Board, Cell};
use amoba::{Model, Point, Position, Score};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::arena::{self, Player};
use crate::game::{Game, Turn};
use crate::game_file::EXTENSION;
use crate::report;
use crate::self_play::{self, Searcher};
use crate::variant::Variant;

const MAX_TABLE_MIB: u64 = 256;

#[derive(Args)]
pub struct Import {
    /// A table of games, one a line: year, league, black, white, result, ending, opening stones and a pos string, parted by tabs
    file: PathBuf,
    /// The rule and board of its games
    #[arg(long, value_name = "RULE[:SIZE]")]
    variant: Variant,
    /// The players whose moves are learned, by the start of their names. Games without one are left out
    #[arg(long, value_name = "NAME", value_delimiter = ',', required = true)]
    teachers: Vec<String>,
    /// The folder for the games
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    searcher: Searcher,
}

/// A game as the table has it.
struct Record {
    /// For black and for white.
    is_teacher: [bool; 2],
    /// The first moves, which teach nothing: they were imposed, or an earlier game has them.
    known: usize,
    moves: Vec<Point>,
}

impl Import {
    pub fn run(&self) -> Result<()> {
        let (model, name) = (self.searcher.model()?, self.file.display());
        let read = || -> Result<_> {
            let bytes = amoba_records::read_capped(&self.file, MAX_TABLE_MIB)?;
            let text = amoba_records::decode(&bytes, None);
            Ok((self.records(&text)?, crc32fast::hash(text.as_bytes())))
        };
        let (records, table) = read().with_context(|| format!("cannot read {name}"))?;
        let (teachers, searcher) = (self.teachers.join(","), self.searcher.describe(&model));
        ensure!(!records.is_empty(), "{name} has no game of {teachers}");
        let origin = format!("{} of {teachers:?} {searcher}", self.variant);
        let path = self.out.join(format!("import-{table:08x}.{EXTENSION}"));
        let games = self_play::fill(&path, &origin, records.len() as u64, None, |number| {
            self.score(&records[number as usize], &model)
        })?;
        report::result(&format!("{} holds {games} games", path.display()));
        Ok(())
    }

    /// The teachers' games that reach a new position. Tournaments repeat a few openings many times.
    fn records(&self, text: &str) -> Result<Vec<Record>> {
        let (mut records, mut seen) = (Vec::new(), HashSet::new());
        for (number, line) in (1..).zip(text.lines()) {
            if line.trim().is_empty() {
                continue;
            }
            let mut record = self
                .record(line)
                .with_context(|| format!("line {number}"))?;
            if record.is_teacher == [false; 2] {
                continue;
            }
            let mut board = Board::new(&Position::new(self.variant.rule, self.variant.size));
            for (ply, &point) in record.moves.iter().enumerate() {
                if !seen.insert(board.hash()) {
                    record.known = record.known.max(ply + 1);
                }
                board.make(Cell::at(point));
            }
            if record.known < record.moves.len().min(u8::MAX.into()) {
                records.push(record);
            }
        }
        Ok(records)
    }

    fn record(&self, line: &str) -> Result<Record> {
        let fields: Vec<&str> = line.split('\t').map(str::trim).collect();
        let [_, _, black, white, _, _, imposed, pos, ..] = fields[..] else {
            bail!("it has {} fields parted by tabs, not 8", fields.len());
        };
        let moves = amoba_records::pos::parse(pos)?.into_iter();
        let moves: Vec<Point> = moves.map(|point| Point::new(point.x, point.y)).collect();
        Position::from_moves(self.variant.rule, self.variant.size, moves.iter().copied())?;
        let teaches = |player: &str| {
            let player = player.to_lowercase();
            (self.teachers.iter()).any(|name| player.starts_with(&name.to_lowercase()))
        };
        Ok(Record {
            is_teacher: [black, white].map(teaches),
            known: (imposed.parse())
                .with_context(|| format!("{imposed:?} is no count of stones"))?,
            moves,
        })
    }

    /// A teacher's move counts as the best, unless our search proves the result. Another player's
    /// counts as a stray move where our search prefers a different one.
    fn score(&self, record: &Record, model: &Model) -> Result<Game> {
        let (opening, moves) = record.moves.split_at(record.known);
        let mut game = Game {
            rule: self.variant.rule,
            size: self.variant.size,
            opening: opening.to_vec(),
            turns: Vec::new(),
        };
        let (mut position, mut player) = (game.start()?, Player::new(model, self.searcher.nodes));
        for &played in moves {
            let report = player.search(&position)?;
            let score = report.score();
            let is_taught =
                record.is_teacher[position.to_move() as usize] && matches!(score, Score::Eval(_));
            game.turns.push(Turn {
                best: if is_taught {
                    played
                } else {
                    report.best_move()
                },
                played,
                score,
            });
            position.play(played)?;
            if arena::is_obvious_win(score) || position.stones().len() >= arena::LONG_GAME_STONES {
                break;
            }
        }
        Ok(game)
    }
}
