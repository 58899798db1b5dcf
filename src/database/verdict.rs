//! What is known of a position's worth, and which of two findings is the stronger.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use crate::Score;
use crate::eval::POINTS_PER_LOGIT;

/// The value of a five on the board, for its maker. A win in n plies is worth n less.
pub const MATE: i32 = 30_000;
/// A proof of this many plies has a length that nobody recorded.
pub const UNKNOWN_PLIES: u32 = 500;
/// The file's scale: this much more multiplies the odds of winning by e.
const VALUE_PER_LOGIT: i32 = 200;

/// A label speaks of the side that has just moved. Any other character is the user's own.
pub mod label {
    pub const NULL: u8 = 0;
    pub const UNDECIDED: u8 = 0xff;
    pub const WIN: u8 = b'w';
    pub const LOSS: u8 = b'l';
    pub const DRAW: u8 = b'd';
    /// The move is to be played.
    pub const FORCED: u8 = b'!';
    /// The move is not to be played.
    pub const BLOCKED: u8 = b'x';

    /// What the user's label makes of a move. Among moves, it counts before their values.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Standing {
        Forced,
        Open,
        Blocked,
    }

    pub fn standing(label: u8) -> Standing {
        match label.to_ascii_lowercase() {
            FORCED => Standing::Forced,
            BLOCKED => Standing::Blocked,
            _ => Standing::Open,
        }
    }

    /// Orders moves by their labels, and then best first. Equals keep their order.
    pub fn rank<T, Worth: Ord>(moves: &mut [T], worth: impl Fn(&T) -> (Standing, Worth)) {
        moves.sort_by_key(|it| {
            let (standing, worth) = worth(it);
            (standing, std::cmp::Reverse(worth))
        });
    }

    /// Keeps the moves that count: the forced ones, or else the open ones. Tells if they are forced.
    pub fn narrow<T>(moves: &mut Vec<T>, standing: impl Fn(&T) -> Standing) -> bool {
        let first = moves.iter().map(&standing).fold(Standing::Open, Ord::min);
        moves.retain(|it| standing(it) == first);
        first == Standing::Forced
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub label: u8,
    /// For the side to move.
    pub value: i16,
    pub depth: i16,
    /// 0 for no value, 1 for an upper bound, 2 for a lower one, or [`Verdict::EXACT`].
    pub bound: u8,
}

impl Verdict {
    pub const EXACT: u8 = 3;
    /// The bound takes these from the depth's 16.
    const BOUND_BITS: u32 = Verdict::EXACT.count_ones();
    pub const DEPTHS: RangeInclusive<i16> =
        i16::MIN >> Verdict::BOUND_BITS..=i16::MAX >> Verdict::BOUND_BITS;
    /// From here on a value is a proof.
    pub const PROVEN: i32 = MATE - UNKNOWN_PLIES as i32;
    /// The label, the value, and the depth with the bound.
    pub(super) const BYTES: usize = 5;
    pub const UNDECIDED: Verdict = Verdict::of_label(label::UNDECIDED);

    /// A label with no value.
    pub(super) const fn of_label(label: u8) -> Verdict {
        Verdict {
            label,
            value: 0,
            depth: 0,
            bound: 0,
        }
    }

    pub fn new(score: Score, depth: u32) -> Verdict {
        let mate = |plies: u32| MATE - plies.min(UNKNOWN_PLIES) as i32;
        let (label, value) = match score {
            Score::Win(plies) => (label::LOSS, mate(plies)),
            Score::Loss(plies) => (label::WIN, -mate(plies)),
            Score::Eval(points) => (
                label::UNDECIDED,
                points * VALUE_PER_LOGIT / POINTS_PER_LOGIT,
            ),
        };
        Verdict {
            label,
            value: value as i16,
            depth: depth as i16,
            bound: Verdict::EXACT,
        }
    }

    pub fn has_label(self, label: u8) -> bool {
        self.label.eq_ignore_ascii_case(&label)
    }

    /// For the side to move, if there is a result or an exact value.
    pub fn score(self) -> Option<Score> {
        let value = i32::from(self.value);
        let plies = |value: i32| ((MATE - value).max(0) as u32).min(UNKNOWN_PLIES);
        Some(match self.label.to_ascii_lowercase() {
            label::LOSS => Score::Win(plies(value)),
            label::WIN => Score::Loss(plies(-value)),
            label::DRAW => Score::Eval(0),
            _ if self.bound != Verdict::EXACT => return None,
            _ if value >= Verdict::PROVEN => Score::Win(plies(value)),
            _ if -value >= Verdict::PROVEN => Score::Loss(plies(-value)),
            _ => Score::Eval(value * POINTS_PER_LOGIT / VALUE_PER_LOGIT),
        })
    }

