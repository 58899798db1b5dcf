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
        let mut verdict = Verdict::new(Score::Eval(0), self.depth.max(1) as u32);
        verdict.value = self.points;
        verdict.unlabelled()
    }

    pub fn score(self) -> Score {
        self.verdict().score().expect("its value is exact")
    }

    /// What the move that leads here is worth to its player.
    pub fn of_move(self) -> Value {
        self.moved(Score::one_move_earlier, self.depth.saturating_add(1))
    }

    /// What the position after a move of this value is worth.
    pub fn after_move(self) -> Value {
        self.moved(Score::one_move_later, (self.depth - 1).max(1))
    }

    /// An estimate stays on the file's scale, since the way through a score would round it.
    fn moved(self, by: fn(Score) -> Score, depth: i16) -> Value {
        let points = match self.is_proof() {
            true => Value::new(by(self.score()), 0).points,
            false => -self.points,
        };
        Value { points, depth }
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
