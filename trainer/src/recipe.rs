//! The flags of a training run.

use std::path::PathBuf;

use amoba::Model;
use amoba::internal::WIDTH;
use amoba::internal::net::architecture::{Architecture, MOST_PLANES};
use amoba::internal::net_file::{self, Shape};
use anyhow::{Result, bail};
use clap::Args;

use crate::targets::{Targets, fraction};

/// What is learned, and how.
#[derive(Args, Clone)]
pub struct Recipe {
    /// Go on from this net, in place of random weights
    #[arg(long, value_name = "FILE", conflicts_with = "linear")]
    from: Option<PathBuf>,
    /// Train the linear model, not the network
    #[arg(long, conflicts_with = "channels")]
    linear: bool,
    #[arg(long, help = format!(
        "The network's width for each colour: {WIDTH} or {} [default: that of --from, or {}]",
        MOST_PLANES * WIDTH,
        Architecture::SHIPPED.planes * WIDTH
    ))]
    channels: Option<usize>,
    #[command(flatten)]
    pub refinement: Refinement,
    #[command(flatten)]
    pub schedule: Schedule,
}

/// What is done to a trained network before it learns on, and what lets it gain from deeper labels.
#[derive(Args, Clone, Copy, Default)]
pub struct Refinement {
    /// Keep only the half of the regional layer that matters most, which makes the net faster
    #[arg(long, requires = "from")]
    pub slim: bool,
    /// Restart the hidden units that no longer fire
    #[arg(long, requires = "from")]
    pub revive: bool,
    /// Weigh each position by its value's error, to this power
    #[arg(long, value_name = "POWER", default_value_t = 0.0, value_parser = fraction)]
    pub focus: f64,
    /// Blend this share of --from's weights back into the result
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = fraction, requires = "from")]
    pub keep: f64,
}

#[derive(Args, Clone, Copy)]
pub struct Schedule {
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// The learning rate at the start. It falls to zero
    #[arg(long, default_value_t = 0.004, value_parser = fraction)]
    pub rate: f64,
    #[command(flatten)]
    pub targets: Targets,
}

/// The model that training starts from.
pub struct Start {
    /// Those of a network. The linear model has none.
    pub planes: Option<usize>,
    /// Empty for a new model.
    pub weights: Vec<i16>,
}

impl Start {
    /// A trained model, with another number of planes if one is given.
    pub fn from(model: &Model, planes: Option<usize>) -> Start {
        let (Shape::Network(old), weights) = model.weights() else {
            let weights = model.weights().1.to_vec();
            return Start {
                planes: None,
                weights,
            };
        };
        let planes = planes.unwrap_or(old.planes);
        let layout = Architecture { planes, ..old }.layout();
        Start {
            planes: Some(planes),
            weights: layout.adopt(weights, &old.layout()),
        }
    }
}

impl Recipe {
    pub fn start(&self) -> Result<Start> {
        let planes = self.channels.map(net_file::planes).transpose()?;
        let start = match &self.from {
            Some(path) => Start::from(&Model::load(path)?, planes),
            None => Start {
                planes: (!self.linear).then(|| planes.unwrap_or(Architecture::SHIPPED.planes)),
                weights: Vec::new(),
            },
        };
        for (is_set, flag) in [
            (planes.is_some(), "--channels"),
            (self.refinement.slim, "--slim"),
            (self.refinement.revive, "--revive"),
            (self.refinement.focus > 0.0, "--focus"),
        ] {
            if is_set && start.planes.is_none() {
                bail!("{flag} needs a network, not the linear model");
            }
        }
        Ok(start)
    }
}
