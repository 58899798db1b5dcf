//! Ways to choose moves other than the plain best one, all built on [`Engine::search`].
//!
//! [`Engine::search`]: crate::Engine::search

mod balance;
mod book;
mod judge;
mod level;
mod opening;
mod player;
mod prepared;
mod sift;
mod variety;

pub(crate) use balance::balance;
pub(crate) use book::Page;
pub(crate) use judge::Judge;
pub use level::Level;
pub(crate) use opening::decide_step;
pub use opening::{RANKED_FIFTHS, decide, decide_from_book, kept_offer, level_score, random_stone};
pub(crate) use player::Choice;
pub use player::{Player, Variety};
pub(crate) use prepared::Records;

use crate::rng::mix;
use crate::{Point, Position};

/// A seed that differs from position to position, so one seed can serve a whole game.
fn seed_for(position: &Position, seed: u64) -> u64 {
    position
        .stones()
        .iter()
        .fold(mix(seed), |seed, &(point, _)| seed_with(point, seed))
}

fn seed_with(point: Point, seed: u64) -> u64 {
    mix(seed ^ u64::from(u16::from_le_bytes([point.x, point.y])))
}
