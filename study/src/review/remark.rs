//! Picks out the moves worth a remark, and words it.

use amoba::{Color, Point, Score};
use serde::Serialize;
use strum::VariantArray;

use super::{Cause, Fault, Reason, Review};
use crate::Line;
use crate::notation::{abridged, chance, color_name, move_name, spaced};

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[derive(VariantArray)]
pub enum Label {
    MissedWin,
    MissedQuickWin,
    TurningPoint,
    LosingMove,
    Mistake,
}

impl Label {
    pub const ALL: &[Label] = Label::VARIANTS;

    /// What a turning point is called. Only a proof makes it a losing move.
    pub(super) fn turning(is_proved: bool) -> Label {
        [Label::TurningPoint, Label::LosingMove][usize::from(is_proved)]
    }

    pub fn name(self) -> &'static str {
        match self {
            Label::MissedWin => "missed win",
            Label::MissedQuickWin => "missed quick win",
            Label::TurningPoint => "likely turning point",
            Label::LosingMove => "losing move",
            Label::Mistake => "mistake",
        }
    }
}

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
    /// Whether it passes over a win in up to three moves, but is not proved to give the win away.
    pub is_detour: bool,
    /// Whether the game was last thrown away here, by a proof or by an estimate.
    pub is_turning_point: bool,
    /// Whether the move was made in the line's position before it. If stones were set up along with
    /// it, no other move can be tried in its place.
    pub is_replaceable: bool,
    pub reason: Option<Reason>,
    pub better: Line,
}

impl Remark {
    pub fn is_missed_win(&self) -> bool {
        matches!(self.fault, Fault::MissedWin { .. })
    }

    pub fn is_losing_move(&self) -> bool {
        self.is_turning_point && matches!(self.score, Score::Loss(_))
    }

    /// Whether the better move is proved to lose as well.
    pub fn was_lost(&self) -> bool {
        matches!(self.better.score, Score::Loss(_))
    }

    pub fn labels(&self) -> Vec<Label> {
        let missed = [Label::MissedWin, Label::MissedQuickWin][usize::from(self.is_detour)];
        let turning = Label::turning(self.is_losing_move());
        match (self.is_missed_win(), self.is_turning_point) {
            (true, true) => vec![missed, turning],
            (true, false) => vec![missed],
            (false, true) => vec![turning],
            (false, false) => vec![Label::Mistake],
        }
    }

    pub fn label(&self) -> String {
        Vec::from_iter(self.labels().into_iter().map(Label::name)).join(", ")
    }

    pub fn describe(&self) -> String {
        let (side, played) = (color_name(self.side), move_name(self.played));
        let (number, label) = (self.number, self.label());
        format!(
            "Move {number}, {side} {played}: {label}. {}",
            self.explain()
        )
    }

    fn explain(&self) -> String {
        let (better, opponent) = (self.better.moves[0], color_name(!self.side));
        let [kept, left] = [self.better.score, self.score].map(chance);
        let why = self.reason.as_ref().map(|it| word(it, opponent));
        let sentences = match self.fault {
            Fault::Mistake => {
                let advice = match (self.better.score, self.score) {
                    (Score::Loss(_), _) => format!("{better} blocks it, but loses too."),
                    (Score::Win(_), Score::Eval(_)) => {
                        format!("{better} wins by force, and this has an estimated {left} chance.")
                    }
                    (_, Score::Loss(_)) => {
                        format!("Better was {better}, with an estimated {kept} chance.")
                    }
                    _ => format!(
                        "Better was {better}, with an estimated {kept} chance against {left}."
                    ),
                };
                [why, Some(advice), None]
            }
            Fault::MissedWin { reply } => {
                let is_on_board = matches!(&self.reason, Some(it) if it.cause < Cause::Fours);
                let sequel = match (self.score, reply) {
                    (Score::Win(_), _) => Some("The move played wins too.".into()),
                    (_, None) => None,
                    (Score::Loss(_), _) => Some(format!("Now {opponent} wins by force.")),
                    (_, Some(reply)) => {
                        Some(format!("Now {reply} leaves no win by threes and fours."))
                    }
                };
                let win = format!("{better} wins by force: {}", abridged(&self.better.moves));
                [Some(win), why.filter(|_| is_on_board), sequel]
            }
        };
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }
}

fn word(reason: &Reason, opponent: &str) -> String {
    let stones = spaced(&reason.stones);
    let sentence = reason.cause.sentence();
    match reason.cause {
        Cause::Four => format!("This leaves {opponent}'s four, {stones}."),
        Cause::OpenThree => format!("This leaves {opponent}'s open three, {stones}."),
        Cause::Fours if reason.line.len() == 1 => {
            let four = reason.line[0];
            format!("This loses to a four at {four}, which Black may not block.")
        }
        Cause::Fours | Cause::Threats => sentence.replace('.', ": ") + &abridged(&reason.line),
        Cause::Foul | Cause::Force => sentence.into(),
    }
}

impl Review {
    /// In the order of play. The turning point is named only once every move is judged.
    pub fn remarks(&self) -> Vec<Remark> {
        let (losing_ply, is_laid) = (self.losing_ply(), self.is_laid());
        let reasons = self.reasons.iter().rev();
        let remarks = (self.judged().zip(reasons)).filter_map(|((turn, judgement), reason)| {
            let fault = (judgement.fault).filter(|_| !is_laid(turn))?;
            Some(Remark {
                is_replaceable: self.game.steps()[turn.ply - 1].position == turn.before,
                fault,
                better: judgement.rival.clone()?,
                ply: turn.ply,
                number: turn.number,
                side: turn.before.to_move(),
                played: turn.point,
                score: judgement.played,
                is_detour: fault == Fault::MissedWin { reply: None }
                    && turn.after.outcome().is_none(),
                is_turning_point: losing_ply == Some(turn.ply),
                reason: reason.clone(),
            })
        });
        remarks.collect()
    }

    /// What is left to say of a finished review, beside its remarks.
    pub fn summary(&self) -> Option<String> {
        match (self.loser(), self.losing_ply()) {
            (Some(loser), None) => {
                let proof = (self.lost_from())
                    .map(|number| format!(" It is lost by force from move {number} on."));
                Some(format!(
                    "No single move was found that lost {} the game.{}",
                    color_name(loser),
                    proof.unwrap_or_default()
                ))
            }
            _ if self.remarks().is_empty() => {
                Some("No missed win and no losing move was found.".into())
            }
            _ => None,
        }
    }
}
