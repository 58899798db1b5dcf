//! Which of the shipped books an opening's steps come from.

use amoba::opening::OpeningRule;
use amoba::{Rule, Size};
use serde::Serialize;

use super::Table;

/// A book in `books/`. As with a proof, the front end gets its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ShippedBook {
    Swap2,
    Renju,
}

impl Table {
    /// What serves [`Table::think`] for the next step, be it Amoba's or a hint.
    pub fn wanted_book(&self) -> Option<ShippedBook> {
        let is_swap2 = self.live_opening()?.rule() == OpeningRule::Swap2;
        match self.setup.rule {
            _ if self.setup.size != Size::default() => None,
            Rule::Standard if is_swap2 => Some(ShippedBook::Swap2),
            Rule::Renju if !is_swap2 => Some(ShippedBook::Renju),
            _ => None,
        }
    }
}
