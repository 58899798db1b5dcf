//! Picks out the moves worth a remark, and words it.

use amoba::{Color, Point, Score};

use super::{Fault, Judgement, Review};
use crate::Line;
use crate::notation::{abridged, chance, color_name, move_name};

/// A game that stops with one side's chance below this counts as lost.
const HOPELESS: f64 = 0.05;
const EVEN: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct Remark {
    /// Of the position after the move, for [`Game::go_to`](crate::Game::go_to).
    pub ply: usize,
    pub number: usize,
    pub side: Color,
    /// `None` for a pass.
    pub played: Option<Point>,
    /// What the move played is worth.
    pub score: Score,
    pub fault: Fault,
    pub is_losing_move: bool,
    pub better: Line,
}

impl Remark {
    pub fn is_missed_win(&self) -> bool {
        matches!(self.fault, Fault::MissedWin { .. })
    }

    pub fn label(&self) -> &'static str {
        match (self.is_missed_win(), self.is_losing_move) {
            (true, true) => "missed win, losing move",
            (true, false) => "missed win",
            (false, true) => "losing move",
            (false, false) => "mistake",
        }
    }

    pub fn describe(&self) -> String {
        let (side, played) = (color_name(self.side), move_name(self.played));
        let (better, opponent) = (self.better.moves[0], color_name(!self.side));
        let [kept, left] = [self.better.score, self.score].map(chance);
        let reason = match self.fault {
            Fault::Mistake => format!("Better was {better}, with a {kept} chance against {left}."),
            Fault::MissedWin { reply } => {
                let sequel = match (self.score, reply) {
                    (_, None) => String::new(),
                    (Score::Loss(_), _) => format!(" Now {opponent} wins by force."),
                    (_, Some(reply)) => {
                        format!(" Now {reply} leaves no win by threes and fours.")
                    }
                };
                let line = abridged(&self.better.moves);
                format!("{better} wins by force: {line}{sequel}")
            }
        };
        format!(
            "Move {}, {side} {played}: {}. {reason}",
            self.number,
            self.label()
        )
    }
}

impl Review {
    /// In the order of play. The losing move is named only once every move is judged.
    pub fn remarks(&self) -> Vec<Remark> {
        let losing_ply = self.losing_ply();
        let remarks = self.judged().filter_map(|(turn, judgement)| {
            Some(Remark {
                fault: judgement.fault?,
                better: judgement.rival.clone()?,
                ply: turn.ply,
                number: turn.number,
                side: turn.before.to_move(),
                played: turn.point,
                score: judgement.played,
                is_losing_move: losing_ply == Some(turn.ply),
            })
        });
        remarks.collect()
    }

    /// What is left to say of a finished review, beside its remarks.
    pub fn summary(&self) -> Option<String> {
        match (self.loser(), self.losing_ply()) {
            (Some(loser), None) => Some(format!(
                "No single move was found that lost {} the game.",
                color_name(loser)
            )),
            _ if self.remarks().is_empty() => {
                Some("No missed win and no losing move was found.".into())
            }
            _ => None,
        }
    }

    /// The loser's costliest fault since they last had an even game.
    fn losing_ply(&self) -> Option<usize> {
        let loser = self.loser().filter(|_| self.moves_left() == 0)?;
        let moves: Vec<(usize, &Judgement)> = (self.judged())
            .filter(|(turn, _)| turn.before.to_move() == loser)
            .map(|(turn, judgement)| (turn.ply, judgement))
            .collect();
        let last_even = (moves.iter()).rposition(|(_, judged)| judged.best().win_rate() >= EVEN);
        let decline = moves[last_even.unwrap_or(0)..].iter();
        decline
            .filter(|(_, judged)| judged.fault.is_some() && judged.played.win_rate() < EVEN)
            .max_by(|(_, a), (_, b)| a.cost().total_cmp(&b.cost()))
            .map(|&(ply, _)| ply)
    }

    /// The side that stands lost at the end. A loss on time in a sound position has none.
    fn loser(&self) -> Option<Color> {
        let black = self.black_chance(self.game.ply())?;
        let winner = self.game.winner();
        let is_lost = |side: Color, chance: f64| {
            chance
                < if winner == Some(!side) {
                    EVEN
                } else {
                    HOPELESS
                }
        };
        [(Color::Black, black), (Color::White, 1.0 - black)]
            .into_iter()
            .find_map(|(side, chance)| is_lost(side, chance).then_some(side))
    }
}
