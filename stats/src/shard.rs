//! One of the parts into which a long job is divided, written `2/8`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The `part`th of `parts`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub part: u32,
    pub parts: u32,
}

impl Shard {
    /// Items are dealt out in turn, counted from 0.
    pub fn holds(self, index: u64) -> bool {
        index % u64::from(self.parts) + 1 == u64::from(self.part)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = || {
            let (part, parts) = text.split_once('/')?;
            Some(Self {
                part: part.trim().parse().ok()?,
                parts: parts.trim().parse().ok()?,
            })
        };
        shard()
            .filter(|shard| (1..=shard.parts).contains(&shard.part))
            .ok_or("expected K/N with K from 1 to N, such as 2/8")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
