//! What a search is asked, and what it answers.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::Sampler;
use super::value::{WIN, is_loss, is_win, loss_in, win_in};
use crate::eval::POINTS_PER_LOGIT;
use crate::game::Point;

/// Bounds on a search besides the clock. The default has none and asks for one line of play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The deepest iteration, in plies.
    pub depth: Option<u32>,
    /// The most positions to enter, all threads together.
    pub nodes: Option<u64>,
    /// How many of the best moves to score exactly. 0 counts as 1, and mirror images as one move.
    pub lines: usize,
    /// Moves not to play, unless nothing else is legal.
    pub barred: Vec<Point>,
    /// Whether the score is wanted as much as the move. The search then goes on to its limits
    /// even when the move is forced, or when all others lose.
    pub analysis: bool,
    /// The most that a thread may do, in nodes, with the net's answers counted at their cost. It stands
    /// for time where a comparison must be repeatable.
    #[doc(hidden)]
    pub work: Option<u64>,
    /// Collects positions from inside the tree, to train on.
    #[doc(hidden)]
    pub sampler: Option<Arc<Sampler>>,
}

/// What a position is worth to the side to move. Better scores compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Score {
    /// A proven win within this many plies.
    Win(u32),
    /// A loss within this many plies, proven for each move near the stones that is not barred.
    Loss(u32),
    /// An estimate. 0 is level, and 256 more multiplies the odds of winning by e.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Eval(i32),
}

impl Score {
    /// As the search counts, and as `.games` files store it: a proof lies beyond any estimate.
    #[doc(hidden)]
    pub fn to_value(self) -> i32 {
        match self {
            Score::Eval(points) => points,
            Score::Win(plies) => win_in(plies as usize),
            Score::Loss(plies) => loss_in(plies as usize),
        }
    }

    #[doc(hidden)]
    pub fn from_value(value: i32) -> Score {
        match value {
            _ if is_win(value) => Score::Win((WIN - value) as u32),
            _ if is_loss(value) => Score::Loss((WIN + value) as u32),
            _ => Score::Eval(value),
        }
    }

    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn win_rate(self) -> f64 {
        match self {
            Score::Eval(points) => {
                1.0 / (1.0 + (-f64::from(points) / f64::from(POINTS_PER_LOGIT)).exp())
            }
            Score::Win(_) => 1.0,
            Score::Loss(_) => 0.0,
        }
    }

    /// A position's score as that of the move which led to it.
    #[doc(hidden)]
    pub fn one_move_earlier(self) -> Score {
        match self {
            Score::Eval(points) => Score::Eval(-points),
            Score::Win(plies) => Score::Loss(plies + 1),
            Score::Loss(plies) => Score::Win(plies + 1),
        }
    }

    /// A move's score as that of the position after it.
    #[doc(hidden)]
    pub fn one_move_later(self) -> Score {
        match self {
            Score::Eval(points) => Score::Eval(-points),
            Score::Win(plies) => Score::Loss(plies.saturating_sub(1)),
            Score::Loss(plies) => Score::Win(plies.saturating_sub(1)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        let rank = |score: &Score| match *score {
            Score::Loss(plies) => (-1, i64::from(plies)),
            Score::Eval(points) => (0, i64::from(points)),
            Score::Win(plies) => (1, -i64::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes `35`, `+M7` or `-M6`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Score::Eval(points) => points.to_string(),
            Score::Win(plies) => format!("+M{plies}"),
            Score::Loss(plies) => format!("-M{plies}"),
        })
    }
}

/// A move, the play expected after it, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// For the side to move at the start of the line.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
    /// The first move's mirror images in a symmetric position, which are exactly as good. They get
    /// no lines of their own, and are listed only when several lines are asked for.
    pub twins: Vec<Point>,
}

impl Variation {
    pub(crate) fn new(score: Score, moves: Vec<Point>) -> Variation {
        Variation {
            score,
            moves,
            twins: Vec::new(),
        }
    }
}

/// What a search has found so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The last iteration that was completed.
    pub depth: u32,
    /// The longest line looked at, in plies.
    pub max_ply: u32,
    /// The positions entered by the search and the forced-four check.
    pub nodes: u64,
    /// The time since the search's [`Control`](crate::Control) was made.
    pub elapsed: Duration,
    /// Best first, and never empty.
    pub lines: Vec<Variation>,
    /// The cause, if a fault in Amoba ended the search. The move is legal, and is the best found
    /// until then. Tests and measurements should take it for a failure.
    pub internal_error: Option<String>,
}

impl Report {
    pub(crate) fn unsearched(lines: Vec<Variation>, elapsed: Duration) -> Report {
        Report {
            depth: 0,
            max_ply: 0,
            nodes: 0,
            elapsed,
            lines,
            internal_error: None,
        }
    }

    /// The first move of the best line.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the best line.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
