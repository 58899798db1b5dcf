//! The facts about a game that a person may edit.

use amoba_records::{Info, Outcome, Side};

use super::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// Black's and White's.
    pub names: [String; 2],
    pub event: String,
    pub date: String,
    /// Of the main line.
    pub outcome: Option<Outcome>,
}

impl Game {
    pub fn details(&self) -> Details {
        Details {
            names: Side::BOTH.map(|side| self.record.player(side)),
            event: self.record.info(Info::Event),
            date: self.record.info(Info::Date),
            outcome: self.record.outcome(),
        }
    }

    pub fn set_details(&mut self, details: &Details) {
        if *details == self.details() {
            return;
        }
        self.set_names(&details.names);
        let record = self.record_mut();
        record.set_info(Info::Event, &details.event);
        record.set_info(Info::Date, &details.date);
        if record.outcome() != details.outcome {
            record.set_outcome(details.outcome);
            record.set_info(Info::Reason, "");
        }
    }
}
