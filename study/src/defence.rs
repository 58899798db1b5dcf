//! Trying defences against a proof, which answers each of them.

use serde::Serialize;

use crate::notation::own_moves;

/// The winner's moves still to come after one with which it wins in so many plies.
pub fn moves_after(plies: usize) -> usize {
    own_moves(plies).saturating_sub(1)
}

/// How such a sitting stands.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Defence {
    /// Whether the proof is to move.
    pub is_answer_due: bool,
    pub moves_left: usize,
    /// The winner's moves that stay if the last defence is taken back, and the plies from the proved
    /// position. None before the first defence.
    pub before: Option<(usize, usize)>,
}

impl Defence {
    /// `played` plies after the proved position. `bounds` has the plies announced with each of the winner's moves.
    pub fn after(played: usize, bounds: &[usize]) -> Defence {
        let defences = played / 2;
        Defence {
            is_answer_due: played == 2 * bounds.len(),
            moves_left: bounds.last().map_or(0, |&plies| moves_after(plies)),
            before: (defences > 0).then(|| (defences, 2 * defences - 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_takeback_returns_to_the_defenders_turn_whether_or_not_the_answer_has_come() {
        let defence = |is_answer_due, moves_left, before| Defence {
            is_answer_due,
            moves_left,
            before,
        };
        assert_eq!(Defence::after(0, &[]), defence(true, 0, None));
        assert_eq!(Defence::after(1, &[9]), defence(false, 4, None));
        assert_eq!(Defence::after(2, &[9]), defence(true, 4, Some((1, 1))));
        assert_eq!(Defence::after(3, &[9, 5]), defence(false, 2, Some((1, 1))));
        assert_eq!(Defence::after(4, &[9, 5]), defence(true, 2, Some((2, 3))));
    }
}
