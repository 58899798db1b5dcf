//! A hint in three steps: the idea, the stones that carry it, and the move.

use amoba::solve::{Verdict, by_fours_within};
use amoba::{Control, Point, Position};
use serde::Serialize;

use crate::effort::GLANCE_NODES;
use crate::notation::spaced;
use crate::puzzles::counting::{after, blocks};
use crate::puzzles::ends_in_trap;
use crate::shapes::{self, ShapeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Idea {
    Five,
    /// Stop a four.
    Block,
    /// Stop what would become a win by fours.
    Defend,
    OpenFour,
    DoubleFour,
    /// A four that Black may not block.
    Trap,
    FourThree,
    Four,
    DoubleThree,
    Three,
    Quiet,
    /// In a game, where a quiet move need not lead to any threat.
    Develop,
}

impl Idea {
    fn text(self) -> &'static str {
        match self {
            Idea::Five => "You can make five.",
            Idea::Block => "Your opponent has a four. Stop it.",
            Idea::Defend => "Spoil your opponent's threat.",
            Idea::OpenFour => "Make a four that is open at both ends.",
            Idea::DoubleFour => "Make two fours with one stone.",
            Idea::Trap => "Make a four that Black may not block.",
            Idea::FourThree => "Make a four and an open three with one stone.",
            Idea::Four => "Start with a four.",
            Idea::DoubleThree => "Make two open threes with one stone.",
            Idea::Three => "Make an open three.",
            Idea::Quiet => "Make a quiet move that prepares a threat.",
            Idea::Develop => "Make a quiet move that gains room.",
        }
    }
}

/// How much of a hint is given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shown {
    Idea,
    Stones,
    Move,
}

/// A hint that gives more away each time it is asked for.
#[derive(Clone, Debug)]
pub struct Hinting {
    hint: Hint,
    shown: Shown,
}

impl Hinting {
    pub fn new(hint: Hint) -> Hinting {
        let shown = Shown::Idea;
        Hinting { hint, shown }
    }

    pub fn go_on(&mut self) {
        self.shown = match self.shown {
            Shown::Idea if !self.hint.stones.is_empty() => Shown::Stones,
            _ => Shown::Move,
        };
    }

    pub fn idea(&self) -> Idea {
        self.hint.idea
    }

    pub fn stones(&self) -> &[Point] {
        match self.shown {
            Shown::Idea => &[],
            _ => &self.hint.stones,
        }
    }

    pub fn point(&self) -> Option<Point> {
        (self.shown == Shown::Move).then_some(self.hint.point)
    }

    pub fn describe(&self) -> String {
        let idea = self.hint.idea.text();
        match self.shown {
            Shown::Idea => format!("{idea} Ask again to see where."),
            Shown::Stones => format!("{idea} Look at {}.", spaced(&self.hint.stones)),
            Shown::Move => format!("{idea} Hint: {}.", self.hint.point),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub idea: Idea,
    pub stones: Vec<Point>,
    pub point: Point,
}

impl Hint {
    /// For the engine's move in a game. It defends if it makes no four, and the opponent had an open
    /// three or a win by fours.
    pub(crate) fn in_game(position: &Position, point: Point) -> Hint {
        let passed = position.with_to_move(!position.to_move());
        let verdict = by_fours_within(&passed, GLANCE_NODES, &Control::default());
        let makes_four = after(position, point).is_ok_and(|next| blocks(&next).is_some());
        let is_defence = matches!(verdict, Verdict::Win { .. }) && !makes_four;
        let mut hint = Hint::new(position, point, is_defence);
        if hint.idea == Idea::Quiet {
            hint.idea = Idea::Develop;
        }
        hint
    }

    /// For the right move of the side to move, which either attacks or defends.
    pub fn new(position: &Position, point: Point, is_defence: bool) -> Hint {
        let side = position.to_move();
        let made = shapes::through(position, point, side);
        let count = |kind| made.iter().filter(|shape| shape.kind == kind).count();
        let (fours, threes) = (count(ShapeKind::Four), count(ShapeKind::OpenThree));
        let threat = shapes::worst_threat(position, !side);
        let idea = match &threat {
            _ if count(ShapeKind::Five) > 0 => Idea::Five,
            Some(threat) if threat.kind >= ShapeKind::Four => Idea::Block,
            _ if is_defence => Idea::Defend,
            _ if count(ShapeKind::OpenFour) > 0 => Idea::OpenFour,
            _ if fours > 1 => Idea::DoubleFour,
            _ if ends_in_trap(position, &[point]) => Idea::Trap,
            _ if fours > 0 && threes > 0 => Idea::FourThree,
            _ if fours > 0 => Idea::Four,
            _ if threes > 1 => Idea::DoubleThree,
            _ if threes > 0 => Idea::Three,
            _ => Idea::Quiet,
        };
        let mut stones = match (idea, threat) {
            (Idea::Block | Idea::Defend, Some(threat)) => threat.stones,
            (Idea::Defend, None) => {
                shapes::on_board(position, shapes::through(position, point, !side).iter())
            }
            _ => shapes::on_board(position, made.iter()),
        };
        if stones.is_empty() {
            stones = nearest(position, point);
        }
        Hint {
            idea,
            stones,
            point,
        }
    }
}

/// A move that makes no shape is shown by where it lies.
fn nearest(position: &Position, point: Point) -> Vec<Point> {
    let distance = |at: &Point| at.distance(point);
    let all = || position.stones().iter().map(|stone| stone.0);
    let least = all().map(|at| distance(&at)).min();
    all().filter(|at| Some(distance(at)) == least).collect()
}

#[cfg(test)]
mod tests {
    use amoba::Rule;

    use super::*;
    use crate::game::tests::{at, game};

    #[test]
    fn a_move_in_a_game_is_explained_by_what_it_does() {
        for (moves, point, idea, stones) in [
            ("g8a1h8o1i8", "j8", Idea::Defend, "g8 h8 i8"),
            ("g8f8h8o1i8a1j8", "k8", Idea::Block, "g8 h8 i8 j8"),
            // A four comes before the opponent's three.
            ("a1g8a2h8a3i8", "a4", Idea::Four, "a1 a2 a3"),
            ("g8a1h8o1", "i8", Idea::Three, "g8 h8"),
            ("h8", "i9", Idea::Develop, "h8"),
            ("", "h8", Idea::Develop, ""),
        ] {
            let hint = Hint::in_game(game(Rule::Freestyle, moves).position(), at(point));
            assert_eq!(
                (hint.idea, &*spaced(&hint.stones)),
                (idea, stones),
                "{moves}"
            );
        }
    }

    #[test]
    fn a_hint_with_no_stones_goes_from_the_idea_to_the_move() {
        let mut hinting = Hinting::new(Hint::in_game(
            game(Rule::Freestyle, "").position(),
            at("h8"),
        ));
        assert_eq!(hinting.point(), None);
        hinting.go_on();
        assert_eq!(hinting.point(), Some(at("h8")));
    }
}
