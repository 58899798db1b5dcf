//! A session as JSON, for a front end to keep between runs.

use amoba::parse_moves;
use amoba_records::{Record, parse_text, sgf};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Human, Level, Session, Setup};
use crate::notation::{parse_size, pos_string};
use crate::{Game, json};

/// Version 2 adds `tree`.
const VERSION: u32 = 2;
/// A front end saves after every move. Of a record past these limits it gets the line in hand.
const MOST_NODES: usize = 20_000;
const MOST_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    color: Human,
    level: Level,
    rule: String,
    size: String,
    moves: String,
    /// The moves that can be redone, in the order of play.
    undone: String,
    /// It outranks the two lists of moves, and is left out where they say it all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tree: Option<Tree>,
}

#[derive(Serialize, Deserialize)]
struct Tree {
    sgf: String,
    /// The variation taken at each ply after the start, counted from 0.
    line: Vec<usize>,
    ply: usize,
    own: bool,
    edited: bool,
}

impl Saved {
    fn session(&self) -> Result<Session> {
        let setup = Setup {
            human: self.color,
            level: self.level,
            rule: self.rule.parse()?,
            size: parse_size(&self.size)?,
        };
        let Some(tree) = &self.tree else {
            let (moves, undone) = (parse_moves(&self.moves)?, parse_moves(&self.undone)?);
            let mut game =
                Game::from_moves(setup.rule, setup.size, &[&moves[..], &undone].concat())?;
            game.set_names(&setup.names());
            game.promote();
            game.go_to(moves.len());
            return Ok(Session::resume(setup, game));
        };
        let mut record = parse_text(&tree.sgf)?.pop().context("it holds no game")?;
        crate::record::set_size(&mut record, setup.size);
        let mut game = Game::open(record, Some(setup.rule), setup.rule)?;
        for (ply, &choice) in (1..).zip(&tree.line) {
            game.choose(ply, choice)?;
        }
        game.go_to(tree.ply);
        Ok(Session {
            setup,
            game,
            is_own: tree.own,
            is_edited: tree.edited,
        })
    }
}

impl Session {
    /// An illegal game is an error too.
    pub fn parse(bytes: &[u8]) -> Result<Session> {
        json::parse::<Saved>(bytes, VERSION)?.session()
    }

    /// Whether [`Session::write`] would leave out variations that the user has added.
    pub fn outgrows_autosave(&self) -> bool {
        self.is_edited && small_sgf(self.game.record()).is_none()
    }

    /// Writes the oldest version that can hold the game.
    pub fn write(&self) -> Result<String> {
        let (setup, game) = (self.setup, &self.game);
        let mut saved = Saved {
            color: setup.human,
            level: setup.level,
            rule: setup.rule.to_string(),
            size: setup.size.to_string(),
            moves: pos_string(&game.moves()),
            undone: pos_string(&game.undone()),
            tree: None,
        };
        if (saved.session()).is_ok_and(|plain| plain.game.record() == game.record()) {
            return json::write(&saved, 1);
        }
        let (sgf, line, ply) = match small_sgf(game.record()) {
            Some(sgf) => {
                let line = (1..=game.last_ply()).map(|ply| game.choice_at(ply));
                (sgf, line.collect(), game.ply())
            }
            None => {
                let excerpt = game.excerpt()?;
                let ply = excerpt
                    .moves()
                    .count()
                    .saturating_sub(game.last_ply() - game.ply());
                (sgf::write(&excerpt), Vec::new(), ply)
            }
        };
        saved.tree = Some(Tree {
            sgf,
            line,
            ply,
            own: self.is_own,
            edited: self.is_edited,
        });
        json::write(&saved, VERSION)
    }
}

fn small_sgf(record: &Record) -> Option<String> {
    let is_small = record.nodes().nth(MOST_NODES).is_none();
    (is_small.then(|| sgf::write(record))).filter(|text| text.len() <= MOST_BYTES)
}
