//! What the engine decides in a game: Amoba's next step, or a hint for a person's.

use std::time::Duration;

use amoba::internal::file::MAX_RECORD_MIB;
use amoba::internal::proof::Playbook;
use amoba::internal::{Database, decide_from_book};
use amoba::opening::{Action, decide};
use amoba::{Clock, Control, Engine, Limits};
use anyhow::{Context, Error, Result};

use super::{Level, Table};
use crate::effort::check_search;

/// Master uses all of it. The other levels stop at their node limit.
const MOVE_TIME: Duration = Duration::from_secs(3);
const HINT_TIME: Duration = Duration::from_secs(1);
/// Amoba takes an opening's steps at full strength on every level.
const OPENING_TIME: Duration = Duration::from_millis(1_500);

pub struct Thought {
    /// There is at least one.
    pub actions: Vec<Action>,
    /// For a move of a proof: the most plies to the five, that move included.
    pub proven_plies: Option<u32>,
    /// Play goes on after one, but never in silence.
    pub internal_error: Option<Error>,
}

/// Two, so that a weak level learns nothing from a hint.
pub struct Engines {
    opponent: Engine,
    pub analyst: Engine,
    threads: usize,
}

impl Engines {
    /// The threads are for play at full strength.
    pub fn new(threads: usize) -> Engines {
        Engines {
            opponent: Engine::new(),
            analyst: Engine::new(),
            threads,
        }
    }
}

impl Table {
    /// The time to [think](Table::think), which runs from now.
    pub fn control(&self) -> Control {
        Control::new(match (self.live_opening(), self.clock()) {
            (Some(_), _) => Clock::per_move(OPENING_TIME),
            _ if !self.is_engines_turn() => Clock::per_move(HINT_TIME),
            (None, Some(clock)) => clock.for_move(self.actor(), MOVE_TIME),
            (None, None) => Clock::per_move(MOVE_TIME),
        })
    }

    /// For whoever is to act. It takes seconds, so a copy of the table may do it elsewhere.
    /// `file` is the [wanted proof](Table::wanted_proof) or [book](Table::wanted_book). A book that
    /// could not be had is empty, and then the step is searched.
    pub fn think(&self, engines: &mut Engines, file: &[u8], control: &Control) -> Result<Thought> {
        if !self.is_engines_turn() {
            self.check_help()?;
        }
        let (position, seed) = (self.game.position(), self.seed);
        if self.wanted_proof().is_some() {
            let proof = Playbook::from_bytes(file).context("the proof cannot be read")?;
            if let Some((point, plies)) = proof.winning_move(position) {
                return Ok(Thought {
                    actions: vec![Action::Stone(point)],
                    proven_plies: Some(plies),
                    internal_error: None,
                });
            }
        }
        let (engine, level) = match self.is_engines_turn() && self.live_opening().is_none() {
            true => (&mut engines.opponent, self.setup.level),
            false => (&mut engines.analyst, Level::Master),
        };
        let is_full = level >= Level::Master;
        engine.set_threads(if is_full { engines.threads } else { 1 });
        let actions = match self.live_opening() {
            Some(opening) if self.wanted_book().is_some() && !file.is_empty() => {
                let book = Database::from_bytes("the book".as_ref(), file, MAX_RECORD_MIB << 20)?;
                decide_from_book(engine, opening, &Limits::default(), control, seed, &book)?
            }
            Some(opening) => decide(engine, opening, &Limits::default(), control, seed)?,
            None => vec![Action::Stone(
                level.choose(engine, position, control, seed)?,
            )],
        };
        Ok(Thought {
            actions,
            proven_plies: None,
            internal_error: check_search(engine).err(),
        })
    }
}
