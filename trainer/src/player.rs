//! An engine in this process, and the net that it plays with.

use std::fs;
use std::path::{Path, PathBuf};

use amoba::internal::{Params, Rng, moves_of, net_file};
use amoba::{Control, Engine, Limits, Model, Position, Report, Score};
use amoba_records::pos;
use anyhow::{Context, Result, bail};
use clap::Args;

use crate::openings;
use crate::variant::Variant;

/// Some boards have no level opening, so the bar rises by this with each one refused.
const LENIENCE_POINTS: i32 = 25;
const WORK_PER_100_NODES: u64 = 360;

/// A model, and the file that it came from.
pub struct Net {
    pub model: Model,
    pub bytes: Vec<u8>,
}

impl Net {
    /// The built-in net if there is no path.
    pub fn load(path: Option<&Path>) -> Result<Net> {
        let Some(path) = path else {
            let model = Model::default();
            let (shape, weights) = model.weights();
            let bytes = net_file::write(shape, weights);
            return Ok(Net { model, bytes });
        };
        Ok(Net {
            model: Model::load(path)?,
            bytes: fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        })
    }

    /// A net goes by its file's CRC-32, as a path can come to hold another.
    pub fn name(&self) -> String {
        format!("net {:08x}", crc32fast::hash(&self.bytes))
    }
}

/// Who searches.
#[derive(Args, Clone)]
pub struct Searcher {
    /// The net that plays [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub net: Option<PathBuf>,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: u64,
}

impl Searcher {
    pub fn net(&self) -> Result<Net> {
        Net::load(self.net.as_deref())
    }

    pub fn describe(&self, net: &Net) -> String {
        format!("at {} nodes, {}", self.nodes, net.name())
    }
}

/// An engine that searches a fixed number of nodes a move.
pub struct Player {
    engine: Engine,
    pub limits: Limits,
}

impl Player {
    pub fn new(model: &Model, nodes: u64) -> Player {
        let (mut engine, mut limits) = (Engine::new(), Limits::default());
        engine.set_model(model.clone());
        limits.nodes = Some(nodes);
        Player { engine, limits }
    }

    /// A player with other constants. They change what a node costs, so it is held to the work
    /// that so many nodes usually take.
    pub fn with_params(model: &Model, nodes: u64, params: Params) -> Player {
        let work = nodes.saturating_mul(WORK_PER_100_NODES) / 100;
        let mut player = Player::new(model, nodes.saturating_mul(2));
        player.limits.work = Some(work);
        player.engine.set_params(params);
        player
    }

    /// The engine plays on after a panic, but its move would be a wrong label or a wrong result.
    pub fn search(&mut self, position: &Position) -> Result<Report> {
        self.search_reporting(position, |_| {})
    }

    fn search_reporting(
        &mut self,
        position: &Position,
        on_report: impl FnMut(&Report),
    ) -> Result<Report> {
        let report =
            (self.engine).search(position, &self.limits, &Control::default(), on_report)?;
        if let Some(cause) = &report.internal_error {
            let moves = pos::write(&moves_of(position));
            bail!("the search failed in {} {moves}: {cause}", position.rule());
        }
        Ok(report)
    }

    /// A random opening that this player scores within `bar`.
    pub fn opening(&mut self, variant: Variant, mut bar: i32, rng: &mut Rng) -> Result<Position> {
        let stones = openings::random_stones(variant, rng);
        loop {
            let position = openings::random(variant, stones, rng)?;
            match self.search(&position)?.score() {
                Score::Eval(points) if points.abs() <= bar => return Ok(position),
                _ => bar += LENIENCE_POINTS,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use amoba::{Rule, Size};

    use super::*;

    #[test]
    fn a_panic_in_the_search_is_an_error_that_names_the_position() {
        let position = Position::parse(Rule::Renju, Size::default(), "h8i9").unwrap();
        let outcome = Player::new(&Model::default(), 100)
            .search_reporting(&position, |_| panic!("deliberate"));
        assert_eq!(
            outcome.unwrap_err().to_string(),
            "the search failed in renju h8i9: deliberate"
        );
    }
}
