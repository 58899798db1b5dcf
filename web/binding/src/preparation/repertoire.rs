//! A repertoire and its drill. Times are in seconds since 1970.

use amoba::Point;
use amoba::opening::OpeningRule;
use amoba_openings::repertoire::{self, Answer, Departure, Reach};
use amoba_study::record::of_sgf;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Library;
use crate::Fallible;
use crate::wire::{Position, named};

/// A change at the position on the board.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Change {
    /// Adds the moves that led to it.
    Line,
    /// This and the next two add moves from it on.
    Tree {
        sgf: String,
    },
    Book {
        opening: Option<OpeningRule>,
    },
    Games {
        player: String,
    },
    Remove {
        at: Point,
    },
}

#[derive(Serialize, Tsify)]
pub struct RepertoireView {
    /// The counts are for one colour.
    cards: usize,
    due: usize,
    /// The owner's, in the position on the board.
    moves: Vec<Point>,
    departure: Departure,
}

#[wasm_bindgen]
pub struct Repertoire(repertoire::Repertoire);

#[wasm_bindgen]
impl Repertoire {
    /// For this position's rule and board.
    pub fn empty(position: Ts<Position>) -> Fallible<Repertoire> {
        let position = position.to_rust()?.build()?;
        let (rule, size) = (position.rule(), position.size());
        Ok(Repertoire(repertoire::Repertoire::new(rule, size)))
    }

    pub fn parse(bytes: &[u8]) -> Fallible<Repertoire> {
        Ok(Repertoire(repertoire::Repertoire::parse(bytes)?))
    }

    pub fn write(&self) -> Fallible<String> {
        Ok(self.0.write()?)
    }

    pub fn board(&self) -> Fallible<Ts<Position>> {
        Ok(Position::from(self.0.empty_board()).into_ts()?)
    }

    pub fn merge(&mut self, other: &Repertoire) -> Fallible<()> {
        Ok(self.0.merge(&other.0)?)
    }

    /// Gives how many moves came or went.
    pub fn change(
        &mut self,
        change: Ts<Change>,
        position: Ts<Position>,
        color: &str,
        library: &Library,
    ) -> Fallible<usize> {
        let (from, color) = (&position.to_rust()?.build()?, named(color)?);
        let reach = Reach {
            color,
            from,
            depth: None,
        };
        Ok(match change.to_rust()? {
            Change::Line => self.0.add_line(from, color)?,
            Change::Tree { sgf } => self.0.add_tree(&of_sgf(&sgf)?, reach)?,
            Change::Book { opening } => match library.0.book(from) {
                Some(book) => self.0.add_book(book, opening, reach)?,
                None => 0,
            },
            Change::Games { player } => self.0.add_games(library.0.explorer(), &player, reach)?,
            Change::Remove { at } => self.0.unmark(from, at),
        })
    }

    /// `line` is the game to set beside it, in SGF.
    pub fn view(
        &self,
        position: Ts<Position>,
        line: &str,
        color: &str,
        now: f64,
    ) -> Fallible<Ts<RepertoireView>> {
        let (position, color) = (position.to_rust()?.build()?, named(color)?);
        let cards = self.0.cards_of(Some(color));
        let card = self.0.card(&position);
        let view = RepertoireView {
            cards: cards.len(),
            due: cards.iter().filter(|it| it.is_due(now as u64)).count(),
            moves: card.map_or(Vec::new(), |it| it.moves_on(&position)),
            departure: self.0.departure(&of_sgf(line)?, color)?,
        };
        Ok(view.into_ts()?)
    }
}

#[derive(Serialize, Tsify)]
pub struct DrillView {
    /// None once it is over.
    question: Option<Position>,
    left: usize,
    missed: usize,
}

#[wasm_bindgen]
pub struct Drill(repertoire::Drill);

#[wasm_bindgen]
impl Drill {
    pub fn start(of: &Repertoire, color: &str, now: f64) -> Fallible<Drill> {
        let color = Some(named(color)?);
        Ok(Drill(repertoire::Drill::due_or_next(
            &of.0, color, now as u64,
        )))
    }

    pub fn view(&self) -> Fallible<Ts<DrillView>> {
        let view = DrillView {
            question: self.0.question().map(Position::from),
            left: self.0.left(),
            missed: self.0.missed(),
        };
        Ok(view.into_ts()?)
    }

    /// With no point, it gives up. After a miss it gives the right moves, and otherwise none.
    pub fn answer(
        &mut self,
        of: &mut Repertoire,
        point: Option<String>,
        now: f64,
    ) -> Fallible<Vec<String>> {
        let point = point.map(|it| it.parse()).transpose()?;
        Ok(match self.0.answer(&mut of.0, point, now as u64)? {
            Answer::Right => Vec::new(),
            Answer::Wrong(moves) => moves.iter().map(Point::to_string).collect(),
        })
    }
}
