//! Fixed searches whose node count is the engine's signature.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::game::{Position, Rule, Size};
use crate::search::{Control, Engine, Limits};

pub const DEPTH: u32 = 13;

/// Openings and middle games under every rule: the rule, the board's side and the moves.
const POSITIONS: [(Rule, u8, &str); 10] = [
    (Rule::Freestyle, 15, "c3d5e4f3"),
    (Rule::Freestyle, 15, "h2g4j3i5f5"),
    (Rule::Freestyle, 15, "m12k11l13j13n10k9"),
    (Rule::Freestyle, 20, "c10e9d12f11b8"),
    (Rule::Standard, 15, "d12e10c9f12"),
    (Rule::Standard, 15, "l3k5m6j4i2"),
    (Rule::Renju, 15, "h8h9h6i10g10"),
    (Rule::Renju, 15, "d4f5e7g3c6e5"),
    (Rule::Caro, 15, "g7h9e8i6"),
    (Rule::CaroExact, 15, "k12j10l9h11i13"),
];

pub fn positions() -> Result<Vec<Position>> {
    let set_up = |(rule, side, moves)| Position::parse(rule, Size::square(side)?, moves);
    POSITIONS.into_iter().map(set_up).collect()
}

/// Searches every position to a fixed depth, and gives the nodes and the time of all together.
pub fn run(engine: &mut Engine, depth: u32) -> Result<(u64, Duration)> {
    let limits = Limits {
        depth: Some(depth),
        ..Limits::default()
    };
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for position in positions()? {
        engine.clear();
        let report = engine.search(&position, &limits, &Control::default(), |_| {})?;
        if let Some(cause) = report.internal_error {
            bail!("internal error: {cause}");
        }
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    Ok((nodes, elapsed))
}
