//! What lasts from game to game.

use std::collections::BTreeSet;

use super::info::RuleBits;
use crate::memory::Wishes;
use crate::{Level, Point};

/// How to play, as the settings file and `INFO` have it.
#[derive(Default)]
pub(super) struct Options {
    pub(super) rule: RuleBits,
    pub(super) wishes: Wishes,
    pub(super) max_depth: Option<u32>,
    pub(super) max_nodes: Option<u64>,
    pub(super) level: Level,
    pub(super) seed: Option<u64>,
    pub(super) pondering: bool,
    pub(super) human_opponent: bool,
    pub(super) detail: u8,
    pub(super) blocked: BTreeSet<Point>,
    /// The manager is Yixin-Board, which gives itself away by `yxshowinfo`.
    pub(super) yixin: bool,
}
