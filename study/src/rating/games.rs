//! The rating from games.
//!
//! A game counts once, with the first result that it had. Leaving it is no way out of a loss: once
//! another is begun, it counts as lost for as long as it stays unfinished, and for good if it is deleted.

use std::collections::BTreeMap;

use amoba::Color;

use super::log::Kind;
use super::{Event, History, Log, Outcome, Step};
use crate::table::{Human, Level, Setup, Table};

/// The levels' ratings are measured.
const LEVEL_DEVIATION: f64 = 60.0;

/// What a rated game that is over has done to the rating.
#[derive(Debug, PartialEq)]
pub enum Standing {
    Counted(Step),
    /// It had ended otherwise before, in another tab or on another device.
    CountedOtherwise,
}

fn outcome_of(event: &Event) -> Option<Outcome> {
    match event.kind {
        Kind::Game { outcome, .. } => outcome,
        Kind::Puzzle { .. } => None,
    }
}

fn users_outcome(table: &Table) -> Option<Outcome> {
    Outcome::of(table.setup().human, table.winner()).filter(|_| table.is_over())
}

impl Outcome {
    /// Of a game that is over. One between two people has none for the user.
    pub fn of(human: Human, winner: Option<Color>) -> Option<Outcome> {
        (human != Human::Both).then(|| match winner {
            None => Outcome::Draw,
            Some(side) if human.plays(side) => Outcome::Win,
            Some(_) => Outcome::Loss,
        })
    }
}

impl Log {
    /// Notes that a rated game has begun or ended, if that is news. The event is to be stored.
    pub fn note_game(&mut self, table: &Table, now: u64) -> Option<Event> {
        let id = table.rated_id().filter(|_| table.is_begun())?;
        let (setup, outcome) = (table.first_setup(), users_outcome(table));
        let is_known = (self.about(id)).any(|it| outcome.is_none() || outcome_of(it).is_some());
        (!is_known).then(|| {
            self.added(Event {
                time: now,
                id: id.into(),
                opponent: setup.level.rating(),
                kind: Kind::Game {
                    level: setup.level,
                    side: setup.human,
                    outcome,
                },
            })
        })
    }

    /// For each game its first result, or else its beginning, in the order of time.
    fn game_events(&self) -> Vec<&Event> {
        let mut games = BTreeMap::new();
        for event in (self.0.iter()).filter(|it| matches!(it.kind, Kind::Game { .. })) {
            let kept = games.entry(&event.id).or_insert(event);
            if outcome_of(kept).is_none() && outcome_of(event).is_some() {
                *kept = event;
            }
        }
        let mut events: Vec<_> = games.into_values().collect();
        events.sort();
        events
    }

    /// The id of the game that was begun last, if it is unfinished. It alone does not count yet.
    pub fn open_game(&self) -> Option<&str> {
        let is_beginning = |it: &&Event| matches!(it.kind, Kind::Game { outcome: None, .. });
        let id = &*self.0.iter().rfind(is_beginning)?.id;
        self.is_unfinished(id).then_some(id)
    }

    /// Whether a rated game has begun, and has no result yet.
    pub(super) fn is_unfinished(&self, id: &str) -> bool {
        self.about(id).next().is_some() && self.about(id).all(|it| outcome_of(it).is_none())
    }

    /// The id of the game that will count as lost once the user takes a first step in this one.
    pub fn game_left_for(&self, table: &Table) -> Option<&str> {
        let is_new = self.about(table.rated_id()?).next().is_none();
        self.open_game().filter(|_| is_new)
    }

    /// Whether deleting a game loses it, given the ids of the unfinished games that stay. A spare
    /// copy may go for free.
    pub fn is_lost_with(&self, id: &str, kept: &[String]) -> bool {
        self.is_unfinished(id) && !kept.iter().any(|it| it == id)
    }

    /// Notes the loss of an unfinished game that is being deleted. The event is to be stored.
    pub fn give_up(&mut self, id: &str, now: u64) -> Option<Event> {
        let mut event = (self.about(id).next().cloned()).filter(|_| self.is_unfinished(id))?;
        if let Kind::Game { outcome, .. } = &mut event.kind {
            *outcome = Some(Outcome::Loss);
        }
        // One that was left has its place in the history already.
        if self.open_game() == Some(id) {
            event.time = now;
        }
        Some(self.added(event))
    }

    pub fn games(&self) -> History {
        let (mut events, open) = (self.game_events(), self.open_game());
        events.retain(|event| Some(&*event.id) != open);
        let result = |event| (event, outcome_of(event).unwrap_or(Outcome::Loss));
        History::of(events.into_iter().map(result), LEVEL_DEVIATION)
    }

    pub fn standing(&self, table: &Table) -> Option<Standing> {
        let (id, outcome) = (table.rated_id()?, users_outcome(table)?);
        let step = self.games().step(id)?.clone();
        Some(match step.outcome == outcome {
            true => Standing::Counted(step),
            false => Standing::CountedOtherwise,
        })
    }

    /// The one nearest to the rating.
    pub fn suggested_level(&self) -> Level {
        let rating = self.games().rating();
        let rated = Level::ALL.into_iter().filter(|it| it.can_be_rated());
        (rated.min_by_key(|level| rating.distance(level.rating()))).unwrap_or_default()
    }

    /// The game that follows this one, and whether it is rated. One that the user has not asked
    /// for must not cost them an unfinished rated game.
    pub fn next_game(&self, last: &Table, is_asked_for: bool) -> (Setup, bool) {
        match last.rated_id().is_some() && (is_asked_for || self.open_game().is_none()) {
            true => (self.suggested_game(last.first_setup()), true),
            false => (last.first_setup(), false),
        }
    }

    /// A rated game like `usual`, at the suggested level. The sides alternate, since Black's is the better.
    pub fn suggested_game(&self, usual: Setup) -> Setup {
        let human = match self.game_events().last().map(|last| last.kind) {
            Some(Kind::Game {
                side: Human::Black, ..
            }) => Human::White,
            _ => Human::Black,
        };
        let level = self.suggested_level();
        let mut setup = Setup {
            human,
            level,
            ..usual
        };
        if !setup.can_be_rated() {
            setup.size = Default::default();
        }
        setup
    }
}
