//! A rating through time, by Glicko-2 with one result in each period.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::{Event, Outcome};
use crate::table::Level;

/// A strong newcomer is far from the start, and with the usual 350 would take long to get away.
const FIRST_DEVIATION: f64 = 500.0;
const SETTLED_DEVIATION: f64 = 110.0;
/// Without these two limits a long run of upsets sends the rating anywhere.
const HIGHEST_VOLATILITY: f64 = 0.1;
const LOWEST_RATING: f64 = 100.0;
const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating(Glicko2Rating);

impl Default for Rating {
    fn default() -> Rating {
        Rating(Glicko2Rating {
            rating: Level::Beginner.rating().into(),
            deviation: FIRST_DEVIATION,
            ..Glicko2Rating::new()
        })
    }
}

impl Rating {
    pub fn value(self) -> i32 {
        self.0.rating.round() as i32
    }

    pub fn is_provisional(self) -> bool {
        self.0.deviation > SETTLED_DEVIATION
    }

    pub(super) fn distance(self, opponent: u16) -> u32 {
        self.value().abs_diff(opponent.into())
    }

    /// Each idle day makes it less sure, up to the crate's limit.
    fn rested(mut self, days: u64) -> Rating {
        for _ in 0..days {
            let next = decay_deviation(&self.0);
            if next.deviation <= self.0.deviation {
                break;
            }
            self.0 = next;
        }
        self
    }

    fn after(self, opponent: &Glicko2Rating, outcome: Outcome) -> Rating {
        let outcome = match outcome {
            Outcome::Loss => Outcomes::LOSS,
            Outcome::Draw => Outcomes::DRAW,
            Outcome::Win => Outcomes::WIN,
        };
        let (next, _) = glicko2(&self.0, opponent, &outcome, &Glicko2Config::new());
        Rating(Glicko2Rating {
            rating: next.rating.max(LOWEST_RATING),
            deviation: next.deviation.min(FIRST_DEVIATION),
            volatility: next.volatility.min(HIGHEST_VOLATILITY),
        })
    }
}

/// A result that has counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub time: u64,
    /// The game's or the puzzle's.
    pub id: String,
    pub outcome: Outcome,
    /// After it.
    pub rating: Rating,
    pub change: i32,
}

/// The oldest first.
#[derive(Debug, Default, PartialEq)]
pub struct History(pub Vec<Step>);

impl History {
    /// `deviation` is how unsure the opponents' ratings are.
    pub(super) fn of<'a>(
        results: impl Iterator<Item = (&'a Event, Outcome)>,
        deviation: f64,
    ) -> History {
        let mut history = History::default();
        for (event, outcome) in results {
            let opponent = Glicko2Rating {
                rating: event.opponent.into(),
                deviation,
                ..Glicko2Rating::new()
            };
            let idle = history.0.last().map_or(0, |last| event.time - last.time);
            let before = history.rating().rested(idle / DAY_MILLIS);
            let rating = before.after(&opponent, outcome);
            history.0.push(Step {
                time: event.time,
                id: event.id.clone(),
                outcome,
                rating,
                change: rating.value() - before.value(),
            });
        }
        history
    }

    pub fn rating(&self) -> Rating {
        self.0.last().map_or(Rating::default(), |step| step.rating)
    }

    pub(super) fn step(&self, id: &str) -> Option<&Step> {
        self.0.iter().rfind(|step| step.id == id)
    }
}
