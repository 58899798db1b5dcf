//! Puzzles, their kinds and their grades.

use amoba::internal::moves_of;
use amoba::{Point, Position, Rule};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::notation::{own_moves, pos_string};

/// Under these a four has one answer at most.
pub const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// A win of so many moves is just an open four.
pub(super) const STARTER_LENGTH: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[derive(EnumCount, IntoStaticStr)]
pub enum Kind {
    /// Win by continuous fours (VCF).
    #[default]
    Fours,
    /// Win by threes and fours (VCT), where fours alone will not do.
    Threats,
    /// Find the only move that does not lose by force.
    Defence,
}

impl Kind {
    pub const ALL: [Kind; Kind::COUNT] = [Kind::Fours, Kind::Threats, Kind::Defence];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[derive(VariantArray, IntoStaticStr)]
pub enum Grade {
    /// A win in one move or two.
    Starter,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Grade {
    pub const ALL: &[Grade] = Grade::VARIANTS;
    /// Those that the miner looks for.
    pub const MINED: [Grade; Grade::ALL.len() - 1] =
        [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub kind: Kind,
    pub start: Position,
    /// For a win, both sides' moves up to the five or to a four that Black may not block.
    /// For a defence, its one move.
    pub solution: Vec<Point>,
    /// For a defence: the wrong move that holds out longest, and the win that follows it.
    pub trap: Vec<Point>,
}

impl Puzzle {
    pub fn rule(&self) -> Rule {
        self.start.rule()
    }

    /// The winner's moves in the solution, or in a defence's trap.
    pub fn length(&self) -> usize {
        match self.kind {
            Kind::Fours | Kind::Threats => own_moves(self.solution.len()),
            Kind::Defence => self.trap.len() / 2,
        }
    }

    pub fn grade(&self) -> Grade {
        // A three takes one move more than a four to become a five.
        match self
            .length()
            .saturating_sub(usize::from(self.kind != Kind::Fours))
        {
            ..=STARTER_LENGTH if self.kind == Kind::Fours => Grade::Starter,
            ..=3 => Grade::Easy,
            4..=5 => Grade::Medium,
            6..=7 => Grade::Hard,
            _ => Grade::Expert,
        }
    }

    /// Names the puzzle wherever it stands in whichever file. A position suits one kind only.
    pub fn id(&self) -> String {
        format!("{} {}", self.rule(), self.pos_string())
    }

    pub(super) fn pos_string(&self) -> String {
        pos_string(&moves_of(&self.start))
    }
}

pub fn parse_rule(text: &str) -> Result<Rule> {
    let rule = text.parse()?;
    ensure!(
        RULES.contains(&rule),
        "puzzles are for these rules: {}",
        RULES.map(|it| it.to_string()).join(", ")
    );
    Ok(rule)
}
