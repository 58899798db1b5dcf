//! The levels, and how each chooses a move.

use amoba::{Control, Engine, Limits, Player, Point, Position, Variety};
use anyhow::Result;
use serde::{Deserialize, Serialize};

macro_rules! levels {
    ($($(#[$note:meta])* $level:ident = $facts:expr;)*) => {
        /// The weakest first. One with a number is a step on the way to the next name.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Level {
            $($(#[$note])* $level,)*
        }

        impl Level {
            pub const ALL: [Level; 21] = [$(Level::$level),*];

            fn facts(self) -> (&'static str, &'static str, u8, Option<u64>, u16) {
                [$($facts),*][self as usize]
            }
        }
    };
}

// Each has its id, name, strength, most nodes and rating. The example `levels` measures the ratings.
// Above Expert, overlooking less is worth more than searching more, so those steps do that first.
levels! {
    #[default]
    Beginner = ("beginner", "Beginner", 0, None, 600);
    Beginner2 = ("beginner2", "Beginner 2", 7, None, 690);
    Beginner3 = ("beginner3", "Beginner 3", 16, None, 770);
    Casual = ("casual", "Casual", 25, None, 880);
    Casual2 = ("casual2", "Casual 2", 33, None, 960);
    Casual3 = ("casual3", "Casual 3", 42, None, 1040);
    Club = ("club", "Club", 50, None, 1120);
    Club2 = ("club2", "Club 2", 58, None, 1170);
    Club3 = ("club3", "Club 3", 66, None, 1290);
    Club4 = ("club4", "Club 4", 71, None, 1380);
    Expert = ("expert", "Expert", 75, None, 1430);
    Expert2 = ("expert2", "Expert 2", 79, None, 1540);
    Expert3 = ("expert3", "Expert 3", 83, Some(110_000), 1640);
    Expert4 = ("expert4", "Expert 4", 88, Some(130_000), 1750);
    Expert5 = ("expert5", "Expert 5", 100, Some(160_000), 1850);
    Expert6 = ("expert6", "Expert 6", 100, Some(290_000), 1940);
    Expert7 = ("expert7", "Expert 7", 100, Some(520_000), 2030);
    Expert8 = ("expert8", "Expert 8", 100, Some(930_000), 2120);
    Expert9 = ("expert9", "Expert 9", 100, Some(1_670_000), 2210);
    Master = ("master", "Master", 100, None, 2300);
    /// Master, but as Black it plays from a proof where there is one.
    Oracle = ("oracle", "Oracle", 100, None, 2300);
}

impl Level {
    /// As it is stored, and typed on a command line.
    pub fn id(self) -> &'static str {
        self.facts().0
    }

    pub fn name(self) -> &'static str {
        self.facts().1
    }

    /// On Amoba's own scale, where Beginner is set at 600.
    pub fn rating(self) -> u16 {
        self.facts().4
    }

    /// Whether its name has a number.
    pub fn is_step(self) -> bool {
        self.id().ends_with(|it: char| it.is_ascii_digit())
    }

    /// Whether it overlooks moves on purpose.
    pub fn has_oversights(self) -> bool {
        self.facts().2 < amoba::Level::FULL.strength()
    }

    /// For a move. A strength below 100 has a limit of its own as well.
    pub fn most_nodes(self) -> Option<u64> {
        self.facts().3
    }

    /// `seed` decides what a weaker level overlooks, and which good opening a stronger one plays.
    pub fn player(self, seed: u64) -> Player {
        let mut player = Player::default();
        (player.variety, player.seed) = (Variety::Opening, seed);
        player.level = amoba::Level::new(self.facts().2);
        player
    }

    pub(super) fn choose(
        self,
        engine: &mut Engine,
        position: &Position,
        control: &Control,
        seed: u64,
    ) -> Result<Point> {
        let mut limits = Limits::default();
        limits.nodes = self.most_nodes();
        let report = (self.player(seed)).choose(engine, position, &limits, control, |_| {})?;
        Ok(report.best_move())
    }
}

#[cfg(test)]
mod tests;
