//! What an opening asks of a player, what the player answers, and why an answer is refused.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::game::{Color, Point, Size};

/// A player, whichever colour they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Opens the game, and holds black until a swap.
    First,
    Second,
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

/// What the rule asks for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A stone of this colour, which need not be the player's own. `within` is the side of the
    /// central square that it must lie in: 1 is the centre itself.
    Place { color: Color, within: Option<u8> },
    /// To swap colours or stay, or to take the alternative if there is one.
    Swap { alternative: Option<Alternative> },
    /// The number of fifth stones to be offered, from 1 to `most`.
    Name { most: u8 },
    /// One more black fifth stone. `left` of the `count` are still to come.
    Offer { count: u8, left: u8 },
    /// The offer that stays on the board.
    Keep,
}

/// What a player may do in place of choosing a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alternative {
    /// In swap2: add two stones, and let the opponent choose.
    TwoStones,
    /// In Taraguchi-10: stay black, and offer ten fifth stones.
    TenOffers,
}

/// The answer to a [`Step`]. Written `h8`, `swap`, `stay`, `other` or `5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Places, offers or keeps this stone, as the step has it.
    Stone(Point),
    Swap,
    Stay,
    /// Takes the step's [`Alternative`].
    Other,
    Number(u8),
}

/// Why the rule does not allow something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The rule starts from the centre, and a board with an even side has none.
    NoCenter(Size),
    /// No step is left.
    Finished,
    /// The action is no answer to this step, which is the one that is due.
    Expected(Step),
    OffBoard(Point),
    Occupied(Point),
    /// The stone lies outside the central square of this side.
    Outside {
        point: Point,
        within: u8,
    },
    NumberOutOfRange {
        number: u8,
        most: u8,
    },
    AlreadyOffered(Point),
    /// The offer gives the same position as the earlier offer `twin`, turned or mirrored about
    /// the stones' own middle.
    Symmetric {
        point: Point,
        twin: Point,
    },
    NotOffered(Point),
}

/// Reads as what the player has to do: `place a white stone in the central 3x3`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Step::Place { color, within } => match within {
                None => write!(f, "place a {color} stone"),
                Some(1) => write!(f, "place a {color} stone on the centre"),
                Some(side) => write!(f, "place a {color} stone in the central {side}x{side}"),
            },
            Step::Swap { alternative } => f.write_str(match alternative {
                None => "swap or stay",
                Some(Alternative::TwoStones) => "swap, stay, or add two stones (other)",
                Some(Alternative::TenOffers) => "swap, stay, or make ten offers (other)",
            }),
            Step::Name { most } => write!(f, "name the number of offers, from 1 to {most}"),
            Step::Offer { count, left } => {
                write!(f, "offer fifth stone {} of {count}", count - left + 1)
            }
            Step::Keep => f.write_str("keep one of the offers"),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Stone(point) => point.fmt(f),
            Action::Swap => f.pad("swap"),
            Action::Stay => f.pad("stay"),
            Action::Other => f.pad("other"),
            Action::Number(number) => number.fmt(f),
        }
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Action> {
        let text = text.trim();
        [Action::Swap, Action::Stay, Action::Other]
            .into_iter()
            .find(|word| word.to_string().eq_ignore_ascii_case(text))
            .or_else(|| text.parse().ok().map(Action::Number))
            .or_else(|| text.parse().ok().map(Action::Stone))
            .with_context(|| format!("{text:?} is not a point, a number, swap, stay or other"))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Refusal::NoCenter(size) => write!(f, "a {size} board has no centre to open on"),
            Refusal::Finished => f.write_str("the opening is over"),
            Refusal::Expected(step) => write!(f, "the step is to {step}"),
            Refusal::OffBoard(point) => write!(f, "{point} is off the board"),
            Refusal::Occupied(point) => write!(f, "{point} is occupied"),
            Refusal::Outside { point, within: 1 } => write!(f, "{point} is not the centre"),
            Refusal::Outside { point, within } => {
                write!(f, "{point} is outside the central {within}x{within}")
            }
            Refusal::NumberOutOfRange { number, most } => {
                write!(f, "the number must be from 1 to {most}, not {number}")
            }
            Refusal::AlreadyOffered(point) => write!(f, "{point} is already offered"),
            Refusal::Symmetric { point, twin } => {
                write!(f, "{point} is symmetric to the offer {twin}")
            }
            Refusal::NotOffered(point) => write!(f, "{point} is not one of the offers"),
        }
    }
}

impl std::error::Error for Refusal {}
