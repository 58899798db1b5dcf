//! A game as the page draws it.

use amoba::{Color, Outcome, Point};
use amoba_study::Game;
use amoba_study::table::{Forfeit, Table};
use serde::Serialize;
use tsify::Tsify;

use crate::wire::Position;

#[derive(Serialize, Tsify)]
pub struct BoardView {
    pub position: Position,
    /// The whole line. The first `ply` of its steps are on the board.
    pub steps: Vec<StepView>,
    pub ply: usize,
    /// The points that Black may not play.
    pub forbidden: Vec<Point>,
    pub ending: Option<Ending>,
}

/// A move, a pass with no `at`, or with no `color` either a set-up or an end mark.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StepView {
    pub number: usize,
    pub color: Option<Color>,
    pub at: Option<Point>,
    #[tsify(optional)]
    pub is_end_mark: bool,
}

#[derive(Serialize, Tsify)]
pub struct Ending {
    pub reason: EndedBy,
    pub winner: Option<Color>,
    /// The five.
    pub line: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum EndedBy {
    Five,
    Foul,
    FullBoard,
    Resignation,
    Time,
}

impl From<&Outcome> for Ending {
    fn from(outcome: &Outcome) -> Ending {
        let (reason, line) = match outcome {
            Outcome::Five { line, .. } => (EndedBy::Five, line.clone()),
            Outcome::Foul(_) => (EndedBy::Foul, Vec::new()),
            _ => (EndedBy::FullBoard, Vec::new()),
        };
        Ending {
            reason,
            winner: outcome.winner(),
            line,
        }
    }
}

impl From<&Table> for BoardView {
    fn from(table: &Table) -> BoardView {
        let mut board = BoardView::from(table.game());
        board.steps.truncate(board.ply);
        let forfeit = table.forfeit().map(|Forfeit { on_time, .. }| Ending {
            reason: [EndedBy::Resignation, EndedBy::Time][usize::from(on_time)],
            winner: table.winner(),
            line: Vec::new(),
        });
        board.ending = board.ending.or(forfeit);
        board
    }
}

impl From<&Game> for BoardView {
    fn from(game: &Game) -> BoardView {
        let steps = game.steps()[1..].iter().map(|step| StepView {
            number: step.number,
            color: step.played.map(|(color, _)| color),
            at: step.played.and_then(|(_, at)| at),
            is_end_mark: step.is_end_mark,
        });
        BoardView {
            position: game.position().into(),
            steps: steps.collect(),
            ply: game.ply(),
            forbidden: game.forbidden(),
            ending: game.ending().map(Ending::from),
        }
    }
}