    /// The score of the move that leads here.
    pub fn move_score(self) -> Option<Score> {
        self.score().map(Score::one_move_earlier)
    }

    /// The score, if it is a win or a loss.
    pub fn result(self) -> Option<Score> {
        self.score()
            .filter(|score| !matches!(score, Score::Eval(_)))
    }

    /// The stronger of the two, or else the newer estimate. A label of the user's own stays.
    pub fn updated(self, newer: Verdict) -> Verdict {
        self.joined(newer, self.gives_way(newer.strength_over(self)))
    }

    /// To a newer verdict that compares so with this one.
    pub(super) fn gives_way(self, order: Ordering) -> bool {
        order.is_gt() || (order.is_eq() && !self.is_proof())
    }

    /// A proof comes before an estimate, then the shorter proof or the deeper estimate. Of two
    /// proofs that contradict each other, the older stands.
    pub(super) fn strength_over(self, older: Verdict) -> Ordering {
        match (older.score(), self.score()) {
            (Some(Score::Win(old)), Some(Score::Win(new)))
            | (Some(Score::Loss(old)), Some(Score::Loss(new))) => old.cmp(&new),
            _ if older.is_proof() => Ordering::Less,
            _ if self.is_proof() => Ordering::Greater,
            _ => self.rank().cmp(&older.rank()),
        }
    }

    /// One of the two, under the user's label if either has one.
    pub(super) fn joined(self, newer: Verdict, takes_newer: bool) -> Verdict {
        let taken = if takes_newer { newer } else { self };
        let labelled = [self, newer].into_iter().find(|one| one.has_own_label());
        let label = match labelled {
            Some(labelled) if taken.bound == Verdict::EXACT || !taken.is_proof() => labelled.label,
            _ if taken.label == label::NULL => self.label.max(newer.label),
            _ => taken.label,
        };
        Verdict { label, ..taken }
    }

    /// With the label that its value implies.
    pub fn unlabelled(self) -> Verdict {
        let label = label::UNDECIDED;
        let plain = Verdict { label, ..self };
        let label = (plain.result()).map_or(label, |result| Verdict::new(result, 0).label);
        Verdict { label, ..self }
    }

    /// A record's first bytes. Those that a short one lacks count as zero.
    pub(super) fn parse(bytes: &[u8]) -> Verdict {
        let number = |at: usize| {
            (bytes.get(at..at + 2)).map_or(0, |pair| i16::from_le_bytes([pair[0], pair[1]]))
        };
        Verdict {
            label: bytes.first().copied().unwrap_or_default(),
            value: number(1),
            depth: number(3) >> Verdict::BOUND_BITS,
            bound: number(3) as u8 & Verdict::EXACT,
        }
    }

    pub(super) fn to_bytes(self) -> [u8; Verdict::BYTES] {
        let value = self.value.to_le_bytes();
        let depth = (self.depth).clamp(*Verdict::DEPTHS.start(), *Verdict::DEPTHS.end());
        let depth = (depth << Verdict::BOUND_BITS | i16::from(self.bound)).to_le_bytes();
        [self.label, value[0], value[1], depth[0], depth[1]]
    }

    pub fn is_proof(self) -> bool {
        self.has_label(label::DRAW) || self.result().is_some()
    }

    fn rank(self) -> (bool, i16, bool) {
        (self.bound != 0, self.depth, self.bound == Verdict::EXACT)
    }

    /// As a library has it on a cell.
    pub fn cell_text(self) -> String {
        self.to_string().to_ascii_uppercase()
    }

    /// The label, unless the score says as much.
    pub fn shown_label(self) -> Option<char> {
        (self.has_own_label() || self.has_label(label::DRAW)).then_some(self.label.into())
    }

    pub(super) fn has_own_label(self) -> bool {
        let results = [label::WIN, label::LOSS, label::DRAW];
        self.label.is_ascii_graphic() && !results.iter().any(|&result| self.has_label(result))
    }
}

/// As Yixin-Board draws it on the move that leads here: `w7`, `l*`, `54%`, a label, or nothing.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = self.shown_label() {
            return write!(f, "{label}");
        }
        match self.move_score() {
            None => Ok(()),
            Some(Score::Win(..=UNKNOWN_PLIES) | Score::Loss(..=UNKNOWN_PLIES)) => {
                let letter = if self.value < 0 { 'w' } else { 'l' };
                write!(
                    f,
                    "{letter}{}",
                    (MATE + 1 - i32::from(self.value).abs()).max(1)
                )
            }
            Some(Score::Win(_)) => f.write_str("w*"),
            Some(Score::Loss(_)) => f.write_str("l*"),
            Some(estimate) => write!(f, "{}%", ((estimate.win_rate() * 100.0) as u8).min(99)),
        }
    }
}
