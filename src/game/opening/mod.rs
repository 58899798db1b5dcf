//! Opening rules: the one state machine that runs them all.

mod rule;
mod step;
#[cfg(test)]
mod tests;

pub use rule::{ALL_STONES, FIRST_STONES, OpeningRule, SOOSORV_OFFERS};
use rule::{Clause, Script};
pub use step::{Action, Alternative, Refusal, Seat, Step};

use super::{Color, Point, Position, Rule, Size, Symmetry};

/// A game's opening under an [`OpeningRule`], from the empty board until the colours are settled
/// and ordinary moves begin. White is then to move.
///
/// ```
/// use amoba::opening::{Opening, OpeningRule, Seat};
/// use amoba::{Color, Rule, Size};
///
/// let mut opening = Opening::new(OpeningRule::Rif, Rule::Renju, Size::default())?;
/// for action in "h8 i9 j6 swap i7 i8 g9 g9".split(' ') {
///     opening.play(action.parse()?)?;
/// }
/// assert_eq!((opening.step(), opening.color_of(Seat::First)), (None, Color::White));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    /// The steps that are left.
    script: Script,
    position: Position,
    black: Seat,
    number: Option<u8>,
    offers: Vec<Point>,
    actions: Vec<Action>,
}

impl Opening {
    /// An empty board, with the first seat to act.
    pub fn new(rule: OpeningRule, game: Rule, size: Size) -> Result<Opening, Refusal> {
        let needs_center = matches!(rule.script()[0].1, Clause::Place(Some(_)));
        if needs_center && !size.has_center() {
            return Err(Refusal::NoCenter(size));
        }
        Ok(Opening {
            rule,
            script: rule.script(),
            position: Position::new(game, size),
            black: Seat::First,
            number: None,
            offers: Vec::new(),
            actions: Vec::new(),
        })
    }

    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. An offer is among them only once it is kept.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The fifth stones offered so far. They stay listed after one is kept.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// The number of offers, once a player has named it.
    pub fn number(&self) -> Option<u8> {
        self.number
    }

    /// All that was played. [`Opening::restored`] brings the opening back from it.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Who holds this colour now.
    pub fn seat_of(&self, color: Color) -> Seat {
        match color {
            Color::Black => self.black,
            Color::White => !self.black,
        }
    }

