//! A table as one JSON text, which the terminal keeps and the site sends to its worker.
//!
//! The site keeps its trees apart from the rest, so its stored format shares only the [`State`].

use amoba::opening::{Action, Opening, OpeningRule};
use amoba::{Rule, parse_moves};
use amoba_records::{Record, sgf};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::oracle::Promises;
use super::{Forfeit, Human, Level, Setup, Table};
use crate::notation::{parse_size, pos_string};
use crate::{Game, json};

/// Version 2 adds `tree`, version 3 `opening` and `forfeit`, version 4 Oracle and its `promises`,
/// and version 5 the levels with a number and `rated`.
const VERSION: u32 = 5;
/// A front end saves after every move. Of a record past these limits it gets the line in hand.
const MOST_NODES: usize = 20_000;
pub const MOST_TREE_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    color: Human,
    level: Level,
    rule: Rule,
    size: String,
    moves: String,
    /// The moves that can be redone, in the order of play.
    undone: String,
    /// It outranks the two lists of moves, and is left out where they say it all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tree: Option<Tree>,
    #[serde(flatten)]
    state: State,
}

/// The newest thing that a saved game must be able to hold. Each format has a version for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Moves,
    /// An opening rule, or a forfeit.
    State,
    Oracle,
    /// A level with a number, or a rated game's id.
    Ratings,
}

/// What a table holds that its record cannot.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<SavedOpening>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<Forfeit>,
    #[serde(default, skip_serializing_if = "Promises::is_empty")]
    promises: Promises,
    #[serde(skip_serializing_if = "Option::is_none")]
    rated: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SavedOpening {
    rule: OpeningRule,
    actions: Vec<Action>,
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
    fn table(&self) -> Result<Table> {
        let setup = Setup {
            human: self.color,
            level: self.level,
            rule: self.rule,
            size: parse_size(&self.size)?,
            ..Setup::default()
        };
        let Some(tree) = &self.tree else {
            let (moves, undone) = (parse_moves(&self.moves)?, parse_moves(&self.undone)?);
            let mut game =
                Game::from_moves(setup.rule, setup.size, &[&moves[..], &undone].concat())?;
            game.set_names(&setup.names());
            game.promote();
            game.go_to(moves.len());
            return Ok(Table::resume(setup, game));
        };
        let mut record = crate::record::of_sgf(&tree.sgf)?;
        crate::record::set_size(&mut record, setup.size);
        let mut game = Game::open(record, Some(setup.rule), setup.rule)?;
        game.follow(&tree.line, tree.ply)?;
        let mut table = Table::resume(setup, game.clone());
        (table.game, table.is_own, table.is_edited) = (game, tree.own, tree.edited);
        Ok(table)
    }
}

impl Table {
    pub fn state(&self) -> State {
        State {
            opening: self.opening().map(|opening| SavedOpening {
                rule: opening.rule(),
                actions: opening.actions().into(),
            }),
            forfeit: self.forfeit(),
            promises: self.standing_promises(),
            rated: self.rated.clone(),
        }
    }

    pub fn needs(&self) -> Needs {
        match self.setup.level {
            level if level.is_step() || self.rated.is_some() => Needs::Ratings,
            Level::Oracle => Needs::Oracle,
            _ if self.state() != State::default() => Needs::State,
            _ => Needs::Moves,
        }
    }

    /// Gives a table that was [resumed](Table::resume) the rest of what it had.
    pub fn restored(mut self, state: &State) -> Result<Table> {
        if let Some(SavedOpening { rule, actions }) = &state.opening {
            let opening = Opening::new(*rule, self.setup.rule, self.setup.size)?;
            self.opening = Some(opening.restored(actions)?);
        }
        ensure!(
            self.follows_opening(),
            "its moves do not follow from its opening"
        );
        self.forfeit = state.forfeit.map(|forfeit| (forfeit, self.game.ply()));
        (self.promises, self.rated) = (state.promises.clone(), state.rated.clone());
        self.setup.opening = self.opening().map(Opening::rule);
        Ok(self)
    }

    /// An illegal game is an error too.
    pub fn parse(bytes: &[u8]) -> Result<Table> {
        let saved: Saved = json::parse(bytes, VERSION)?;
        saved.table()?.restored(&saved.state)
    }

    /// Whether [`Table::write`] would leave out variations that the user has added.
    pub fn outgrows_autosave(&self) -> bool {
        self.is_edited && small_sgf(self.game.record()).is_none()
    }

    /// Writes the oldest version that can hold the game, which is kept without its clock.
    pub fn write(&self) -> Result<String> {
        let mut table = self.clone();
        // A forfeit is kept with its place, wherever the user has stepped to since.
        table.go_to(self.forfeit.map_or(self.game.ply(), |(_, ply)| ply));
        let (setup, game, state) = (table.setup, &table.game, table.state());
        let least = match table.needs() {
            Needs::Moves => 1,
            Needs::State => 3,
            Needs::Oracle => 4,
            Needs::Ratings => VERSION,
        };
        let mut saved = Saved {
            color: setup.human,
            level: setup.level,
            rule: setup.rule,
            size: setup.size.to_string(),
            moves: pos_string(&game.moves()),
            undone: pos_string(&game.undone()),
            tree: None,
            state,
        };
        if (saved.table()).is_ok_and(|plain| plain.game.record() == game.record()) {
            return json::write(&saved, least);
        }
        let (sgf, line, ply) = match small_sgf(game.record()) {
            Some(sgf) => (sgf, game.route(), game.ply()),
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
        json::write(&saved, least.max(2))
    }
}

fn small_sgf(record: &Record) -> Option<String> {
    let is_small = record.nodes().nth(MOST_NODES).is_none();
    let fits = |text: &String| serde_json::to_vec(text).is_ok_and(|it| it.len() <= MOST_TREE_BYTES);
    is_small.then(|| sgf::write(record)).filter(fits)
}
