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
pub use prepared::is_behind_block;

use crate::rng::mix;
use crate::{Point, Position};

/// Whether a point is near enough to the stones to be tried for an opening.
fn is_near(position: &Position, point: Point) -> bool {
    const REACH: u8 = 3;
    (position.stones().iter()).any(|&(stone, _)| point.distance(stone) <= REACH)
}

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
