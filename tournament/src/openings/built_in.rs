use anyhow::{Result, bail};

use super::Opening;
use crate::referee::Rule;

pub fn openings(rule: Rule, size: u8) -> Result<Vec<Opening>> {
    bail!("there are no built-in openings for {rule} on {size}x{size}: give --openings")
}
