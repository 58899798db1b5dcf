//! A second try at a move that the review has faulted.

use amoba::{Engine, Point, Position, Score};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::analysis::final_score;
use super::reason::neglect;
use crate::{Effort, Game, Line, Turn};

const EFFORT: Effort = Effort::Nodes(300_000);
/// A try holds if it gives away less winning chance than this.
const TOLERATED_COST: f64 = 0.1;

/// How a sitting at one mistake stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RetryStage {
    Open,
    Judging,
    Failed,
    Done,
}

impl RetryStage {
    /// `holds` is the verdict on the latest try, once it has come.
    pub fn of(is_shown: bool, has_tried: bool, holds: Option<bool>) -> RetryStage {
        match (is_shown, holds) {
            (true, _) | (_, Some(true)) => RetryStage::Done,
            (_, Some(false)) => RetryStage::Failed,
            _ if has_tried => RetryStage::Judging,
            _ => RetryStage::Open,
        }
    }

    /// A new try may follow any other, once that is judged.
    pub fn check_try(self, game: &Game, point: Point) -> Result<()> {
        ensure!(self != RetryStage::Judging, "It is not your move");
        game.check_allowed(point)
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
