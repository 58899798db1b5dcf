//! A second try at a move that the review has faulted.

use amoba::{Engine, Point, Position, Score};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::analysis::final_score;
use super::reason::neglect;
use super::{Remark, Review};
use crate::{Effort, Game, Line, Turn};

const EFFORT: Effort = Effort::Nodes(300_000);
/// A try holds if it gives away less winning chance than this.
const TOLERATED_COST: f64 = 0.1;

/// How a sitting at one mistake stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "stage", rename_all = "lowercase")]
pub enum Retry {
    Open,
    Judging {
        tried: Point,
    },
    Failed {
        tried: Point,
    },
    Solved {
        tried: Point,
    },
    /// The solution has been asked for.
    Shown,
}

impl Retry {
    /// A new try may follow any other, once that is judged.
    pub fn play(self, game: &Game, tried: Point) -> Result<Retry> {
        ensure!(
            !matches!(self, Retry::Judging { .. }),
            "It is not your move"
        );
        game.check_allowed(tried)?;
        Ok(Retry::Judging { tried })
    }

    /// After the verdict on a try. One that could not be judged is taken back.
    pub fn judged(self, holds: Option<bool>) -> Retry {
        match (self, holds) {
            (Retry::Judging { tried }, Some(true)) => Retry::Solved { tried },
            (Retry::Judging { tried }, Some(false)) => Retry::Failed { tried },
            (Retry::Judging { .. }, None) => Retry::Open,
            _ => self,
        }
    }

    /// With the solution shown, if that is yet to be asked for. It may be at any time.
    pub fn revealed(self) -> Option<Retry> {
        (self != Retry::Shown).then_some(Retry::Shown)
    }

    /// Whether it is time for the next mistake.
    pub(super) fn is_done(self) -> bool {
        matches!(self, Retry::Solved { .. } | Retry::Shown)
    }
}

impl Review {
    pub fn can_retry(&self, remark: &Remark) -> bool {
        remark.is_replaceable && self.moves_left() == 0
    }

    fn retries(&self) -> impl Iterator<Item = usize> {
        let remarks = self.remarks().into_iter();
        remarks.filter(|it| self.can_retry(it)).map(|it| it.ply)
    }

    /// Takes `game` to the position before the mistake at `ply`.
    pub fn start_retry(&self, game: &mut Game, ply: usize) -> Result<Retry> {
        ensure!(
            self.retries().any(|it| it == ply),
            "That move cannot be tried again"
        );
        self.go_to(game, ply - 1)?;
        Ok(Retry::Open)
    }

    /// The ply of the mistake to retry after the one at `ply`, once `retry` is done with that.
    pub fn next_retry(&self, retry: Retry, ply: usize) -> Option<usize> {
        retry
            .is_done()
            .then(|| self.retries().find(|&it| it > ply))?
    }
}

/// What `point` is worth, and whether it holds beside the review's `better` line.
pub fn retry(
    engine: &mut Engine,
    before: &Position,
    point: Point,
    better: &Line,
) -> Result<(Score, bool)> {
    let after = before.after(&[point])?;
    let score = match final_score(before.to_move(), &after) {
        _ if point == better.moves[0] => better.score,
        Some(score) => score,
        None => EFFORT
            .search(engine, &after, None)?
            .score
            .one_move_earlier(),
    };
    // Where every move loses, the task was to see the threat.
    if let Score::Loss(_) = better.score {
        let turn = Turn::alone(before.clone(), Some(point))?;
        return Ok((score, neglect(&turn).is_none() && !before.is_foul(point)));
    }
    let cost = better.score.win_rate() - score.win_rate();
    Ok((
        score,
        !matches!(score, Score::Loss(_)) && cost < TOLERATED_COST,
    ))
}
