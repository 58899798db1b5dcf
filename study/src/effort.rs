//! How long to think, and searches that keep to it.

use std::time::Duration;

use amoba::solve::{Verdict, by_threats, by_threats_within};
use amoba::{Clock, Control, Engine, Limits, Point, Position, Report, Score};
use anyhow::{Result, bail};

/// A page works hints and reasons out on its own thread, so a solver gets only some milliseconds.
pub(crate) const GLANCE_NODES: u64 = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Time(Duration),
    /// On one thread, this gives the same result on any machine.
    Nodes(u64),
}

/// A move, the play expected after it, and its score for the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
}

impl From<Report> for Line {
    fn from(mut report: Report) -> Line {
        let (score, moves) = (report.score(), report.lines.swap_remove(0).moves);
        Line { score, moves }
    }
}

impl Effort {
    /// For a position that is left open, which should not drain a battery.
    pub const ANALYSIS_TIME: Duration = Duration::from_secs(30);
    pub const ANALYSIS: Effort = Effort::Time(Effort::ANALYSIS_TIME);
    /// More than any search will reach.
    pub const ENDLESS: Effort = Effort::Nodes(1 << 56);
    /// For each move of a review, in nodes so that a phone's verdicts are as sound as a desktop's.
    pub const REVIEW: Effort = Effort::Nodes(40_000);
    /// The same in the terminal, where the user sets a time.
    pub const REVIEW_TIME: Duration = Duration::from_millis(300);

    pub fn scaled(self, factor: f64) -> Effort {
        match self {
            Effort::Time(time) => Effort::Time(time.mul_f64(factor)),
            Effort::Nodes(nodes) => Effort::Nodes((nodes as f64 * factor).ceil() as u64),
        }
    }

    /// The solver's share of it. Its nodes are slower than the search's.
    pub(crate) fn for_solver(self) -> Effort {
        self.scaled(0.25)
    }

    /// The best move but `barred`. A forced move is searched like any other, for its score.
    pub fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        barred: Option<Point>,
    ) -> Result<Line> {
        let mut limits = Limits::default();
        limits.barred.extend(barred);
        Ok(self.report(engine, position, limits, |_| {})?.into())
    }

    pub fn report(
        self,
        engine: &mut Engine,
        position: &Position,
        mut limits: Limits,
        show: impl FnMut(&Report) + Send,
    ) -> Result<Report> {
        let mut clock = Clock::default();
        limits.analysis = true;
        match self {
            Effort::Time(time) => clock.turn = Some(time),
            Effort::Nodes(nodes) => limits.nodes = Some(nodes),
        }
        let report = engine.search(position, &limits, &Control::new(clock), show)?;
        check_search(engine).map(|()| report)
    }

    /// Looks for a win by threes and fours. The evaluation has no part in that.
    pub fn solve(self, position: &Position) -> Verdict {
        match self {
            Effort::Time(time) => by_threats(position, &Control::new(Clock::per_move(time))),
            Effort::Nodes(nodes) => by_threats_within(position, nodes, &Control::default()),
        }
    }
}

/// Fails if a search has panicked since this was last called. What it found is then only a legal move.
pub fn check_search(engine: &mut Engine) -> Result<()> {
    match engine.take_internal_error() {
        Some(cause) => bail!("An internal error cut Amoba's search short: {cause:?}"),
        None => Ok(()),
    }
}
