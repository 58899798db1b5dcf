//! The flags of a training run.

use std::path::PathBuf;

use amoba::Model;
use amoba::internal::net_file::Shape;
use anyhow::{Result, ensure};
use clap::Args;

/// What is learned, and how.
#[derive(Args, Clone)]
pub struct Recipe {
    /// Go on from this net, in place of random weights
    #[arg(long, value_name = "FILE", conflicts_with_all = ["linear", "channels"])]
    from: Option<PathBuf>,
    /// Train the linear model, not the network
    #[arg(long, conflicts_with = "channels")]
    linear: bool,
    /// The network's width for each colour: 32 or 64
    #[arg(long, default_value_t = 32)]
    channels: usize,
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// The learning rate at the start. It falls to zero
    #[arg(long, default_value_t = 0.004, value_parser = fraction)]
    pub rate: f64,
    /// How much of a position's target comes from the next one's, and not from its own score
    #[arg(long, default_value_t = 0.7, value_parser = fraction)]
    pub hindsight: f64,
}

fn fraction(text: &str) -> Result<f64> {
    let number = text.parse()?;
    ensure!((0.0..=1.0).contains(&number), "it must be from 0 to 1");
    Ok(number)
}

impl Recipe {
    /// The shape to train, and the weights to start from if there are any.
    pub fn start(&self) -> Result<(Shape, Option<&'static [i16]>)> {
        Ok(match &self.from {
            Some(path) => {
                let (shape, weights) = Model::load(path)?.weights();
                (shape, Some(weights))
            }
            None if self.linear => (Shape::Linear, None),
            None => (Shape::network(self.channels)?, None),
        })
    }
}
