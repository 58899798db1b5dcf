use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow};

use super::Color;

/// What counts as a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five and may not play a foul; white needs five or more.
    Renju,
    /// Six or more, or five that is not blocked by enemy stones at both ends.
    Caro,
    /// Exactly five, not blocked by enemy stones at both ends. Gomocup plays this one.
    CaroExact,
}

impl Rule {
    /// Every rule, in the order of their numbers.
    pub const ALL: &[Rule] = &[
        Rule::Freestyle,
        Rule::Standard,
        Rule::Renju,
        Rule::Caro,
        Rule::CaroExact,
    ];

    /// The rule with this Gomocup number: 0, 1, 4, 8 or 9.
    pub fn from_number(number: u32) -> Option<Rule> {
        Rule::ALL
            .iter()
            .copied()
            .find(|rule| rule.number() == number)
    }

    /// The rule's Gomocup number.
    pub const fn number(self) -> u32 {
        match self {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::Caro => 8,
            Rule::CaroExact => 9,
        }
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
            Rule::Caro => "caro",
            Rule::CaroExact => "caro-exact",
        }
    }

    /// Whether a run of stones wins. All line patterns are derived from this.
    /// `enclosed` means that enemy stones stand directly at both ends.
    pub(crate) fn wins(self, color: Color, length: u32, enclosed: bool) -> bool {
        match (self, color) {
            (Rule::Freestyle, _) | (Rule::Renju, Color::White) => length >= 5,
            (Rule::Standard, _) | (Rule::Renju, Color::Black) => length == 5,
            (Rule::Caro, _) => length > 5 || (length == 5 && !enclosed),
            (Rule::CaroExact, _) => length == 5 && !enclosed,
        }
    }

    #[inline]
    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self == Rule::Renju && color == Color::Black
    }

    #[inline]
    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Rule::Caro | Rule::CaroExact)
    }

    /// How far along a line a stone matters. Only freestyle ignores what lies just past a five.
    #[inline]
    pub(crate) fn reach(self) -> i32 {
        if self == Rule::Freestyle { 4 } else { 5 }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a rule's name or its Gomocup number.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule> {
        let text = text.trim();
        Rule::ALL
            .iter()
            .copied()
            .find(|rule| {
                rule.name().eq_ignore_ascii_case(text) || text.parse() == Ok(rule.number())
            })
            .ok_or_else(|| {
                let label = |rule: &Rule| format!("{rule} ({})", rule.number());
                let known: Vec<_> = Rule::ALL.iter().map(label).collect();
                anyhow!("unknown rule {text:?}: use {}", known.join(", "))
            })
    }
}
