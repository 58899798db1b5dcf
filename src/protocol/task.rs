//! The limits of one request's search, before it starts and while it runs.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::clock::GameClock;
use super::command::Command;
use super::game::Game;
use super::inbox::Inbox;
use super::info::Info;
use super::options::Options;
use crate::{Clock, Control, Limits};

/// The move time when the manager has set no limit of any kind.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// What a search without limit still gets when input ends, so a script's move is a sound one.
const LAST_CALL: Duration = Duration::from_millis(100);
/// The node limit that Yixin-Board sends along with a clock, for want of none.
const YIXIN_NO_NODE_LIMIT: u64 = 1_000_000_000;

pub(super) struct Task {
    pub(super) limits: Limits,
    pub(super) control: Control,
    pub(super) seed: u64,
    /// How long the request had waited when its control was made.
    late: Duration,
    empty_cells: usize,
}

impl Task {
    pub(super) fn new(options: &Options, clock: &GameClock, game: &Game, asked: Instant) -> Self {
        let mut task = Self {
            limits: Limits {
                depth: options.max_depth,
                nodes: options.max_nodes,
                barred: options.blocked.iter().copied().collect(),
                ..Limits::default()
            },
            control: Control::default(),
            seed: options.seed.unwrap_or_default(),
            late: asked.elapsed(),
            empty_cells: game.position().size().area() - game.stone_count(),
        };
        if options.seed.is_none() && !task.is_counted() {
            task.seed = random_seed();
        }
        task.follow(clock);
        task
    }

    pub(super) fn time_taken(&self) -> Duration {
        self.late + self.control.elapsed()
    }

    pub(super) fn is_timed_play(&self) -> bool {
        is_timed(self.control.clock()) && !self.is_counted()
    }

    /// Acts on the commands that have come during the search.
    pub(super) fn heed(&self, inbox: &mut Inbox, clock: &mut GameClock) {
        while let Some(time) = inbox.take_info(Info::time) {
            clock.set(time, self.time_taken());
            self.follow(clock);
        }
        if inbox.holds(&Command::Stop) {
            self.control.stop();
        }
        let is_limited = self.is_counted()
            || clock
                .for_search(self.late, self.empty_cells)
                .is_some_and(is_timed);
        if inbox.is_deaf() && !is_limited {
            self.control.set_clock(move_clock(Some(LAST_CALL)));
        }
    }

    /// Whether depth or nodes limit the search, which then has to be repeatable.
    fn is_counted(&self) -> bool {
        let nodes = self.limits.nodes.unwrap_or(u64::MAX);
        self.limits.depth.is_some() || nodes < YIXIN_NO_NODE_LIMIT
    }

    fn follow(&self, clock: &GameClock) {
        let default = move_clock((!self.is_counted()).then_some(DEFAULT_TURN));
        let clock = clock
            .for_search(self.late, self.empty_cells)
            .unwrap_or(default);
        self.control.set_clock(clock);
    }
}

pub(super) fn random_seed() -> u64 {
    RandomState::new().hash_one(0)
}

fn move_clock(turn: Option<Duration>) -> Clock {
    Clock {
        turn,
        ..Clock::default()
    }
}

fn is_timed(clock: Clock) -> bool {
    clock.turn.is_some() || clock.left.is_some()
}