    /// The colour that this seat holds now.
    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == self.black {
            Color::Black
        } else {
            Color::White
        }
    }

    /// Who takes the next step or, when none is left, plays the first ordinary move.
    pub fn to_act(&self) -> Seat {
        let next = self.script.first();
        self.seat_of(next.map_or(self.position.to_move(), |&(color, _)| color))
    }

    /// What is asked for next, or `None` when the opening is over.
    pub fn step(&self) -> Option<Step> {
        Some(match self.script.first()?.1 {
            Clause::Place(within) => Step::Place {
                color: self.position.to_move(),
                within,
            },
            Clause::Swap => Step::Swap { alternative: None },
            Clause::SwapOr(alternative, _) => Step::Swap {
                alternative: Some(alternative),
            },
            Clause::Name(most) => Step::Name {
                // Half the free points differ, unless four stones come to have two mirrors.
                most: most.unwrap_or(((self.position.size().area() - 4) / 2) as u8),
            },
            Clause::Offer(count) => {
                let count = count.or(self.number).expect("the number is named first");
                let count = self.possible_offers(count);
                let left = count - self.offers.len() as u8;
                Step::Offer { count, left }
            }
            Clause::Keep => Step::Keep,
        })
    }

    /// Whether [`Opening::play`] would accept the action, and if not, why.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let step = self.step().ok_or(Refusal::Finished)?;
        match (step, action) {
            (Step::Place { within, .. }, Action::Stone(point)) => self.check_stone(point, within),
            (Step::Swap { .. }, Action::Swap | Action::Stay) => Ok(()),
            (Step::Swap { alternative }, Action::Other) if alternative.is_some() => Ok(()),
            (Step::Name { most }, Action::Number(number)) => ((1..=most).contains(&number))
                .then_some(())
                .ok_or(Refusal::NumberOutOfRange { number, most }),
            (Step::Offer { .. }, Action::Stone(point)) => self.check_offer(point),
            (Step::Keep, Action::Stone(point)) => (self.offers.contains(&point))
                .then_some(())
                .ok_or(Refusal::NotOffered(point)),
            _ => Err(Refusal::Expected(step)),
        }
    }

    /// Every action that the rule allows now.
    pub fn legal_actions(&self) -> Vec<Action> {
        (self.position.size().points().map(Action::Stone))
            .chain([Action::Swap, Action::Stay, Action::Other])
            .chain((1..=u8::MAX).map(Action::Number))
            .filter(|&action| self.check(action).is_ok())
            .collect()
    }

    /// Takes the step for the seat [to act](Opening::to_act). A refusal changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), Refusal> {
        self.check(action)?;
        self.take(action);
        Ok(())
    }

    /// Plays the [actions](Opening::actions) of a game on record. Its offers stand even if two are
    /// symmetric, which not every referee refuses.
    pub fn restored(mut self, actions: &[Action]) -> Result<Opening, Refusal> {
        for &action in actions {
            match self.check(action) {
                Ok(()) | Err(Refusal::Symmetric { .. }) => self.take(action),
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(self)
    }

    fn take(&mut self, action: Action) {
        let mut rest = &self.script[1..];
        match (self.script[0].1, action) {
            (Clause::Offer(_), Action::Stone(point)) => {
                if !matches!(self.step(), Some(Step::Offer { left: 1, .. })) {
                    rest = self.script;
                }
                self.offers.push(point);
            }
            (_, Action::Stone(point)) => self.position.play(point).expect("the point is free"),
            (_, Action::Swap) => self.black = !self.black,
            (_, Action::Number(number)) => self.number = Some(number),
            (Clause::SwapOr(_, other), Action::Other) => rest = other,
            (_, Action::Stay | Action::Other) => {}
        }
        self.script = rest;
        self.actions.push(action);
    }

    /// The opening as it would be after these actions.
    pub fn after(&self, actions: &[Action]) -> Result<Opening, Refusal> {
        let mut opening = self.clone();
        (actions.iter()).try_for_each(|&action| opening.play(action))?;
        Ok(opening)
    }

    /// Takes back the last action, if there is one.
    pub fn undo(&mut self) -> Option<Action> {
        let (&last, earlier) = self.actions.split_last()?;
        *self = Opening::new(self.rule, self.position.rule(), self.position.size())
            .and_then(|start| start.restored(earlier))
            .expect("the rule has allowed all this before");
        Some(last)
    }

    /// No stone of an opening can be a foul: that takes five black stones.
    fn check_stone(&self, point: Point, within: Option<u8>) -> Result<(), Refusal> {
        let size = self.position.size();
        if !size.contains(point) {
            return Err(Refusal::OffBoard(point));
        }
        if !self.position.is_free(point) {
            return Err(Refusal::Occupied(point));
        }
        match within {
            Some(within) if !size.is_central(point, within) => {
                Err(Refusal::Outside { point, within })
            }
            _ => Ok(()),
        }
    }

    fn check_offer(&self, point: Point) -> Result<(), Refusal> {
        self.check_stone(point, None)?;
        if self.offers.contains(&point) {
            return Err(Refusal::AlreadyOffered(point));
        }
        let twin = images_of_offer(&self.position, point).find(|twin| self.offers.contains(twin));
        twin.map_or(Ok(()), |twin| Err(Refusal::Symmetric { point, twin }))
    }

    /// `wanted`, unless the board has fewer different offers.
    fn possible_offers(&self, wanted: u8) -> u8 {
        // Four stones have four symmetries at most.
        if usize::from(wanted) * 4 <= self.position.count_free() {
            return wanted;
        }
        let is_new = |&point: &Point| {
            self.position.is_free(point)
                && images_of_offer(&self.position, point)
                    .all(|image| image >= point && !self.offers.contains(&image))
        };
        let new = self.position.size().points().filter(is_new).count();
        (self.offers.len() + new).min(wanted.into()) as u8
    }
}

/// The points that are the same offer as this one, which is among them. What counts is the symmetry
/// of the stones, wherever its axis lies, and not that of the board.
pub fn images_of_offer(position: &Position, point: Point) -> impl Iterator<Item = Point> {
    let stones = position.stones();
    Symmetry::all(Size::default()).filter_map(move |symmetry| {
        let image = |point| symmetry.apply_around(point, stones, position.size());
        let stays = |&(point, color): &(Point, Color)| {
            image(point).is_some_and(|it| stones.contains(&(it, color)))
        };
        image(point).filter(|_| stones.iter().all(stays))
    })
}
