//! A position's worth on the file's own scale, so that a book reads back exactly as it was grown.

use amoba::Score;
use amoba::internal::Verdict;

const PROVEN: i16 = Verdict::PROVEN as i16;
/// Beyond this, a game is as good as over, and differences no longer guide the growth.
const DECISIVE: i32 = 1_200;

/// For the side to move. 200 points multiply the odds of winning by e, so near level 8 are 1%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    pub points: i16,
    /// The plies looked ahead, through the book and then by search.
    pub depth: i16,
}

impl Value {
    pub fn new(score: Score, depth: u32) -> Value {
        let Verdict { value, depth, .. } = Verdict::new(score, depth.max(1));
        Value {
            points: value,
            depth,
        }
    }

    pub fn of(verdict: Verdict) -> Option<Value> {
        let points = match verdict.score()? {
            Score::Eval(0) => 0,
            Score::Eval(_) => verdict.value,
            result => Verdict::new(result, 0).value,
        };
        let depth = verdict.depth;
        Some(Value { points, depth })
    }

    pub fn verdict(self) -> Verdict {
        let estimate = Verdict {
            value: self.points,
            depth: self.depth.max(1),
            ..Verdict::new(Score::Eval(0), 0)
        };
        let proof = |result| Verdict::new(result, estimate.depth as u32);
        estimate.result().map_or(estimate, proof)
    }

    pub fn score(self) -> Score {
        self.verdict().score().expect("its value is exact")
    }

    /// What the move that leads here is worth to its player.
    pub fn of_move(self) -> Value {
        let later = i16::from(self.points.abs() > PROVEN) * self.points.signum();
        Value {
            points: later - self.points,
            depth: self.depth.saturating_add(1),
        }
    }

    /// What the position after a move of this value is worth.
    pub fn after_move(self) -> Value {
        let sooner = i16::from(self.is_proof()) * self.points.signum();
        Value {
            points: -self.points - sooner,
            depth: (self.depth - 1).max(1),
        }
    }

    pub fn is_proof(self) -> bool {
        self.points.abs() >= PROVEN
    }

    pub fn is_win(self) -> bool {
        self.points >= PROVEN
    }

    pub fn is_loss(self) -> bool {
        self.points <= -PROVEN
    }

    pub fn bounded(self) -> i32 {
        bounded(self.points)
    }
}

pub fn bounded(points: i16) -> i32 {
    i32::from(points).clamp(-DECISIVE, DECISIVE)
}
