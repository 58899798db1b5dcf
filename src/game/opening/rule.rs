//! The opening rules, as data.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow};

use super::Alternative;
use crate::game::Color::{self, Black, White};
use crate::game::Rule;

/// A way to start a game that takes away the first player's advantage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpeningRule {
    Swap2,
    Rif,
    Yamaguchi,
    Soosorv8,
    Taraguchi10,
}

/// The stones that every opening begins with, and the most that one lays.
pub const FIRST_STONES: usize = 3;
pub const ALL_STONES: usize = 5;
pub const SOOSORV_OFFERS: u8 = 8;

/// The steps in order, each with the colour whose holder takes it. The first seat starts with black.
pub(super) type Script = &'static [(Color, Clause)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clause {
    /// The next stone, within the central square of this side, or anywhere.
    Place(Option<u8>),
    Swap,
    /// A swap, or else these steps in place of all that follow.
    SwapOr(Alternative, Script),
    /// The number of offers, up to this limit if there is one.
    Name(Option<u8>),
    /// This many fifth stones, or as many as were named.
    Offer(Option<u8>),
    Keep,
}

use Clause::{Keep, Name, Offer, Place, Swap, SwapOr};

const ANYWHERE: Clause = Place(None);

const SWAP2: Script = &[
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (White, SwapOr(Alternative::TwoStones, TWO_STONES)),
];

const TWO_STONES: Script = &[(White, ANYWHERE), (White, ANYWHERE), (Black, Swap)];

const RIF: Script = &[
    (Black, Place(Some(1))),
    (Black, Place(Some(3))),
    (Black, Place(Some(5))),
    (White, Swap),
    (White, ANYWHERE),
    (Black, Offer(Some(2))),
    (White, Keep),
];

const YAMAGUCHI: Script = &[
    (Black, Place(Some(1))),
    (Black, Place(Some(3))),
    (Black, Place(Some(5))),
    (Black, Name(None)),
    (White, Swap),
    (White, ANYWHERE),
    (Black, Offer(None)),
    (White, Keep),
];

const SOOSORV_8: Script = &[
    (Black, Place(Some(1))),
    (Black, Place(Some(3))),
    (Black, Place(Some(5))),
    (White, Swap),
    (White, ANYWHERE),
    (White, Name(Some(SOOSORV_OFFERS))),
    (Black, Swap),
    (Black, Offer(None)),
    (White, Keep),
];

const TARAGUCHI_10: Script = &[
    (Black, Place(Some(1))),
    (White, Swap),
    (White, Place(Some(3))),
    (Black, Swap),
    (Black, Place(Some(5))),
    (White, Swap),
    (White, Place(Some(7))),
    (Black, SwapOr(Alternative::TenOffers, TEN_OFFERS)),
    (Black, Place(Some(9))),
    (White, Swap),
];

const TEN_OFFERS: Script = &[(Black, Offer(Some(10))), (White, Keep)];

impl OpeningRule {
    pub const ALL: &[OpeningRule] = &[
        OpeningRule::Swap2,
        OpeningRule::Rif,
        OpeningRule::Yamaguchi,
        OpeningRule::Soosorv8,
        OpeningRule::Taraguchi10,
    ];

    pub(super) fn script(self) -> Script {
        match self {
            OpeningRule::Swap2 => SWAP2,
            OpeningRule::Rif => RIF,
            OpeningRule::Yamaguchi => YAMAGUCHI,
            OpeningRule::Soosorv8 => SOOSORV_8,
            OpeningRule::Taraguchi10 => TARAGUCHI_10,
        }
    }

    /// The game that tournaments play with it.
    pub fn usual_game(self) -> Rule {
        match self {
            OpeningRule::Swap2 => Rule::Standard,
            _ => Rule::Renju,
        }
    }

    fn name(self) -> &'static str {
        match self {
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Rif => "rif",
            OpeningRule::Yamaguchi => "yamaguchi",
            OpeningRule::Soosorv8 => "soosorv-8",
            OpeningRule::Taraguchi10 => "taraguchi-10",
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in either case, with or without its accent, its hyphen or what follows that.
impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<OpeningRule> {
        let text = text.trim().to_lowercase().replace('õ', "o");
        let text = text.replace(['-', ' '], "");
        let is_named = |rule: &&OpeningRule| {
            let name = rule.name();
            name.replace('-', "") == text || name.split('-').next() == Some(&text)
        };
        let rule = OpeningRule::ALL.iter().find(is_named);
        rule.copied().ok_or_else(|| {
            let known: Vec<_> = OpeningRule::ALL.iter().map(|rule| rule.name()).collect();
            anyhow!("unknown opening rule: use {}", known.join(", "))
        })
    }
}
