//! What is played.

use std::fmt;
use std::str::FromStr;

use amoba::{Rule, Size};
use anyhow::{Context, Error, Result};

/// A rule and a board, written as `renju` or `freestyle:20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub rule: Rule,
    pub size: Size,
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant> {
        let (rule, size) = text.split_once(':').unwrap_or((text, "15"));
        Ok(Variant {
            rule: rule.parse()?,
            size: Size::square(
                size.parse()
                    .context("the size must be a number such as 20")?,
            )?,
        })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.rule, self.size.width())
    }
}
