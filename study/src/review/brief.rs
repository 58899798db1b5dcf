//! What one review adds to the summary of many. The site stores it, so a change needs a new version there.

use amoba::{Color, Position, Score};
use amoba_records::Wdl;
use serde::{Deserialize, Serialize};

use super::{Label, Mistake, Remark, Review, Tally};
use crate::notation::move_name;
use crate::puzzles::{self, Kind, Puzzle};

#[derive(Clone, Serialize, Deserialize)]
pub struct Brief {
    pub opening: String,
    /// Black's and White's.
    parts: [Part; 2],
}

/// One side's part in a game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub tally: Tally,
    pub slips: Vec<Slip>,
    #[serde(with = "puzzles::file::within")]
    pub puzzles: Vec<Puzzle>,
}

/// A remark in short.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Slip {
    pub ply: usize,
    pub number: usize,
    pub played: String,
    pub kind: Mistake,
    pub is_turning_point: bool,
    #[serde(default)]
    pub is_losing_move: bool,
}

impl Slip {
    /// What it is called if the game turned here.
    pub fn turning(&self) -> Option<Label> {
        (self.is_turning_point).then(|| Label::turning(self.is_losing_move))
    }
}

impl Brief {
    /// Of a finished review. An opening with no `name` goes by its first stones. Puzzles take long
    /// to prove, so only the mistakes of `puzzled` sides make any.
    pub fn of(review: &Review, name: Option<impl ToString>, puzzled: &[Color]) -> Brief {
        let remarks = review.remarks();
        let part = |side: Color| {
            let own = || remarks.iter().filter(move |it| it.side == side);
            let slip = |remark: &Remark| Slip {
                ply: remark.ply,
                number: remark.number,
                played: move_name(remark.played),
                kind: remark.kind(),
                is_turning_point: remark.is_turning_point,
                is_losing_move: remark.is_losing_move(),
            };
            let wanted = own().filter(|_| puzzled.contains(&side));
            Part {
                tally: review.tally(side),
                slips: own().map(slip).collect(),
                puzzles: wanted.filter_map(|it| review.puzzle(it)).collect(),
            }
        };
        Brief {
            opening: name.map_or_else(|| review.first_stones(), |name| name.to_string()),
            parts: Color::BOTH.map(part),
        }
    }

    pub fn part(&self, side: Color) -> &Part {
        &self.parts[side as usize]
    }
}

impl Review {
    /// Two games have the same key if they get the same brief, whoever played them.
    pub fn key(&self) -> String {
        let Wdl {
            wins,
            draws,
            losses,
        } = self.tally(Color::Black).results;
        let link = self.game.link();
        let moves = self.turns.len();
        let start = u8::from(self.is_start_known);
        format!("{link} {moves} {start}{wins}{draws}{losses}")
    }

    /// A proved puzzle: the win that was missed, or the only defence, or else the win that the move allowed.
    pub fn puzzle(&self, remark: &Remark) -> Option<Puzzle> {
        let turn = self.turns.iter().find(|turn| turn.ply == remark.ply)?;
        let win = |position: &Position| {
            let mut kinds = [Kind::Fours, Kind::Threats].into_iter();
            kinds.find_map(|kind| puzzles::find(kind, position))
        };
        match remark.score {
            _ if remark.is_missed_win() => win(&turn.before),
            Score::Loss(_) => {
                puzzles::find(Kind::Defence, &turn.before).or_else(|| win(&turn.after))
            }
            _ => None,
        }
    }
}
