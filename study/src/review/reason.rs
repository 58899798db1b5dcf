//! Why a move is bad, as a player would say it. Each reason is counted on the board or proved.

use amoba::internal::Board;
use amoba::solve::{Verdict, by_fours_within, by_threats_within};
use amoba::{Color, Control, Outcome, Point, Position, Score};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::effort::GLANCE_NODES;
use crate::puzzles::counting::{after, fives, has_five};
use crate::shapes::{self, Shape, ShapeKind};
use crate::{Line, Turn};

/// A win in three of the winner's moves.
pub const QUICK_PLIES: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[derive(VariantArray)]
pub enum Cause {
    Foul,
    /// The move leaves one on the board.
    Four,
    OpenThree,
    /// It loses to continuous fours.
    Fours,
    /// It loses to threes and fours.
    Threats,
    /// It loses by the search's proof, which may need quiet moves.
    Force,
}

impl Cause {
    pub const ALL: &[Cause] = Cause::VARIANTS;

    pub fn sentence(self) -> &'static str {
        match self {
            Cause::Foul => "This move is forbidden.",
            Cause::Four => "This leaves a four.",
            Cause::OpenThree => "This leaves an open three.",
            Cause::Fours => "This loses to four after four.",
            Cause::Threats => "This loses to threes and fours.",
            Cause::Force => "This loses by force.",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Reason {
    pub cause: Cause,
    /// The opponent's four or three.
    pub stones: Vec<Point>,
    /// How the opponent wins from here, or begins to.
    pub line: Vec<Point>,
}

/// A four or an open three that a move has left, and a move that blocks it.
pub(super) struct Neglect {
    pub reason: Reason,
    pub block: Point,
}

impl Reason {
    /// For a move that is worth `played`. An estimate has no reason.
    pub(super) fn of(turn: &Turn, played: Score) -> Option<Reason> {
        let reason = |cause, line| Reason {
            cause,
            stones: Vec::new(),
            line,
        };
        if let Some(ending) = turn.after.outcome() {
            return matches!(ending, Outcome::Foul(_)).then(|| reason(Cause::Foul, Vec::new()));
        }
        if let Some(neglect) = neglect(turn) {
            return Some(neglect.reason);
        }
        let Score::Loss(_) = played else {
            return None;
        };
        let (position, control) = (&turn.after, Control::default());
        Some(match by_fours_within(position, GLANCE_NODES, &control) {
            Verdict::Win { line, .. } if line.len() == 1 && has_five(position) => {
                threats(position, position.to_move()).swap_remove(0)
            }
            Verdict::Win { line, .. } => reason(Cause::Fours, line),
            _ => match by_threats_within(position, GLANCE_NODES, &control) {
                Verdict::Win { line, .. } => reason(Cause::Threats, line),
                _ => reason(Cause::Force, Vec::new()),
            },
        })
    }
}

/// Whether a move leaves a four or an open three standing. To block one of two is no neglect if
/// no move blocks both, and nor is a four against a three.
pub(super) fn neglect(turn: &Turn) -> Option<Neglect> {
    let (before, opponent) = (&turn.before, turn.after.to_move());
    let faced = threats(before, opponent);
    let cause = faced.first()?.cause;
    let left_by = |position: &Position| {
        let mut left = threats(position, opponent);
        left.retain(|threat| threat.cause == cause);
        left
    };
    let mut left = left_by(&turn.after);
    let is_put_off = cause == Cause::OpenThree && makes_four(turn);
    if left.is_empty() || is_put_off || turn.after.outcome().is_some() {
        return None;
    }
    let board = Board::new(before);
    let answers: Vec<_> = match cause {
        Cause::Four => board.parries().collect(),
        _ => (board.defences().unwrap_or_default().iter()).collect(),
    };
    let points = (faced.iter().map(|it| it.line[0])).chain(answers.iter().map(|it| it.point()));
    let counted = points.filter_map(|point| Some((left_by(&after(before, point).ok()?), point)));
    let (least, block) = counted.min_by_key(|(left, _)| left.len())?;
    let is_neglect = least.len() < left.len() && (least.is_empty() || left.len() >= faced.len());
    is_neglect.then(|| Neglect {
        reason: left.swap_remove(0),
        block,
    })
}

pub(super) fn makes_four(turn: &Turn) -> bool {
    !fives(&turn.after, turn.before.to_move()).is_empty()
}

/// A win in up to three moves, if the side to move has one.
pub(super) fn quick_win(position: &Position) -> Option<Line> {
    let (plies, moves) = match by_fours_within(position, GLANCE_NODES, &Control::default()) {
        Verdict::Win { line, .. } if line.len() as u32 <= QUICK_PLIES => (line.len() as u32, line),
        _ => {
            let win = Board::new(position).quick_win()?;
            (win.plies.into(), vec![win.cell.point()])
        }
    };
    let score = Score::Win(plies);
    (plies <= QUICK_PLIES).then_some(Line { score, moves })
}

fn threats(position: &Position, side: Color) -> Vec<Reason> {
    let reason = |(point, shape): (Point, Shape)| Reason {
        cause: match shape.kind {
            ShapeKind::OpenThree => Cause::OpenThree,
            _ => Cause::Four,
        },
        stones: shape.stones,
        line: vec![point],
    };
    (shapes::threats(position, side).into_iter().map(reason)).collect()
}
