//! Picks out the moves worth a remark.

use amoba::{Color, Point, Score};

use super::analysis::{Judgement, Review};
use crate::notation::{color_name, mover, spaced};

/// A move that gives away this much winning chance is a mistake.
const MISTAKE: f64 = 0.25;
/// A game that stops with one side's chance below this counts as lost.
const HOPELESS: f64 = 0.05;
const LONGEST_LINE_SHOWN: usize = 11;

#[derive(Debug)]
pub struct Finding {
    /// Of the move, counted from 0.
    pub index: usize,
    pub played: Point,
    pub is_missed_win: bool,
    pub is_losing_move: bool,
    /// The better move, and the play expected after it.
    pub better: Vec<Point>,
    /// The mover's winning chance with the better move, and with the one played.
    pub chances: [f64; 2],
}

impl Finding {
    pub fn label(&self) -> &'static str {
        match (self.is_missed_win, self.is_losing_move) {
            (true, true) => "missed win, losing move",
            (true, false) => "missed win",
            (false, true) => "losing move",
            (false, false) => "mistake",
        }
    }

    pub fn describe(&self) -> String {
        let (side, better) = (color_name(mover(self.index)), self.better[0]);
        let start = format!(
            "Move {}, {side} {}: {}.",
            self.index + 1,
            self.played,
            self.label()
        );
        if self.is_missed_win {
            let shown = &self.better[..self.better.len().min(LONGEST_LINE_SHOWN)];
            let more = if shown.len() < self.better.len() {
                " ..."
            } else {
                "."
            };
            return format!("{start} {better} wins by force: {}{more}", spaced(shown));
        }
        let [kept, left] = self.chances.map(percent);
        format!("{start} Better was {better}, with a {kept} chance against {left}.")
    }
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

/// In the order of play.
pub fn findings(review: &Review) -> Vec<Finding> {
    let losing_move = losing_move(review);
    let remark = |(index, played)| {
        let judgement = review.judgement(index)?;
        let better = judgement.alternative.as_ref()?;
        let finding = Finding {
            index,
            played,
            is_missed_win: matches!(better.score, Score::Win(_)),
            is_losing_move: losing_move == Some(index),
            better: better.line.clone(),
            chances: [better.score, judgement.played].map(Score::win_rate),
        };
        (finding.is_missed_win || finding.is_losing_move || judgement.cost() >= MISTAKE)
            .then_some(finding)
    };
    let moves = review.game.moves().into_iter();
    moves.enumerate().filter_map(remark).collect()
}

/// The loser's costliest move since they last had an even game.
fn losing_move(review: &Review) -> Option<usize> {
    let loser = loser(review).filter(|_| review.moves_left() == 0)?;
    let moves: Vec<(usize, &Judgement)> = (0..review.game.ply())
        .filter(|&index| mover(index) == loser)
        .filter_map(|index| Some((index, review.judgement(index)?)))
        .collect();
    let last_even = moves
        .iter()
        .rposition(|(_, judged)| judged.best().win_rate() >= 0.5);
    let decline = moves[last_even.unwrap_or(0)..].iter();
    decline
        .filter(|(_, judged)| judged.cost() > 0.0)
        .max_by(|(_, a), (_, b)| a.cost().total_cmp(&b.cost()))
        .map(|&(index, _)| index)
}

/// The side that stands lost at the end. A loss on time in a sound position has no losing move.
fn loser(review: &Review) -> Option<Color> {
    let black = review.black_chance(review.game.ply())?;
    let is_lost = |side: Color, chance: f64| {
        chance
            < if review.winner == Some(!side) {
                0.5
            } else {
                HOPELESS
            }
    };
    [(Color::Black, black), (Color::White, 1.0 - black)]
        .into_iter()
        .find_map(|(side, chance)| is_lost(side, chance).then_some(side))
}
