//! The facts about a game that a person may edit.

use amoba::Color;
use amoba_records::{Info, Outcome};
use serde::{Deserialize, Serialize};

use super::Game;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Details {
    pub black: String,
    pub white: String,
    pub event: String,
    pub date: String,
    /// Of the main line.
    #[cfg_attr(feature = "typescript", tsify(type = "GameResult | null"))]
    pub result: Option<Outcome>,
}

impl Game {
    pub fn details(&self) -> Details {
        Details {
            black: self.record.player(Color::Black),
            white: self.record.player(Color::White),
            event: self.record.info(Info::Event),
            date: self.record.info(Info::Date),
            result: self.record.outcome(),
        }
    }

    pub fn set_details(&mut self, details: Details) {
        if details == self.details() {
            return;
        }
        self.set_names(&[details.black, details.white]);
        let record = self.record_mut();
        record.set_info(Info::Event, &details.event);
        record.set_info(Info::Date, &details.date);
        if record.outcome() != details.result {
            record.set_outcome(details.result);
            record.set_info(Info::Reason, "");
        }
    }
}
