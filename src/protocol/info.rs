//! The keys of `INFO`, with their units and special values.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::words::{first_word, number};
use crate::{Level, Rule};

/// Managers send the largest 32-bit number for a time without limit.
const NO_TIME_LIMIT: i128 = i32::MAX as i128;
/// A depth that no search reaches. Yixin-Board sends the number of cells for no limit.
const NO_DEPTH_LIMIT: i128 = crate::search::MAX_DEPTH as i128;

/// A limit of `None` is no limit, or else the default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Info {
    Time(Time),
    MaxMemory(Option<usize>),
    HashBytes(Option<usize>),
    Threads(Option<usize>),
    MaxDepth(Option<u32>),
    MaxNodes(Option<u64>),
    Rule(RuleBits),
    HumanOpponent(bool),
    Pondering(bool),
    Strength(Level),
    Seed(u64),
    Detail(u8),
    UseDatabase(bool),
    ReadOnlyDatabase(bool),
}

/// The keys that set the clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Time {
    Turn(Option<Duration>),
    Game(Option<Duration>),
    Left(Option<Duration>),
    Increment(Duration),
}

impl Info {
    pub(super) fn time(self) -> Option<Time> {
        match self {
            Self::Time(time) => Some(time),
            _ => None,
        }
    }

    pub(super) fn max_memory(self) -> Option<Option<usize>> {
        match self {
            Self::MaxMemory(limit) => Some(limit),
            _ => None,
        }
    }

    /// `None` for a key that means nothing to us.
    pub(super) fn parse(text: &str) -> Result<Option<Self>> {
        let (key, value) = first_word(text);
        let up_to = |most: u8| -> Result<u8> {
            let value = number(value)?;
            ensure!(
                (0..=most.into()).contains(&value),
                "it must be from 0 to {most}"
            );
            Ok(value as u8)
        };
        let not_negative = || -> Result<i128> {
            let value = number(value)?;
            ensure!(value >= 0, "it must not be negative");
            Ok(value)
        };
        Ok(Some(match key.as_str() {
            "timeout_turn" => Self::Time(Time::Turn(millis(not_negative()?))),
            "timeout_match" => Self::Time(Time::Game(
                millis(not_negative()?).filter(|time| !time.is_zero()),
            )),
            "time_left" => Self::Time(Time::Left(millis(number(value)?.max(0)))),
            "time_increment" => {
                Self::Time(Time::Increment(millis(not_negative()?).unwrap_or_default()))
            }
            "max_memory" => Self::MaxMemory(amount(not_negative()?)),
            "hash_size" => Self::HashBytes(amount(not_negative()?.saturating_mul(1024))),
            "thread_num" => Self::Threads(amount(not_negative()?)),
            "max_depth" => {
                let depth = number(value)?;
                Self::MaxDepth((1..NO_DEPTH_LIMIT).contains(&depth).then_some(depth as u32))
            }
            "max_node" => Self::MaxNodes(number(value)?.try_into().ok().filter(|&n| n > 0)),
            "rule" => Self::Rule(RuleBits(up_to(15)?)),
            "game_type" => Self::HumanOpponent(number(value)? == 0),
            "pondering" => Self::Pondering(up_to(1)? == 1),
            "strength" => Self::Strength(Level::new(up_to(Level::FULL.strength())?)),
            "seed" => Self::Seed(number(value)? as u64),
            "show_detail" => Self::Detail(up_to(3)?),
            "usedatabase" => Self::UseDatabase(up_to(1)? == 1),
            "database_readonly" => Self::ReadOnlyDatabase(up_to(1)? == 1),
            _ => return Ok(None),
        }))
    }
}

fn millis(value: i128) -> Option<Duration> {
    (value < NO_TIME_LIMIT).then(|| Duration::from_millis(value as u64))
}

fn amount(value: i128) -> Option<usize> {
    (value > 0).then(|| value.try_into().unwrap_or(usize::MAX))
}

/// The value of `INFO rule`. Managers may send any mix of its bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RuleBits(u8);

impl RuleBits {
    const EXACT: u8 = 1;
    const CONTINUOUS: u8 = 2;
    const RENJU: u8 = 4;
    const CARO: u8 = 8;

    /// Yixin-Board numbers renju 2, and has no continuous game.
    pub(super) fn as_yixin_board_means(self) -> Self {
        if self.0 == 2 { Self(Self::RENJU) } else { self }
    }

    pub(super) fn rule(self) -> Rule {
        let bits = match self.has(Self::RENJU) {
            true => Self::RENJU,
            false => self.0 & (Self::EXACT | Self::CARO),
        };
        Rule::from_number(bits.into()).expect("each such mix is a rule")
    }

    pub(super) fn is_continuous(self) -> bool {
        self.has(Self::CONTINUOUS)
    }

    fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }
}
