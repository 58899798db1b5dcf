//! The flags of a training run.

use std::path::PathBuf;

use amoba::Model;
use amoba::internal::net::layout::Kind;
use amoba::internal::net_file::Shape;
use anyhow::{Result, bail, ensure};
use clap::Args;

/// What is learned, and how.
#[derive(Args, Clone)]
pub struct Recipe {
    /// Go on from this net, in place of random weights
    #[arg(long, value_name = "FILE", conflicts_with_all = ["linear", "channels"])]
    from: Option<PathBuf>,
    /// Train the linear model, not the network
    #[arg(long, conflicts_with_all = ["channels", "spatial", "windows"])]
    linear: bool,
    /// The network's width for each colour: 32 or 64
    #[arg(long, default_value_t = 32)]
    channels: usize,
    /// Give the network its regions and neighbours, if it lacks them
    #[arg(long)]
    spatial: bool,
    /// Give it those and its windows, as the built-in net has
    #[arg(long)]
    windows: bool,
    #[command(flatten)]
    pub surgery: Surgery,
    #[command(flatten)]
    pub schedule: Schedule,
}

/// What is done to a trained network before it learns on.
#[derive(Args, Clone, Copy, Default)]
pub struct Surgery {
    /// Keep only the half of the regional layer that matters most, which makes the net faster
    #[arg(long, requires = "from")]
    pub slim: bool,
    /// Restart the hidden units that no longer fire
    #[arg(long, requires = "from", conflicts_with = "spatial")]
    pub revive: bool,
}

#[derive(Args, Clone, Copy)]
pub struct Schedule {
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// The learning rate at the start. It falls to zero
    #[arg(long, default_value_t = 0.004, value_parser = fraction)]
    pub rate: f64,
    /// TD(λ): how much of a position's target comes from the next one's, and not from its own score
    #[arg(long, alias = "hindsight", default_value_t = 0.7, value_parser = fraction)]
    pub lambda: f64,
}

fn fraction(text: &str) -> Result<f64> {
    let number = text.parse()?;
    ensure!((0.0..=1.0).contains(&number), "it must be from 0 to 1");
    Ok(number)
}

/// The shape to train, and as many of its weights as are trained already.
pub type Start = (Shape, &'static [i16]);

impl Recipe {
    pub fn start(&self) -> Result<Start> {
        let (mut shape, weights) = match &self.from {
            Some(path) => Model::load(path)?.weights(),
            None if self.linear => (Shape::Linear, &[][..]),
            None => (Shape::network(self.channels, Kind::Pooled)?, &[][..]),
        };
        ensure!(
            !self.surgery.slim || matches!(shape, Shape::Network(layout) if layout.is_spatial()),
            "--slim needs a net whose regions are already trained"
        );
        ensure!(
            !self.surgery.revive || shape != Shape::Linear,
            "--revive needs a network, not the linear model"
        );
        let wanted = [
            (self.spatial, "--spatial", Kind::Spatial),
            (self.windows, "--windows", Kind::Windowed),
        ];
        for (_, flag, kind) in wanted.into_iter().filter(|&(is_set, ..)| is_set) {
            let Shape::Network(layout) = &mut shape else {
                bail!("{flag} needs a network, not the linear model")
            };
            layout.kind = layout.kind.max(kind);
        }
        Ok((shape, weights))
    }
}
