//! A rated game: one against Amoba, from the start, with no help until it is over.

use anyhow::{Result, ensure};

use super::{Human, Level, Setup, Table};

/// A smaller board is mostly drawn, whoever plays.
pub const LEAST_RATED_SIDE: u8 = 15;

impl Level {
    pub(crate) fn can_be_rated(self) -> bool {
        self != Level::Oracle
    }
}

impl Setup {
    pub fn can_be_rated(self) -> bool {
        self.human != Human::Both
            && self.level.can_be_rated()
            && self.size.width().min(self.size.height()) >= LEAST_RATED_SIDE
    }
}

impl Table {
    /// `id` must be new. It goes with every copy of the game, so that only one of them counts.
    pub fn rated(setup: Setup, id: &str) -> Result<Table> {
        ensure!(setup.can_be_rated(), "Such a game cannot be rated");
        Ok(Table {
            rated: Some(id.into()),
            ..Table::new(setup)?
        })
    }

    pub fn rated_id(&self) -> Option<&str> {
        self.rated.as_deref()
    }

    /// Hears that the user has gone on with the rated game `id` elsewhere. A copy that was left
    /// behind would be an undo, so it is rated no more. Whether this is one.
    pub fn fall_behind(&mut self, id: &str) -> bool {
        self.rated.take_if(|own| own == id).is_some()
    }

    /// Whether undo, hints and analysis are allowed.
    pub fn allows_help(&self) -> bool {
        self.rated.is_none() || self.is_over()
    }

    pub fn check_hint(&self) -> Result<()> {
        self.check_humans_turn().and(self.check_help())
    }

    pub fn check_help(&self) -> Result<()> {
        ensure!(self.allows_help(), "A rated game is played without help");
        Ok(())
    }
}
