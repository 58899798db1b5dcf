//! How some games ended for one player.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::{Color, Outcome};

/// Displays as `+3 =1 -2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wdl {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Wdl {
    /// One game, which does not count if it has no outcome.
    pub fn of(outcome: Option<Outcome>, side: Color) -> Wdl {
        let count = |winner| u64::from(outcome == Some(Outcome::won_by(winner)));
        Wdl {
            wins: count(Some(side)),
            draws: count(None),
            losses: count(Some(!side)),
        }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// From 0 to 1.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }
}

impl Add for Wdl {
    type Output = Wdl;

    fn add(self, other: Wdl) -> Wdl {
        Wdl {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}
