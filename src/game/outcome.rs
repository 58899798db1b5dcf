use super::{Color, Point};

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A line that wins under the rule.
    Five {
        /// Whose line it is.
        winner: Color,
        /// Its stones, from end to end.
        line: Vec<Point>,
    },
    /// In renju, black has played this forbidden point, and has lost.
    Foul(Point),
    /// The board is full, and the game is drawn.
    FullBoard,
}

impl Outcome {
    /// Who has won. `None` is a draw.
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Outcome::Five { winner, .. } => Some(winner),
            Outcome::Foul(_) => Some(Color::White),
            Outcome::FullBoard => None,
        }
    }
}
