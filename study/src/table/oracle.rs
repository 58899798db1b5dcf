//! The level that plays from the shipped proofs, and what it has promised.

use std::collections::BTreeMap;

use amoba::{Color, Rule, Size};
use serde::Serialize;

use super::{Human, Level, Setup, Table};
use crate::defence::moves_after;
use crate::notation::pos_string;

/// A proof in `books/`. The front end gets its bytes, since they are large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ShippedProof {
    Freestyle15,
    Standard15,
}

/// By a game's moves, the most plies from the last of them to the five, that move included.
pub(super) type Promises = BTreeMap<String, u32>;

/// [`Setup::proof`] in words.
pub const PROOFS: &str = "Its proofs: Black, 15x15, five or more or exactly five, no opening rule.";

impl Setup {
    /// The proof that Amoba plays from, with these colours.
    pub fn proof(self) -> Option<ShippedProof> {
        let is_black = self.level == Level::Oracle && !self.human.plays(Color::Black);
        match self.rule {
            _ if !is_black || self.size != Size::default() || self.opening.is_some() => None,
            Rule::Freestyle => Some(ShippedProof::Freestyle15),
            Rule::Standard => Some(ShippedProof::Standard15),
            _ => None,
        }
    }

    /// Whether Oracle plays a game that it has no proof for.
    pub fn lacks_proof(self) -> bool {
        self.level == Level::Oracle && self.human != Human::Both && self.proof().is_none()
    }
}

impl Table {
    /// What [`Table::think`] needs for Amoba's next step.
    pub fn wanted_proof(&self) -> Option<ShippedProof> {
        (self.setup.proof()).filter(|_| self.is_engines_turn())
    }

    /// The most moves that Amoba still needs, if its last one came from a proof.
    pub fn promise(&self) -> Option<usize> {
        let plies = self.promises.get(&pos_string(&self.game.moves()))?;
        (!self.is_over()).then(|| moves_after(*plies as usize))
    }

    /// Those of the line in hand, with the moves that can be redone.
    pub(super) fn standing_promises(&self) -> Promises {
        let line = pos_string(&self.game.whole_line());
        let mut promises = self.promises.clone();
        promises.retain(|moves, _| line.starts_with(moves));
        promises
    }
}
