//! Why a proof is refused.

use std::fmt;

use amoba::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The position already holds a five.
    Over,
    Taken(Point),
    Foul(Point),
    DefenderWins(Point),
    NoWinByFours(u8),
    /// The longest line has this many plies, which is more than the proof says.
    Longer(u32),
    Stopped,
}

/// The place where a proof fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The moves from the proof's position. `None` is a pass.
    pub line: Vec<Option<Point>>,
    pub cause: Cause,
}

impl Flaw {
    pub(super) fn new(cause: Cause) -> Flaw {
        Flaw {
            line: Vec::new(),
            cause,
        }
    }

    pub(super) fn after(mut self, step: Option<Point>) -> Flaw {
        self.line.insert(0, step);
        self
    }

    pub(super) fn map(mut self, image: impl Fn(Point) -> Point) -> Flaw {
        self.line
            .iter_mut()
            .flatten()
            .for_each(|point| *point = image(*point));
        if let Cause::Taken(point) | Cause::Foul(point) | Cause::DefenderWins(point) =
            &mut self.cause
        {
            *point = image(*point);
        }
        self
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.line.is_empty() {
            "at the start"
        } else {
            "after"
        })?;
        for step in &self.line {
            match step {
                Some(point) => write!(f, " {point}")?,
                None => f.write_str(" pass")?,
            }
        }
        match self.cause {
            Cause::Over => write!(f, ", the game is already over"),
            Cause::Taken(point) => write!(f, ", the winner's move {point} is not free"),
            Cause::Foul(point) => write!(f, ", the winner's move {point} is a foul"),
            Cause::DefenderWins(point) => write!(f, ", the defender makes five at {point}"),
            Cause::NoWinByFours(0) => write!(f, ", the winner has no five to make"),
            Cause::NoWinByFours(1) => write!(f, ", no four wins"),
            Cause::NoWinByFours(fours) => write!(f, ", there is no win within {fours} fours"),
            Cause::Longer(plies) => {
                write!(f, ", the win takes {plies} plies, more than is claimed")
            }
            Cause::Stopped => write!(f, ", the check was stopped"),
        }
    }
}

impl std::error::Error for Flaw {}
