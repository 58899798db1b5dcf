//! What a grown book knows, as an opening's decisions ask for it in place of a search.

use std::time::Duration;

use crate::database::label::{self, Standing};
use crate::database::{Allowance, Database, Note, Record, Verdict};
use crate::game::after;
use crate::rng::Rng;
use crate::{Point, Position, Report, Score, Variation};

/// On the file's scale. A move that is so much worse than the estimate for those not listed may be no
/// longer among the best.
const OUTRANKED: i16 = 100;

/// A database that may be locked for each look, so that saving it goes on meanwhile.
pub trait Records: Send + Sync {
    fn get(&self, position: &Position) -> Option<Record>;
    fn legal_children(&self, position: &Position) -> Vec<(Point, Record)>;
}

impl Records for Database {
    fn get(&self, position: &Position) -> Option<Record> {
        Database::get(self, position)
    }

    fn legal_children(&self, position: &Position) -> Vec<(Point, Record)> {
        Database::legal_children(self, position)
    }
}

/// Whether a stone on the way from `from` to a position is labelled `x`.
pub fn is_behind_block(records: &dyn Records, from: &Position, position: &Position) -> bool {
    let mut reached = from.clone();
    (position.stones()[from.stones().len()..].iter()).any(|stone| {
        reached = after(&reached, stone.0);
        records
            .get(&reached)
            .is_some_and(|it| it.verdict().has_label(label::BLOCKED))
    })
}

#[derive(Clone, Copy)]
pub(super) struct Prepared<'a> {
    pub records: &'a dyn Records,
    /// What a value must have behind it.
    pub allowance: Allowance,
}

/// The moves of a position that the book's growth has searched.
pub(super) struct Listing {
    /// Best first, in all their mirror images.
    pub lines: Vec<Variation>,
    /// In the same order, with those that have no value.
    pub moves: Vec<(Point, Standing)>,
    /// Those labelled `x`, which are in neither.
    pub blocked: Vec<Point>,
    /// A move below this may be worse than one that is not listed.
    pub floor: Score,
    depth: u32,
}

impl Prepared<'_> {
    /// For the side to move.
    pub fn value(self, position: &Position) -> Option<Score> {
        self.trusted(position)?.verdict().score()
    }

    pub fn is_searched(self, position: &Position) -> bool {
        self.note(position).is_some()
    }

    pub fn standing(self, position: &Position) -> Standing {
        let record = self.records.get(position).unwrap_or_default();
        label::standing(record.verdict().label)
    }

    pub fn listing(self, position: &Position) -> Option<Listing> {
        let note = self.note(position)?;
        let children = self.records.legal_children(position).into_iter();
        let (blocked, mut moves): (Vec<_>, Vec<_>) = children
            .map(|(point, record)| (point, record.verdict()))
            .map(|(point, it)| (point, label::standing(it.label), it.move_score()))
            .partition(|it| it.1 == Standing::Blocked);
        label::rank(&mut moves, |&(_, standing, score)| (standing, score));
        let line = |it: &(Point, _, Option<Score>)| Some(Variation::new(it.2?, vec![it.0]));
        let rest = Verdict {
            value: note.rest - OUTRANKED,
            ..Verdict::new(Score::Eval(0), 0)
        };
        Some(Listing {
            lines: moves.iter().filter_map(line).collect(),
            moves: moves.iter().map(|it| (it.0, it.1)).collect(),
            blocked: blocked.into_iter().map(|it| it.0).collect(),
            floor: (rest.score().filter(|_| note.rest != Note::NO_REST)).unwrap_or(Score::Loss(0)),
            depth: note.depth as u32,
        })
    }

    /// That of the best move that may be played, unless one that is not listed may be better.
    pub fn best_score(self, position: &Position) -> Option<Score> {
        let listing = self.listing(position)?;
        Some(listing.lines.first()?.score).filter(|&best| best >= listing.floor)
    }

    /// Follows the book for so many stones at random. If they end in a level position, it gives them
    /// and how far from level that is.
    pub fn draw_level(
        self,
        from: &Position,
        stones: usize,
        rng: &mut Rng,
    ) -> Option<(Vec<Point>, i32)> {
        let (mut position, mut drawn) = (from.clone(), Vec::new());
        for _ in 0..stones {
            let mut children = self.records.legal_children(&position);
            children.retain(|(_, record)| !record.verdict().has_label(label::BLOCKED));
            let point = children.get(rng.below(children.len().max(1)))?.0;
            position.play(point).ok()?;
            drawn.push(point);
        }
        let record = self.trusted(&position).filter(Record::is_level_opening)?;
        Some((drawn, i32::from(record.verdict().value).abs()))
    }

    fn note(self, position: &Position) -> Option<Note> {
        self.trusted(position)?.note()
    }

    fn trusted(self, position: &Position) -> Option<Record> {
        let record = self.records.get(position);
        record.filter(|it| it.findings.stands_in_for(self.allowance, 0))
    }
}

impl Listing {
    pub fn standing(&self, point: Point) -> Standing {
        let listed = self.moves.iter().find(|it| it.0 == point);
        listed.map_or(Standing::Open, |it| it.1)
    }

    pub fn report(&self, lines: Vec<Variation>) -> Report {
        Report {
            depth: self.depth,
            ..Report::unsearched(lines, Duration::ZERO)
        }
    }
}
